#pragma once

#include <zlib.h>
#include <zstd.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "formats/maps/syntax/tree.hpp"

namespace fixstep::formats {

/// Reads the cells of tile layers, in any of Tiled's encodings. It hands them on a block at a time, and stops once
/// there are too many, so a layer is never unpacked in full.
class CellDecoder {
public:
    using Sink = std::function<void(std::span<const uint32_t>)>;

    /// `data` must hold `count` cells, in the named encoding and compression.
    void decode(const Node& data, std::string_view encoding, std::string_view compression, int64_t count,
                const Sink& sink);

private:
    struct Release {
        void operator()(z_stream* stream) const;
        void operator()(ZSTD_DCtx* context) const;
    };

    bool read_csv(const Node& data);
    bool read_bytes(const Node& data);
    bool inflate_bytes(const Node& data);
    bool unpack_zstd(const Node& data);
    bool hand_on(std::span<const uint32_t> cells);
    /// The same for `size` of Tiled's little-endian bytes.
    bool hand_on_bytes(uint32_t* words, size_t size);

    const Sink* sink_ = nullptr;
    int64_t bytes_left_ = 0;  ///< Below 0 once there are too many.
    std::vector<uint32_t> block_;
    std::vector<uint32_t> words_;
    std::span<uint8_t> bytes_;  ///< What the base64 holds, in `words_`.
    std::unique_ptr<z_stream, Release> zlib_;
    std::unique_ptr<ZSTD_DCtx, Release> zstd_;
};

}  // namespace fixstep::formats
