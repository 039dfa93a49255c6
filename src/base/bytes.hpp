#pragma once

// Little-endian words and seven-bit counts in stored bytes.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/byte_order.hpp"

namespace fixstep {

using Bytes = std::span<const std::byte>;

inline Bytes bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }
inline std::string_view text_of(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

/// Writes to a buffer that is known to be large enough, or with none only measures.
class ByteWriter {
public:
    explicit ByteWriter(std::byte* out = nullptr) : out_(out) {}

    void put(const void* data, size_t size, size_t word_size) {
        if (out_ != nullptr) copy_little_endian(out_ + size_, data, size, word_size);
        size_ += size;
    }
    void put(Bytes bytes) { put(bytes.data(), bytes.size(), 1); }
    template <std::integral Word>
    void put(Word word) {
        put(&word, sizeof(word), sizeof(word));
    }

    [[nodiscard]] size_t size() const { return size_; }

private:
    std::byte* out_;
    size_t size_ = 0;
};

inline void append(std::vector<std::byte>& out, Bytes bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }

template <std::integral Word>
void append(std::vector<std::byte>& out, Word word) {
    for (size_t index = 0; index < sizeof(word); ++index) out.push_back(static_cast<std::byte>(word >> (8 * index)));
}

/// Seven bits to a byte, low first, with the top bit set on all but the last.
inline void append_count(std::vector<std::byte>& out, uint64_t count) {
    for (; count >= 0x80; count >>= 7) out.push_back(static_cast<std::byte>(count | 0x80));
    out.push_back(static_cast<std::byte>(count));
}

inline void append_counted(std::vector<std::byte>& out, Bytes bytes) {
    append_count(out, bytes.size());
    append(out, bytes);
}

/// After reading past the end it has failed, and gives zeros and empty spans.
class ByteReader {
public:
    explicit ByteReader(Bytes bytes) : rest_(bytes) {}

    Bytes take(uint64_t size) {
        if (size > rest_.size()) {
            fail();
            return {};
        }
        const Bytes taken = rest_.first(static_cast<size_t>(size));
        rest_ = rest_.subspan(taken.size());
        return taken;
    }

    template <std::integral Word>
    Word take() {
        const Bytes bytes = take(sizeof(Word));
        return bytes.empty() ? 0 : read_little_endian<Word>(bytes.data());
    }

    /// As `append_count` writes it, and no more than `most`.
    uint32_t take_count(uint32_t most = UINT32_MAX) {
        uint64_t count = 0;
        for (int shift = 0; shift < 35; shift += 7) {
            const auto byte = take<uint8_t>();
            count |= uint64_t{byte & 0x7FU} << shift;
            if (count > most) break;
            if (byte < 0x80) return static_cast<uint32_t>(count);
        }
        fail();
        return 0;
    }
    Bytes take_counted() { return take(take_count()); }

    void fail() {
        rest_ = {};
        has_failed_ = true;
    }
    [[nodiscard]] bool has_failed() const { return has_failed_; }
    [[nodiscard]] Bytes rest() const { return rest_; }

private:
    Bytes rest_;
    bool has_failed_ = false;
};

}  // namespace fixstep
