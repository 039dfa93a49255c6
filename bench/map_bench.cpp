// Loading a map, against what the libraries alone take to bring its layers into arrays.

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <random>

#include <fixstep/formats.hpp>

#include "harness.hpp"
#include "map_files.hpp"

namespace fixstep::bench {
namespace {

using map_files::Cells;

// Ground of a few tiles, walls in runs with some flipped, and a little on top. One tile in 16 has a slope.
std::vector<map_files::Layer> layers_of(int side) {
    std::vector<map_files::Layer> layers{{"Ground"}, {"Walls"}, {"Things"}};
    std::mt19937 engine(1);
    const auto roll = [&](uint32_t sides) { return static_cast<uint32_t>(engine() % sides); };
    bool is_wall = false;
    for (int cell = 0; cell < side * side; ++cell) {
        if (roll(is_wall ? 5 : 12) == 0) is_wall = !is_wall;
        layers[0].cells.push_back(roll(4) == 0 ? 2 + roll(6) : 1);
        layers[1].cells.push_back(is_wall ? (16 + roll(48)) | (roll(8) == 0 ? roll(8) << 29 : 0) : 0);
        layers[2].cells.push_back(roll(30) == 0 ? 64 + roll(192) : 0);
    }
    return layers;
}

std::string tileset_text() {
    std::string text = R"(<tileset tilewidth="16" tileheight="16">)";
    for (int tile = 16; tile < 256; tile += 16) {
        text += fmt::format(
            R"(<tile id="{}"><objectgroup><object><polygon points="0,16 16,{} 16,16"/></object></objectgroup></tile>)",
            tile, tile / 16 - 1);
    }
    return text + "</tileset>";
}

// None of the libraries has base64, so this is the usual table, with no checks.
std::string from_base64(std::string_view text) {
    std::array<uint8_t, 256> digits{};
    for (uint8_t digit = 0; digit < 64; ++digit) digits[static_cast<uint8_t>(map_files::base64_letters[digit])] = digit;
    text.remove_prefix(text.find_first_not_of(" \n"));
    std::string bytes(text.size() / 4 * 3, 0);
    char* out = bytes.data();
    for (size_t at = 0; at + 4 <= text.size(); at += 4) {
        uint32_t bits = 0;
        for (size_t letter = 0; letter < 4; ++letter)
            bits = bits << 6 | digits[static_cast<uint8_t>(text[at + letter])];
        for (const int shift : {16, 8, 0}) *out++ = static_cast<char>(bits >> shift);
    }
    bytes.resize(bytes.size() - static_cast<size_t>(std::ranges::count(text.substr(text.size() - 3), '=')));
    return bytes;
}

Cells unpacked(std::string_view text, std::string_view encoding, size_t count) {
    Cells cells(count);
    if (encoding == "csv") {
        const char* at = text.data();
        for (uint32_t& cell : cells) {
            while (*at < '0') ++at;
            at = std::from_chars(at, text.data() + text.size(), cell).ptr;
        }
        return cells;
    }
    std::string bytes = from_base64(text);
    if (encoding == "base64") std::memcpy(cells.data(), bytes.data(), 4 * count);
    if (encoding == "zstd") ZSTD_decompress(cells.data(), 4 * count, bytes.data(), bytes.size());
    if (encoding == "zlib" || encoding == "gzip") {
        z_stream stream{.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                        .avail_in = static_cast<uInt>(bytes.size()),
                        .next_out = reinterpret_cast<Bytef*>(cells.data()),
                        .avail_out = static_cast<uInt>(4 * count)};
        inflateInit2(&stream, MAX_WBITS + 32);
        inflate(&stream, Z_FINISH);
        inflateEnd(&stream);
    }
    return cells;
}

std::vector<Cells> by_the_libraries(std::string text, std::string_view format, std::string_view encoding,
                                    size_t count) {
    std::vector<Cells> layers;
    if (format == "tmx") {
        pugi::xml_document document;
        document.load_buffer_inplace(text.data(), text.size());
        for (const pugi::xml_node layer : document.child("map").children("layer")) {
            layers.push_back(encoding == "xml" ? Cells() : unpacked(layer.child_value("data"), encoding, count));
            for (const pugi::xml_node tile : layer.child("data").children("tile"))
                layers.back().push_back(tile.attribute("gid").as_uint());
        }
        return layers;
    }
    const nlohmann::json map = nlohmann::json::parse(text);
    for (const nlohmann::json& layer : format == "tmj" ? map["layers"] : map["levels"][0]["layerInstances"]) {
        const nlohmann::json& data = layer[format == "tmj" ? "data" : "intGridCsv"];
        layers.push_back(data.is_array() ? data.get<Cells>()
                                         : unpacked(data.get_ref<const std::string&>(), encoding, count));
    }
    return layers;
}

struct MapTimes {
    double ours = 1e9, peer = 1e9;
};

/// The best of several turns each, in milliseconds. Both start from a fresh copy of the file's text.
MapTimes time_loading(std::string_view format, std::string_view encoding, int side, int turns) {
    std::vector<map_files::Layer> layers = layers_of(side);
    for (map_files::Layer& layer : layers) {
        for (uint32_t& cell : layer.cells) cell = format == "ldtk" ? cell % 4 : cell;
    }
    const std::string text =
        format == "tmx"   ? map_files::tmx(side, side, layers, encoding, R"(<tileset firstgid="1" source="t.tsx"/>)")
        : format == "tmj" ? map_files::tmj(side, side, layers, encoding, R"({"firstgid":1,"source":"t.tsx"})")
                          : map_files::ldtk(side, side, layers);
    const std::string tileset = tileset_text();
    const formats::Resolver resolver = [&](const std::string& path) { return path == "t.tsx" ? tileset : text; };
    MapTimes best;
    for (int turn = 0; turn < turns; ++turn) {
        bool is_loaded = false;
        std::vector<Cells> arrays;
        const double ours = seconds_of([&] { is_loaded = !!formats::load_map("m." + std::string(format), resolver); });
        const double peer = seconds_of([&] {
            if (format != "ldtk") pugi::xml_document().load_buffer(tileset.data(), tileset.size());
            arrays = by_the_libraries(text, format, encoding, layers[0].cells.size());
        });
        best = {std::min(best.ours, 1e3 * ours), std::min(best.peer, 1e3 * peer)};
        if (!is_loaded || arrays.back() != layers.back().cells) throw std::runtime_error("a map was misread");
    }
    return best;
}

const Group maps("load", [] {
    std::vector<Row> rows;
    for (const std::string_view format : {"tmx", "tmj", "ldtk"}) {
        for (const std::string_view encoding : map_files::encodings) {
            if (encoding == "gzip" || (format != "tmx" && encoding == "xml") || (format == "ldtk" && encoding != "csv"))
                continue;
            const MapTimes tiny = time_loading(format, encoding, 100, 9);
            const MapTimes small = time_loading(format, encoding, 316, 5);
            const MapTimes large = time_loading(format, encoding, 1000, 3);
            const std::string name = fmt::format("load {} {}", format, encoding);
            rows.push_back({name + " 100", tiny.ours, tiny.peer, "ms", "the libraries alone", 1 / 1.5});
            rows.push_back({name + " 1000", large.ours, large.peer, "ms", "the libraries alone", 1 / 1.5});
            rows.push_back({name + " growth", large.ours, small.ours * 10, "ms", "ten maps of a tenth the cells",
                            1 / 1.2,
                            fmt::format("The libraries alone take {:.1f} times as long.", large.peer / small.peer)});
        }
    }
    return rows;
});

}  // namespace
}  // namespace fixstep::bench
