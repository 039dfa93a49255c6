#include "formats/maps/tiled/cell_decoder.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "formats/text.hpp"

namespace fixstep::formats {
namespace {

/// Large enough that zlib's copy of its window after each block costs little, and still within a processor's cache.
constexpr int64_t most_block_cells = 1 << 16;

bool is_blank(char letter) { return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t'; }

constexpr uint8_t no_digit = 0xFF;
constexpr std::array<uint8_t, 256> base64_digits = [] {
    constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<uint8_t, 256> digits{};
    digits.fill(no_digit);
    for (size_t digit = 0; digit < letters.size(); ++digit)
        digits[static_cast<uint8_t>(letters[digit])] = static_cast<uint8_t>(digit);
    return digits;
}();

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
    block_.resize(static_cast<size_t>(std::min(count + 1, most_block_cells)));
    if (data.kind() == NodeKind::cells) {
        hand_on(data.cells());
    } else if (data.kind() == NodeKind::list) {
        data.fail("data must hold whole numbers from 0 to 4294967295");
    } else if (encoding.empty() || encoding == "csv") {
        read_csv(data);
    } else if (encoding != "base64") {
        data.fail("the encoding is " + in_quotes(encoding) + "; Tiled's are csv and base64");
    } else if (!read_base64(data)) {
        return;
    } else if (compression.empty()) {
        copy_bytes();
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

bool CellDecoder::hand_on_bytes(size_t size) {
    const std::span<uint32_t> cells(block_.data(), size / 4);
    if constexpr (std::endian::native == std::endian::big) {
        for (uint32_t& cell : cells) cell = std::rotl(cell & 0xFF00FF00U, 8) | std::rotr(cell & 0x00FF00FFU, 8);
    }
    bytes_left_ -= static_cast<int64_t>(size % 4);
    return hand_on(cells);
}

bool CellDecoder::read_csv(const Node& data) {
    const std::string_view text = data.text();
    size_t count = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        if (is_blank(text[at])) continue;
        const size_t start = at;
        uint64_t cell = 0;
        for (; at < text.size() && text[at] >= '0' && text[at] <= '9' && cell <= UINT32_MAX; ++at)
            cell = cell * 10 + static_cast<uint64_t>(text[at] - '0');
        if (at == start || cell > UINT32_MAX || (at < text.size() && text[at] != ',' && !is_blank(text[at]))) {
            const std::string_view rest = text.substr(start);
            return data.fail("the layer has " + in_quotes(rest.substr(0, rest.find_first_of(",\r\n"))) +
                             " for a tile's number");
        }
        // Blanks may come before the comma too.
        while (at + 1 < text.size() && text[at] != ',' && (is_blank(text[at + 1]) || text[at + 1] == ',')) ++at;
        block_[count++] = static_cast<uint32_t>(cell);
        if (count == block_.size() && !hand_on({block_.data(), std::exchange(count, 0)})) return false;
    }
    return hand_on({block_.data(), count});
}

bool CellDecoder::read_base64(const Node& data) {
    std::string_view text = trimmed(data.text());
    while (text.ends_with('=')) text.remove_suffix(1);
    bytes_.resize(text.size() / 4 * 3 + 3);
    uint8_t* out = bytes_.data();
    const auto digit = [&](size_t at) -> uint32_t { return base64_digits[static_cast<uint8_t>(text[at])]; };
    uint32_t bits = 0;
    int bit_count = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        // Whole groups of four go at once, and only what is near a blank or the end goes letter by letter.
        for (; bit_count == 0 && at + 4 < text.size(); at += 4) {
            const std::array<uint32_t, 4> group{digit(at), digit(at + 1), digit(at + 2), digit(at + 3)};
            if ((group[0] | group[1] | group[2] | group[3]) == no_digit) break;
            bits = group[0] << 18 | group[1] << 12 | group[2] << 6 | group[3];
            for (const int shift : {16, 8, 0}) *out++ = static_cast<uint8_t>(bits >> shift);
        }
        if (is_blank(text[at])) continue;
        if (digit(at) == no_digit)
            return data.fail("the layer's base64 has the letter " + in_quotes(first_character(text.substr(at))));
        bits = bits << 6 | digit(at);
        bit_count = (bit_count + 6) % 8;
        if (bit_count != 6) *out++ = static_cast<uint8_t>(bits >> bit_count);
    }
    bytes_.resize(static_cast<size_t>(out - bytes_.data()));
    return true;
}

bool CellDecoder::copy_bytes() {
    for (size_t done = 0; done < bytes_.size(); done += 4 * block_.size()) {
        const size_t size = std::min(4 * block_.size(), bytes_.size() - done);
        std::memcpy(block_.data(), bytes_.data() + done, size);
        if (!hand_on_bytes(size)) return false;
    }
    return true;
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
        if ((status == Z_OK || status == Z_STREAM_END) && !hand_on_bytes(room - zlib_->avail_out)) return false;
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
        if (!hand_on_bytes(out.pos)) return false;
    }
    return true;
}

}  // namespace fixstep::formats
