#include "formats/maps/tiled/cell_decoder.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <fixstep/math/decimal.hpp>

#include "base/byte_order.hpp"
#include "formats/maps/tiled/base64.hpp"
#include "formats/text.hpp"

namespace fixstep::formats {
namespace {

/// Large enough that zlib's copy of its window after each block costs little, and still within a processor's cache.
constexpr int64_t most_block_cells = 1 << 16;

/// Reads four cells if each is one digit and a comma, as most of a map's are.
bool read_four_digits(const char* at, uint32_t* cells) {
    constexpr uint64_t each = 0x0001'0001'0001'0001;
    const uint64_t digits = read_little_endian<uint64_t>(at) ^ each * (',' << 8 | '0');
    if (((digits | (digits + each * 6)) & each * 0xFFF0) != 0) return false;
    for (int cell = 0; cell < 4; ++cell) cells[cell] = static_cast<uint16_t>(digits >> (16 * cell));
    return true;
}

}  // namespace

void CellDecoder::Release::operator()(z_stream* stream) const {
    inflateEnd(stream);
    delete stream;
}

void CellDecoder::Release::operator()(ZSTD_DCtx* context) const { ZSTD_freeDCtx(context); }

void CellDecoder::decode(const Node& data, std::string_view encoding, std::string_view compression, int64_t count,
                         const Sink& sink) {
    sink_ = &sink;
    bytes_left_ = 4 * count;
    block_.resize(static_cast<size_t>(std::min(count + 4, most_block_cells)));
    if (data.kind() == NodeKind::cells) {
        hand_on(data.cells());
    } else if (data.kind() == NodeKind::list) {
        data.fail("data must hold whole numbers from 0 to 4294967295");
    } else if (encoding.empty() || encoding == "csv") {
        read_csv(data);
    } else if (encoding != "base64") {
        data.fail("the encoding is " + in_quotes(encoding) + "; Tiled's are csv and base64");
    } else if (!read_bytes(data)) {
        return;
    } else if (compression.empty()) {
        hand_on_bytes(words_.data(), bytes_.size());
    } else if (compression == "zlib" || compression == "gzip") {
        inflate_bytes(data);
    } else if (compression == "zstd") {
        unpack_zstd(data);
    } else {
        data.fail("the compression is " + in_quotes(compression) + "; Tiled's are gzip, zlib and zstd");
    }
    if (bytes_left_ == 0) return;
    data.fail("the layer's size calls for " + std::to_string(count) + " cells, and its data has " +
              (bytes_left_ < 0 ? "more" : std::to_string((4 * count - bytes_left_) / 4)));
}

bool CellDecoder::hand_on(std::span<const uint32_t> cells) {
    bytes_left_ -= 4 * static_cast<int64_t>(cells.size());
    if (bytes_left_ >= 0) (*sink_)(cells);
    return bytes_left_ >= 0;
}

bool CellDecoder::hand_on_bytes(uint32_t* words, size_t size) {
    const std::span<uint32_t> cells(words, size / 4);
    if constexpr (std::endian::native == std::endian::big) {
        for (uint32_t& cell : cells) cell = read_little_endian<uint32_t>(&cell);
    }
    bytes_left_ -= static_cast<int64_t>(size % 4);
    return hand_on(cells);
}

bool CellDecoder::read_csv(const Node& data) {
    const char* at = data.text().data();
    const char* const end = at + data.text().size();
    uint32_t* const block = block_.data();
    const size_t room = block_.size();
    size_t count = 0;
    while (at != end) {
        if (count + 4 > room && !hand_on({block, std::exchange(count, 0)})) return false;
        if (end - at >= 8 && read_four_digits(at, block + count)) {
            at += 8;
            count += 4;
            continue;
        }
        const char* const start = at;
        uint64_t cell = 0;
        for (; at != end && detail::is_digit(*at) && cell <= UINT32_MAX; ++at)
            cell = cell * 10 + static_cast<uint64_t>(*at - '0');
        const bool has_digits = at != start;
        const bool has_end = at == end || is_blank(*at) || (has_digits && *at == ',');
        if (cell > UINT32_MAX || !has_end) {
            const std::string_view rest(start, static_cast<size_t>(end - start));
            return data.fail("the layer has " + in_quotes(rest.substr(0, rest.find_first_of(",\r\n"))) +
                             " for a tile's number");
        }
        while (at != end && *at != ',' && is_blank(*at)) ++at;
        if (!has_digits) continue;
        block[count++] = static_cast<uint32_t>(cell);
        if (at != end && *at == ',') ++at;
    }
    return hand_on({block, count});
}

bool CellDecoder::read_bytes(const Node& data) {
    words_.resize(std::max(words_.size(), room_for_base64(data.text()) / 4 + 1));
    auto* const bytes = reinterpret_cast<uint8_t*>(words_.data());
    const auto [size, rest] = read_base64(data.text(), bytes);
    bytes_ = {bytes, size};
    return rest.empty() || data.fail("the layer's base64 has the letter " + in_quotes(first_character(rest)));
}

bool CellDecoder::inflate_bytes(const Node& data) {
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    int status = zlib_ ? inflateReset2(zlib_.get(), zlib_or_gzip) : Z_OK;
    if (!zlib_) {
        zlib_.reset(new z_stream{});
        status = inflateInit2(zlib_.get(), zlib_or_gzip);
    }
    zlib_->next_in = bytes_.data();
    zlib_->avail_in = static_cast<uInt>(bytes_.size());
    const auto room = static_cast<uInt>(4 * block_.size());
    while (status == Z_OK) {
        zlib_->next_out = reinterpret_cast<Bytef*>(block_.data());
        zlib_->avail_out = room;
        status = inflate(zlib_.get(), Z_NO_FLUSH);
        if ((status == Z_OK || status == Z_STREAM_END) && !hand_on_bytes(block_.data(), room - zlib_->avail_out))
            return false;
    }
    return status == Z_STREAM_END || data.fail(std::string("the layer cannot be unpacked: ") +
                                               (zlib_->msg != nullptr ? zlib_->msg : "it is cut short"));
}

bool CellDecoder::unpack_zstd(const Node& data) {
    if (!zstd_) zstd_.reset(ZSTD_createDCtx());
    if (!zstd_) return data.fail("there is no memory to unpack the layer");
    ZSTD_inBuffer in{bytes_.data(), bytes_.size(), 0};
    for (size_t wanted = 1; wanted != 0;) {
        ZSTD_outBuffer out{block_.data(), 4 * block_.size(), 0};
        wanted = ZSTD_decompressStream(zstd_.get(), &out, &in);
        const bool is_error = ZSTD_isError(wanted) != 0;
        if (is_error || (wanted != 0 && out.pos < out.size))
            return data.fail("the layer cannot be unpacked: " +
                             lower_case(is_error ? ZSTD_getErrorName(wanted) : "it is cut short"));
        if (!hand_on_bytes(block_.data(), out.pos)) return false;
    }
    return true;
}

}  // namespace fixstep::formats
