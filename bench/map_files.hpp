#pragma once

// Tiled and LDtk files made to order, for the benchmarks and the tests.

#include <zlib.h>
#include <zstd.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fixstep::map_files {

using Cells = std::vector<uint32_t>;

struct Layer {
    std::string name;
    Cells cells;
};

/// "xml" is an element for each cell. The last three are compressions, in base64.
inline constexpr std::array<std::string_view, 6> encodings{"xml", "csv", "base64", "zlib", "gzip", "zstd"};
inline constexpr std::string_view base64_letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

inline bool is_compression(std::string_view encoding) {
    return encoding == "zlib" || encoding == "gzip" || encoding == "zstd";
}

inline std::string compressed(std::string bytes, std::string_view encoding) {
    std::string packed(bytes.size() + bytes.size() / 8 + 1024, 0);
    if (encoding == "zstd") {
        packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT));
        return packed;
    }
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                    .avail_in = static_cast<uInt>(bytes.size()),
                    .next_out = reinterpret_cast<Bytef*>(packed.data()),
                    .avail_out = static_cast<uInt>(packed.size())};
    deflateInit2(&stream, 4, Z_DEFLATED, encoding == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

/// As the text of an element, or the inside of a JSON list or string.
inline std::string encoded(const Cells& cells, std::string_view encoding) {
    std::string text;
    if (encoding == "xml" || encoding == "csv") {
        for (size_t index = 0; index < cells.size(); ++index) {
            const std::string gid = std::to_string(cells[index]);
            if (encoding == "xml") text += cells[index] == 0 ? "<tile/>\n" : "<tile gid=\"" + gid + "\"/>\n";
            if (encoding == "csv") text += (index == 0 ? "" : index % 64 == 0 ? ",\n" : ",") + gid;
        }
        return text;
    }
    std::string bytes;
    for (const uint32_t cell : cells) {
        for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(cell >> shift);
    }
    if (is_compression(encoding)) bytes = compressed(std::move(bytes), encoding);
    for (size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const unsigned pair = static_cast<uint8_t>(bytes[bit / 8]) << 8U | static_cast<uint8_t>(bytes[bit / 8 + 1]);
        text += base64_letters[pair >> (10 - bit % 8) & 63];
    }
    return text.append((4 - text.size() % 4) % 4, '=');
}

/// With cells of 16 pixels. `more` goes before the layers.
inline std::string tmx(int columns, int rows, const std::vector<Layer>& layers, std::string_view encoding,
                       const std::string& more = "") {
    const std::string size = "width=\"" + std::to_string(columns) + "\" height=\"" + std::to_string(rows) + "\"";
    std::string attributes = encoding == "xml" ? "" : encoding == "csv" ? " encoding=\"csv\"" : " encoding=\"base64\"";
    if (is_compression(encoding)) attributes += " compression=\"" + std::string(encoding) + "\"";
    std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map orientation=\"orthogonal\" " + size +
                       " tilewidth=\"16\" tileheight=\"16\">\n" + more;
    for (const auto& [name, cells] : layers) {
        text.append("<layer name=\"").append(name).append("\" ").append(size).append("><data").append(attributes);
        text.append(">\n").append(encoded(cells, encoding)).append("\n</data></layer>\n");
    }
    return text + "</map>\n";
}

inline std::string tmj(int columns, int rows, const std::vector<Layer>& layers, std::string_view encoding,
                       const std::string& tileset = "", const std::string& more_layers = "") {
    const std::string size = "\"width\":" + std::to_string(columns) + ",\"height\":" + std::to_string(rows);
    std::string text = "{" + size + R"(,"tilewidth":16,"tileheight":16,"orientation":"orthogonal","tilesets":[)" +
                       tileset + "],\n\"layers\":[" + more_layers;
    for (const auto& [name, cells] : layers) {
        text.append(text.ends_with('[') ? "" : ",")
            .append(R"({"type":"tilelayer","name":")")
            .append(name)
            .append("\",")
            .append(size);
        if (encoding != "csv")
            text.append(R"(,"encoding":"base64","compression":")").append(is_compression(encoding) ? encoding : "") +=
                '"';
        text.append(encoding == "csv" ? ",\"data\":[" : ",\"data\":\"").append(encoded(cells, encoding));
        text += encoding == "csv" ? "]}\n" : "\"}\n";
    }
    return text + "]}\n";
}

/// One level of IntGrid layers.
inline std::string ldtk(int columns, int rows, const std::vector<Layer>& layers) {
    std::string text = R"({"worldLayout":"Free","levels":[{"worldX":0,"worldY":0,"pxWid":)" +
                       std::to_string(16 * columns) + ",\"pxHei\":" + std::to_string(16 * rows) +
                       ",\n\"layerInstances\":[";
    for (const auto& [name, cells] : layers) {
        text.append(text.ends_with('[') ? "" : ",")
            .append(R"({"__type":"IntGrid","__gridSize":16,"__identifier":")")
            .append(name);
        text.append(R"(","__cWid":)")
            .append(std::to_string(columns))
            .append(",\"__cHei\":")
            .append(std::to_string(rows));
        text.append(",\"intGridCsv\":[").append(encoded(cells, "csv")).append("]}\n");
    }
    return text + "]}]}\n";
}

}  // namespace fixstep::map_files
