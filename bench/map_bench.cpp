// Loading a map, against what the libraries alone take to bring its layers into arrays.

#include <fmt/core.h>
#include <malloc.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <filesystem>
#include <map>
#include <random>

#include <fixstep/formats.hpp>

#include "harness.hpp"
#include "map_files.hpp"
#include "support/files.hpp"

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

void unpack_layers(const pugi::xml_node& group, std::vector<Cells>& layers) {
    for (const pugi::xml_node layer : group.children("layer")) {
        const pugi::xml_node data = layer.child("data");
        const std::string_view encoding =
            data.attribute("compression").as_string(data.attribute("encoding").as_string("xml"));
        const auto add = [&](const pugi::xml_node& area, const pugi::xml_node& cells) {
            const size_t count = area.attribute("width").as_ullong() * area.attribute("height").as_ullong();
            layers.push_back(encoding == "xml" || !cells.text() ? Cells()
                                                                : unpacked(cells.child_value(), encoding, count));
            for (const pugi::xml_node tile : cells.children("tile"))
                layers.back().push_back(tile.attribute("gid").as_uint());
        };
        for (const pugi::xml_node chunk : data.children("chunk")) add(chunk, chunk);
        if (!data.child("chunk")) add(layer, data);
    }
    for (const pugi::xml_node inner : group.children("group")) unpack_layers(inner, layers);
}

void unpack_layers(const nlohmann::json& node, const std::string& outer_encoding, std::vector<Cells>& layers) {
    const std::string compression = node.value("compression", "");
    const std::string& encoding = compression.empty() ? outer_encoding : compression;
    for (const char* key : {"data", "intGridCsv"}) {
        if (const auto data = node.find(key); data != node.end()) {
            const size_t count = node.value("width", size_t{0}) * node.value("height", size_t{0});
            layers.push_back(data->is_array() ? data->get<Cells>()
                                              : unpacked(data->get_ref<const std::string&>(), encoding, count));
        }
    }
    for (const char* key : {"layers", "chunks", "worlds", "levels", "layerInstances"}) {
        if (const auto list = node.find(key); list != node.end()) {
            for (const nlohmann::json& inner : *list) unpack_layers(inner, encoding, layers);
        }
    }
}

/// Parses one file of a map, and adds any layers that it has.
void by_the_libraries(std::string text, std::vector<Cells>& layers) {
    if (text.starts_with('{')) return unpack_layers(nlohmann::json::parse(text), "base64", layers);
    pugi::xml_document document;
    document.load_buffer_inplace(text.data(), text.size());
    unpack_layers(document.child("map"), layers);
}

/// A map, and the files that it names, by path.
using Files = std::map<std::string, std::string>;

struct MapTimes {
    double ours = 1e9, peer = 1e9;
    std::vector<Cells> layers{};  ///< As the libraries gave them.
};

/// The best of several turns each, in milliseconds. Both start from a fresh copy of each file's text.
MapTimes time_loading(const std::string& path, const Files& files, const formats::MapOptions& options, int turns,
                      bool takes_fresh_pages = false) {
    const formats::Resolver resolver = [&](const std::string& wanted) { return files.at(wanted); };
    MapTimes best;
    for (int turn = 0; turn < turns; ++turn) {
        best.layers.clear();
        if (takes_fresh_pages) malloc_trim(0);
        const double ours = seconds_of([&] {
            if (const auto level = formats::load_map(path, resolver, options); !level)
                throw std::runtime_error(level.problem().message());
        });
        if (takes_fresh_pages) malloc_trim(0);
        const double peer = seconds_of([&] {
            for (const auto& [name, text] : files) by_the_libraries(text, best.layers);
        });
        best.ours = std::min(best.ours, 1e3 * ours);
        best.peer = std::min(best.peer, 1e3 * peer);
    }
    return best;
}

MapTimes time_loading(std::string_view format, std::string_view encoding, int side, int turns) {
    std::vector<map_files::Layer> layers = layers_of(side);
    for (map_files::Layer& layer : layers) {
        for (uint32_t& cell : layer.cells) cell = format == "ldtk" ? cell % 4 : cell;
    }
    const std::string path = "m." + std::string(format);
    Files files;
    files[path] = format == "tmx"
                      ? map_files::tmx(side, side, layers, encoding, R"(<tileset firstgid="1" source="t.tsx"/>)")
                  : format == "tmj" ? map_files::tmj(side, side, layers, encoding, R"({"firstgid":1,"source":"t.tsx"})")
                                    : map_files::ldtk(side, side, layers);
    if (format != "ldtk") files["t.tsx"] = tileset_text();
    // The largest maps always get fresh pages, so those that they are compared with must too, whatever ran before.
    MapTimes times = time_loading(path, files, {}, turns, side > 100);
    if (!std::ranges::equal(times.layers, layers, {}, {}, &map_files::Layer::cells))
        throw std::runtime_error("the libraries misread a map");
    return times;
}

const Group made_maps("load made maps", [] {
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

// Those in which nothing is marked as solid are read for their markers alone.
const Group public_maps("load public maps", [] {
    namespace fs = std::filesystem;
    std::map<std::string, std::vector<std::pair<MapTimes, fs::path>>> by_format;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(testing::public_folder, absent)) {
        const std::string path = entry.path();
        if (!formats::is_map_path(path) || path.ends_with(".map")) continue;
        Files files;
        const auto from_disk = [&](const std::string& wanted) {
            formats::Loaded<std::string> text = testing::from_disk(wanted);
            if (text) files[wanted] = *text;
            return text;
        };
        formats::MapOptions options;
        if (!formats::load_map(path, from_disk)) options.solid = {"none"};
        if (!formats::load_map(path, from_disk, options)) continue;
        const char* const format = path.ends_with(".tmx") ? "TMX" : path.ends_with(".ldtk") ? "LDtk" : "JSON";
        by_format[format].emplace_back(time_loading(path, files, options, 5), entry.path().filename());
    }
    std::vector<Row> rows;
    for (const auto& [format, maps] : by_format) {
        Row& row = rows.emplace_back(Row{fmt::format("load {} public maps, {}", maps.size(), format), 0, 0, "ms",
                                         "the libraries alone", 1 / 1.5});
        for (const auto& [times, name] : maps) {
            row.ours += times.ours;
            row.peer += times.peer;
        }
        const auto& [worst, name] =
            *std::ranges::max_element(maps, {}, [](const auto& map) { return map.first.ours - map.first.peer; });
        row.note = fmt::format("The most that one takes beyond the libraries is {:.0f} µs, for {}.",
                               1e3 * (worst.ours - worst.peer), name.string());
    }
    return rows;
});

}  // namespace
}  // namespace fixstep::bench
