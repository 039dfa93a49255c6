#include "formats/maps/tiled/library.hpp"

#include "formats/maps/tiled/numbers.hpp"
#include "formats/maps/tiled/properties.hpp"
#include "formats/text.hpp"

namespace fixstep::formats {
namespace {

constexpr size_t most_files_deep = 8;

// Tiled 1.9 alone calls it class.
std::string_view type_of(const Node& node) {
    const std::string_view type = node["class"].text();
    return type.empty() ? node["type"].text() : type;
}

std::optional<Pixels> alignment_of(std::string_view name) {
    if (name.empty() || name == "unspecified") return {};
    const auto share = [](bool is_low, bool is_high) -> Wide { return is_low ? 0_fx : is_high ? 1_fx : 0.5_fx; };
    return Pixels{share(name.ends_with("left"), name.ends_with("right")),
                  share(name.starts_with("top"), name.starts_with("bottom"))};
}

std::vector<Pixels> points_of(const Node& list) {
    std::vector<Pixels> points;
    if (!list.is_xml()) {
        for (const Node& point : list.children()) points.push_back(read_tiled_pair(point, "x", "y"));
        return points;
    }
    std::string_view rest = trimmed(list["points"].text());
    points.reserve(std::min<size_t>(rest.size() / 4 + 1, 8));
    while (!rest.empty()) {
        const std::string_view pair = rest.substr(0, rest.find(' '));
        const size_t comma = std::min(pair.find(','), pair.size() - 1);
        const std::optional<Wide> x = number_in(pair.substr(0, comma));
        const std::optional<Wide> y = number_in(pair.substr(comma + 1));
        if (!x || !y || pair[comma] != ',') {
            list.fail("a point must be two numbers with a comma between them, not " + in_quotes(pair));
            break;
        }
        points.push_back({*x, *y});
        rest = trimmed(rest.substr(pair.size()));
    }
    return points;
}

// Before Tiled 1.2, JSON had tiles in records, by number.
uint32_t number_of(const Node& tile) {
    if (tile["id"] || tile.is_xml()) return static_cast<uint32_t>(tile.need("id").whole(0));
    uint32_t number = 0;
    if (!parse_whole(tile.key(), number)) tile.fail("id is missing");
    return number;
}

}  // namespace

TileUse find_tile(const Tilesets& tilesets, uint32_t gid) {
    const uint32_t number = gid & TileUse::number_bits;
    const auto after = tilesets.upper_bound(number);
    if (after == tilesets.begin()) return {number == 0 ? 0 : gid};
    const auto& [first, tileset] = *std::prev(after);
    const auto found = tileset->tiles.find(number - first);
    return {gid, tileset, found == tileset->tiles.end() ? nullptr : &found->second};
}

uint32_t next_described_tile(const Tilesets& tilesets, uint32_t number) {
    auto next = tilesets.upper_bound(number);
    if (next != tilesets.begin()) --next;
    while (next != tilesets.end()) {
        const auto& [first, tileset] = *next++;
        const auto found = tileset->tiles.lower_bound(std::max(number, first) - first);
        if (found != tileset->tiles.end() && (next == tilesets.end() || found->first < next->first - first))
            return saturate(int64_t{first} + found->first);
    }
    return UINT32_MAX;
}

template <class Item>
const Item* Library::open(const Node& reference, std::map<std::string, const Item*>& opened,
                          const Item* (Library::*read)(const Node&)) {
    if (!reference.reading().ok()) return nullptr;
    const auto [place, is_new] = opened.try_emplace(path_of(reference));
    if (!is_new) {
        if (place->second == nullptr)
            reference.fail("the references form a cycle through " + in_quotes(reference.text()));
        return place->second;
    }
    if (depth_ == most_files_deep)
        reference.fail("the references go more than " + std::to_string(most_files_deep) + " files deep");
    const Tree* const tree = trees_.emplace_back(open_tree(reference, place->first)).get();
    if (tree == nullptr) return nullptr;
    ++depth_;
    place->second = (this->*read)(root_of(*tree));
    --depth_;
    return place->second;
}

void Library::add_tileset(const Node& reference, Tilesets& tilesets) {
    const auto first = static_cast<uint32_t>(reference.need("firstgid").whole(1, TileUse::number_bits));
    if (const Tileset* tileset = read_tileset(reference)) tilesets[first] = tileset;
}

const Tileset* Library::read_tileset(const Node& node) {
    // A path that starts with a colon names a tileset inside Tiled, which has no shapes.
    if (const Node source = node["source"]) {
        return source.text().starts_with(":/") ? &tilesets_.emplace_front()
                                               : open(source, tileset_files_, &Library::read_tileset);
    }
    if (node.is_xml() ? node.key() != "tileset" : node["layers"] || node["object"]) node.fail("this is no tileset");
    Tileset& tileset = tilesets_.emplace_front(Tileset{
        .tile_size = read_tiled_pair(node, "tilewidth", "tileheight"),
        .offset = read_tiled_pair(node["tileoffset"], "x", "y"),
        .alignment = alignment_of(node["objectalignment"].text()),
        .fits_grid = node["tilerendersize"].text() == "grid",
        .keeps_aspect = node["fillmode"].text() == "preserve-aspect-fit",
    });
    if (const Node grid = node["grid"]; grid["orientation"].text() == "isometric")
        tileset.isometric_cell = whole_pixels(grid.need("width").whole(1), grid.need("height").whole(1));

    const auto tile_of = [&](const Node& entry) -> Tile& {
        return tileset.tiles.try_emplace(tileset.tiles.end(), number_of(entry), Tile{.size = tileset.tile_size})
            ->second;
    };
    for (const Node& entry : node.each("tiles", "tile")) read_tile(entry, tile_of(entry));
    for (const Node& entry : node["tileproperties"].children())
        tile_of(entry).properties = read_tiled_properties(entry);
    for (auto& [number, tile] : tileset.tiles) tile.traits = rules_.of_thing(tile.type, tile.properties);
    return &tileset;
}

void Library::read_tile(const Node& node, Tile& tile) {
    tile.type = type_of(node);
    tile.size = node.is_xml() ? read_tiled_pair(node["image"], "width", "height", tile.size)
                              : read_tiled_pair(node, "imagewidth", "imageheight", tile.size);
    tile.size = read_tiled_pair(node, "width", "height", tile.size);
    tile.properties = read_tiled_properties(node["properties"]);
    for (const Node& shape : node["objectgroup"].each("objects", "object")) {
        Object object = read_object(shape, {});
        if (object.figure.form != FigureForm::point && !object.is_text) tile.shapes.push_back(std::move(object));
    }
}

const Object* Library::read_template(const Node& root) {
    Tilesets tilesets;
    if (const Node tileset = root["tileset"]) add_tileset(tileset, tilesets);
    Object object = read_object(root.need("object"), tilesets);
    return &templates_.emplace_front(std::move(object));
}

void Library::read_figure(const Node& node, Object& object) {
    Figure& figure = object.figure;
    figure.size = read_tiled_pair(node, "width", "height", figure.size);
    constexpr std::array<std::pair<std::string_view, FigureForm>, 5> forms{{{"ellipse", FigureForm::ellipse},
                                                                            {"capsule", FigureForm::capsule},
                                                                            {"point", FigureForm::point},
                                                                            {"polygon", FigureForm::polygon},
                                                                            {"polyline", FigureForm::line}}};
    for (const auto& [key, form] : forms) {
        const Node mark = node[key];
        if (!mark || mark.text() == "false") continue;
        const bool has_points = form == FigureForm::polygon || form == FigureForm::line;
        figure = {form, figure.size};
        if (has_points) figure.points = point_lists_.emplace_front(points_of(mark));
    }
    object.is_text = object.is_text || node["text"];
}

Object Library::read_object(const Node& node, const Tilesets& tilesets) {
    Object object;
    if (const Object* base =
            node["template"] ? open(node["template"], template_files_, &Library::read_template) : nullptr) {
        object = {base->name,   base->type, {},  base->rotation, base->figure, base->is_text, base->use,
                  base->traits, {},         base};
    }
    if (const Node name = node["name"]) object.name = name.text();
    const std::string_view type = type_of(node);
    if (!type.empty()) object.type = type;
    object.position = read_tiled_pair(node, "x", "y");
    // The fraction of a Wide number of turns is an angle.
    if (const Node degrees = node["rotation"])
        object.rotation = Angle::from_raw(static_cast<uint32_t>((read_tiled_number(degrees) / 360).raw()));
    if (const Node gid = node["gid"]) object.use = find_tile(tilesets, static_cast<uint32_t>(gid.whole(0, UINT32_MAX)));
    read_figure(node, object);
    object.properties = read_tiled_properties(node["properties"]);
    object.traits = rules_.of_thing(type, object.properties).over(object.traits);
    return object;
}

}  // namespace fixstep::formats
