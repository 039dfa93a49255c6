#include <fixstep/collide/level.hpp>

#include "formats/map_readers.hpp"
#include "formats/scene_tables.hpp"
#include "formats/text.hpp"

namespace fixstep::formats {
namespace {

/// `letters` are in the order of the level's kinds.
bool read_row(const Value& row, std::string_view letters, LevelDescription& level) {
    std::string text;
    if (!row.as(text)) return false;
    for (size_t column = 0; column < text.size(); ++column) {
        const size_t kind = letters.find(text[column]);
        if (kind == text.npos) {
            return row.fail("unknown tile " + in_quotes(first_character(std::string_view(text).substr(column))) +
                            " at place " + std::to_string(column + 1) +
                            " of this row; . is empty, # solid and - one-way");
        }
        level.cells.push_back(static_cast<uint16_t>(kind));
    }
    const auto size = static_cast<int32_t>(text.size());
    if (size == 0) return row.fail("this row is empty");
    if (level.rows++ == 0) level.columns = size;
    return size == level.columns || row.fail("this row has " + std::to_string(size) + " tiles, but the first has " +
                                             std::to_string(level.columns));
}

void read_rows(const Value& value, Scene& scene) {
    LevelDescription& level = scene.level;
    const std::string letters = tile_letters(scene);
    std::vector<Value> rows;
    if (value.as(rows) && rows.empty()) value.fail("rows is empty");
    for (const Value& row : rows) {
        if (!read_row(row, letters, level)) return;
    }
    if (level.cells.size() > max_map_cells) value.fail("a map has at most " + std::to_string(max_map_cells) + " cells");
}

MapOptions read_map_options(Table& table) {
    MapOptions options;
    if (const auto rules = table.find("solid"); rules && rules->is_list()) {
        rules->as(options.solid);
    } else if (rules) {
        rules->as(options.solid.emplace_back());
    }
    if (table.read("scale", options.scale) && options.scale <= Wide{}) table.fail("scale", "scale must be above 0");
    for (const auto& [key, name] : {std::pair{"world", &options.world}, {"level", &options.level}}) {
        const auto value = table.find(key);
        if (int64_t number = 0; value && value->is_number()) {
            if (value->as_whole(number, 0, INT32_MAX)) *name = std::to_string(number);
        } else if (value) {
            value->as(*name);
        }
    }
    if (int32_t depth = 0; table.read_whole("depth", depth, INT32_MIN, INT32_MAX)) options.depth = depth;
    return options;
}

void read_file(const Value& value, const std::string& path, const MapOptions& options, Table& table, Scene& scene,
               const Resolver& resolver) {
    Loaded<LevelDescription> level = load_map(path_beside(scene.file, path), resolver, options);
    if (level) {
        scene.level = std::move(*level);
    } else if (level.problem().place.line == 0) {
        value.fail(level.problem().message());
    } else {
        table.fail(level.problem());
    }
}

void read_cells(Table& table, LevelDescription& level) {
    Vec2& size = level.cell_size;
    if (const auto value = table.find("tile_size"); value && value->is_list()) {
        value->as(size);
    } else if (value && value->as(size.x)) {
        size.y = size.x;
    }
    if (min(size.x, size.y) <= 0_fx) table.fail("tile_size", "tile_size must be above 0");
    table.read_position("origin", level.origin);
    const auto check_reach = [&](Fixed origin, Fixed cell, int32_t count) {
        if (origin.raw() + int64_t{cell.raw()} * count <= position_limit.raw()) return;
        table.fail("tile_size", std::to_string(count) + " tiles of this size reach past the limit of positions, 32000");
    };
    check_reach(level.origin.x, size.x, level.columns);
    check_reach(level.origin.y, size.y, level.rows);
}

// A `[[tile]]` gives its points in shares of a cell.
void fit_shapes_to_cells(Table& table, LevelDescription& level) {
    for (TileDescription& tile : level.kinds) {
        for (WallDescription& part : tile.parts) {
            for (Vec2& point : part.points) point = {point.x * level.cell_size.x, point.y * level.cell_size.y};
        }
    }
    if (table.ok()) table.check("rows", Level::memory_needed(LevelView(level).def()).status());
}

}  // namespace

std::string tile_letters(const Scene& scene) {
    std::string letters = ".#-";
    for (size_t index = 1; index < scene.terrains.size(); ++index) letters += scene.terrains[index].letter;
    return letters + scene.tile_letters;
}

void read_map(Table& table, Scene& scene, const Resolver& resolver) {
    LevelDescription& level = scene.level;
    const auto file = table.find("file");
    const auto rows = table.find("rows");
    if (file && rows) rows->fail("a map takes file or rows, not both");
    if (!file && !rows) table.lacks("a map needs file or rows");
    if (file && scene.terrains.size() > 1) file->fail("terrain tables give letters for rows, and this map has none");
    if (file && !scene.tile_letters.empty()) file->fail("tile tables give letters for rows, and this map has none");
    const MapOptions options = read_map_options(table);
    std::string path;
    if (file && file->as(path) && table.ok()) read_file(*file, path, options, table, scene, resolver);
    if (rows) read_rows(*rows, scene);

    table.read_choice("edge", level.edge, {{"wall", Edge::wall}, {"open", Edge::open}});
    if (rows && options != MapOptions{})
        table.fail("solid", "solid, scale, world, level and depth are for Tiled and LDtk files, not for rows");
    if (!has_own_units(path)) {
        read_cells(table, level);
    } else {
        // It keeps its own cells whatever tile_size says, so that one scene can be pointed at any kind of map.
        table.has("tile_size");
        if (table.has("origin")) table.fail("origin", "origin is for rows and .map files; this map has its own");
    }
    if (!scene.tile_letters.empty()) fit_shapes_to_cells(table, level);
}

}  // namespace fixstep::formats
