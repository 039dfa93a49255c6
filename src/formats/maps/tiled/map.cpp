// A Tiled map is a tree of groups, whose leaves are layers of tiles and of objects.

#include <map>

#include "formats/map_readers.hpp"
#include "formats/maps/level_builder.hpp"
#include "formats/maps/tiled/cell_decoder.hpp"
#include "formats/maps/tiled/numbers.hpp"
#include "formats/maps/tiled/projection.hpp"
#include "formats/maps/tiled/properties.hpp"
#include "formats/text.hpp"

namespace fixstep::formats {
namespace {

Projection projection_of(const Node& map) {
    const std::string_view orientation = map["orientation"] ? map["orientation"].text() : "orthogonal";
    if (orientation != "orthogonal" && orientation != "isometric")
        map["orientation"].fail("the map's orientation is " + in_quotes(orientation) +
                                "; only orthogonal and isometric maps can be read");
    const int64_t width = map.need("tilewidth").whole(1, max_cell_pixels);
    return {whole_pixels(width, map.need("tileheight").whole(1, max_cell_pixels)), orientation == "isometric"};
}

class TiledReader {
public:
    TiledReader(const Node& map, const MapOptions& options)
        : map_(map),
          reading_(map.reading()),
          scale_(options.scale),
          is_infinite_(map["infinite"].is_true()),
          projection_(projection_of(map)),
          builder_(map, projection_.cell(), options),
          library_(builder_.rules()) {}

    Loaded<LevelDescription> read() {
        if (!is_infinite_) cover(sheet_of(map_, {}), map_);
        for (const Node& reference : map_.each("tilesets", "tileset")) library_.add_tileset(reference, tilesets_);
        read_group(map_, {});
        // By now every size has been checked, so a map past a limit was refused with nothing unpacked.
        for (const Patch& patch : patches_) {
            if (reading_.ok()) read_cells(patch);
        }
        return builder_.finish();
    }

private:
    /// With what its groups pass on to it.
    struct Layer {
        std::string_view name{};
        Traits traits{};
        Pixels offset{};
    };

    /// A tile layer, or a chunk of one, still packed.
    struct Patch {
        Layer layer;
        Sheet sheet;
        Node data;
        std::string_view encoding, compression;
    };

    [[nodiscard]] Sheet sheet_of(const Node& node, Pixels offset) const {
        const Pixels cell = projection_.cell();
        return {offset + cell * whole_pixels(node["x"].whole(), node["y"].whole()), cell,
                static_cast<int32_t>(node.need("width").whole(0, max_map_side)),
                static_cast<int32_t>(node.need("height").whole(0, max_map_side))};
    }

    void cover(const Sheet& sheet, const Node& where) { builder_.grid().cover(sheet.corner, sheet.end(), where); }

    // An infinite map has no sides of its own, so its grid takes in its objects too.
    void cover(const Outline& outline, const Node& where) {
        if (!is_infinite_ || !reading_.ok()) return;
        const auto in_pixels = [&](Vec2 point) {
            return whole_pixels(round_to_int(point.x / scale_), round_to_int(point.y / scale_));
        };
        builder_.grid().cover(in_pixels(outline.bounds.low), in_pixels(outline.bounds.high), where);
    }

    void read_group(const Node& group, const Layer& outer) {
        SolidRules& rules = builder_.rules();
        for (const Node& node : group.is_xml() ? group.children() : group["layers"].children()) {
            const std::string_view kind = node.is_xml() ? node.key() : node["type"].text();
            const bool has_tiles = kind == "layer" || kind == "tilelayer";
            if (!has_tiles && kind != "objectgroup" && kind != "group") {
                if (!node.is_xml() && (node["data"] || node["chunks"] || node["objects"] || node["layers"]))
                    node.fail("a layer's type is tilelayer, objectgroup or group, not " + in_quotes(kind));
                continue;
            }
            if (!reading_.ok()) return;
            const std::string_view name = node["name"].text();
            const Traits own = rules.of_thing(node["class"].text(), read_tiled_properties(node["properties"]));
            const Pixels offset = projection_.on_grid(read_tiled_pair(node, "offsetx", "offsety"));
            const Layer layer{name, own.over(rules.of_layer(name)).over(outer.traits), outer.offset + offset};
            if (has_tiles) find_patches(node, layer);
            if (kind == "group") read_group(node, layer);
            if (kind != "objectgroup") continue;
            for (const Node& object : node.each("objects", "object")) {
                if (reading_.ok()) read_object(object, layer);
            }
        }
    }

    void find_patches(const Node& node, const Layer& layer) {
        const Node holder = node.is_xml() ? node["data"] : node;
        const std::string_view encoding = holder["encoding"].text();
        const std::string_view compression = holder["compression"].text();
        const auto add = [&](const Node& area, const Node& data) {
            const Sheet sheet = sheet_of(area, layer.offset);
            if (sheet.cell_count() > max_map_cells) area.fail("the layer has more than 67108864 cells");
            if (!area.spend(reading_.cells, sheet.cell_count())) return;
            if (is_infinite_) cover(sheet, area);
            patches_.push_back({layer, sheet, data, encoding, compression});
        };
        const Nodes chunks = holder.each("chunks", "chunk");
        for (const Node& chunk : chunks) add(chunk, chunk.is_xml() ? chunk : chunk.need("data"));
        // An empty layer of an infinite map has neither.
        const Node data = node["data"];
        const bool has_data = !data.cells().empty() || !trimmed(data.text()).empty();
        if (chunks.empty() && (has_data || !is_infinite_)) add(node, node.need("data"));
    }

    void read_cells(const Patch& patch) {
        const Verdict layer = builder_.rules().judge(patch.layer.traits);
        const auto stamp_of = [this, layer](uint32_t gid) { return cell_stamp(find_tile(tilesets_, gid), layer); };
        const auto next_special = [this](uint32_t number) { return next_described_tile(tilesets_, number); };
        const Palette::Source source{stamp_of, next_special, plain_stamp(layer)};
        Palette& palette = palettes_.try_emplace(layer, reading_.cells.used, source).first->second;
        int64_t done = 0;
        const auto add = [&](std::span<const uint32_t> gids) {
            builder_.add_cells(patch.sheet, done, gids, palette, patch.layer.name, patch.data);
            done += std::ssize(gids);
        };
        decoder_.decode(patch.data, patch.encoding, patch.compression, patch.sheet.cell_count(), add);
    }

    Stamp cell_stamp(const TileUse& use, Verdict layer) {
        if (use.gid == 0) return LevelDescription::empty;
        if (use.tile == nullptr) return plain_stamp(layer);
        const Verdict verdict = layer | builder_.rules().judge(use.tile->traits);
        if (use.tile->shapes.empty()) return plain_stamp(verdict);
        shapes_.clear();
        for_each_solid_shape(use, verdict, projection_.of_cell_image(use), map_, [&](Outline outline, bool one_way) {
            add_walls(std::move(outline), {.one_way = one_way}, shapes_);
        });
        return builder_.stamps().of_walls(shapes_);
    }

    template <class Visitor>
    void for_each_solid_shape(const TileUse& use, Verdict of_tile, const Transform& image, const Node& where,
                              const Visitor& visit) {
        const SolidRules& rules = builder_.rules();
        if (!where.spend(reading_.pieces, std::ssize(use.tile->shapes))) return;
        for (const Object& shape : use.tile->shapes) {
            const Verdict verdict = of_tile | rules.of_shapes() | rules.judge(shape.traits);
            if (verdict.is_solid())
                visit(builder_.outline(shape.figure, image * Projection::of_shape(shape, use), where), verdict.one_way);
        }
    }

    void read_object(const Node& node, const Layer& layer) {
        const Object object = library_.read_object(node, tilesets_);
        const Tile* const tile = object.use.tile;
        const SolidRules& rules = builder_.rules();
        const Verdict verdict =
            rules.judge(layer.traits) | rules.judge(object.traits.over(tile != nullptr ? tile->traits : Traits{}));
        const bool has_shapes = tile != nullptr && !tile->shapes.empty();
        const bool is_wall = verdict.is_solid() && !has_shapes && !object.is_text;
        const std::string_view type = object.type.empty() && tile != nullptr ? tile->type : object.type;
        const bool is_marker = !object.name.empty() || !type.empty();

        const auto user = static_cast<uint32_t>(node["id"].whole(0));
        std::vector<WallDescription> walls;
        const auto add_solid = [&](const Outline& outline, bool one_way) {
            add_walls(outline, {.one_way = one_way, .user = user}, walls);
            cover(outline, node);
        };
        if (has_shapes)
            for_each_solid_shape(object.use, verdict, shift(layer.offset) * projection_.of_object_image(object), node,
                                 add_solid);
        if (is_wall || is_marker) {
            const auto [figure, place] = object.use.gid != 0 ? projection_.footprint(object)
                                                             : std::pair(object.figure, projection_.of_object(object));
            Outline outline = builder_.outline(figure, shift(layer.offset) * place, node);
            if (is_wall) add_solid(outline, verdict.one_way);
            if (is_marker) {
                cover(outline, node);
                builder_.add_marker({object.name, type, layer.name, node["id"].text()}, std::move(outline),
                                    object.rotation,
                                    {&object.properties, object.base != nullptr ? &object.base->properties : nullptr,
                                     tile != nullptr ? &tile->properties : nullptr},
                                    node);
            }
        }
        builder_.add_walls(std::move(walls), layer.name);
    }

    Node map_;
    Reading& reading_;
    Wide scale_;
    bool is_infinite_;
    Projection projection_;
    LevelBuilder builder_;
    Library library_;
    Tilesets tilesets_;
    std::vector<Patch> patches_;
    CellDecoder decoder_;
    std::map<Verdict, Palette> palettes_;  ///< By the layer's verdict.
    std::vector<WallDescription> shapes_;  ///< Of the tile in hand.
};

}  // namespace

Loaded<LevelDescription> read_tiled(const Node& map, const MapOptions& options) {
    return TiledReader(map, options).read();
}

}  // namespace fixstep::formats
