#include "formats/maps/level_builder.hpp"

#include <map>

#include <fixstep/collide/level.hpp>
#include <fixstep/math/text.hpp>

namespace fixstep::formats {

LevelBuilder::LevelBuilder(const Node& root, Pixels cell, const MapOptions& options)
    : root_(root),
      units_(cell, options.scale),
      rules_(options.solid, level_.survey, root.file(), root.reading()),
      stamps_(units_(cell), units_({0.5_fx, 0.5_fx}), root),
      grid_(cell, units_, stamps_, root) {
    if (min(cell.x, cell.y) * options.scale * 256 < 1_fx) {
        root.reading().fail({root.file(),
                             {},
                             "a scale of " + to_string(options.scale) + " makes a cell smaller than 1/256, the least"});
    }
}

Outline LevelBuilder::outline(const Figure& figure, const Transform& place, const Node& where) {
    Allowance& pieces = where.reading().pieces;
    if (figure.points.size() > 65536) where.fail("this has more than 65536 points");
    if (!where.spend(pieces, 1 + std::ssize(figure.points))) return {};
    Outline outline = outline_of(figure, place, units_);
    const int64_t added_points = figure.points.empty() ? std::ssize(outline.points) : 0;
    if (!where.spend(pieces, added_points) || !check_reach(outline.bounds, where)) return {};
    return outline;
}

void LevelBuilder::add_cells(const Sheet& area, int64_t first, std::span<const uint32_t> numbers, Palette& palette,
                             std::string_view layer, const Node& where) {
    constexpr size_t block = Palette::most_cells;
    bool is_solid = false;
    for (size_t done = 0; done < numbers.size() && root_.reading().ok(); done += block) {
        const std::span<const Stamp> stamps =
            palette.translate(numbers.subspan(done, std::min(block, numbers.size() - done)));
        is_solid = grid_.add(area, first + static_cast<int64_t>(done), stamps, where) || is_solid;
    }
    if (is_solid) note_solid(layer);
}

void LevelBuilder::note_solid(std::string_view layer) {
    has_solids_ = true;
    note_name(level_.survey.solid_layers, layer);
}

void LevelBuilder::add_walls(std::vector<WallDescription> walls, std::string_view layer) {
    if (walls.empty()) return;
    std::ranges::move(walls, std::back_inserter(level_.walls));
    note_solid(layer);
}

void LevelBuilder::add_marker(const MarkerNames& names, Outline outline, Angle rotation,
                              std::initializer_list<const Properties*> properties, const Node& where) {
    Allowance& text = where.reading().text;
    const auto& [name, type, layer, id] = names;
    if (!where.spend(text, 64 + std::ssize(name) + std::ssize(type) + std::ssize(layer) + std::ssize(id))) return;
    std::map<std::string_view, const PropertyDescription*> by_name;
    for (const Properties* list : properties) {
        if (list == nullptr) continue;
        for (const PropertyDescription& property : *list) {
            if (!where.spend(text, cost_of(property))) return;
            by_name.try_emplace(property.name, &property);
        }
    }
    level_.markers.push_back({std::string(name), std::string(type), std::string(layer), std::string(id),
                              outline.position, outline.shape, rotation, std::move(outline.points)});
    for (const auto& [key, property] : by_name) level_.markers.back().properties.push_back(*property);
}

Loaded<LevelDescription> LevelBuilder::finish() {
    const Reading& reading = root_.reading();
    if (reading.ok() && !has_solids_ && rules_.wants_solids()) return Problem{root_.file(), {}, rules_.advice()};
    if (reading.ok()) grid_.finish(level_);
    if (reading.problem) return *reading.problem;
    rules_.note_unmatched_rules();

    // The level is the judge of the rest. Its cells are stamps, so it is spared a pass over them.
    const LevelView view(level_);
    LevelDef def = view.def();
    def.tiles.cells = {};
    def.tiles.rows = 0;
    if (const Status status = Level::memory_needed(def).status(); !status)
        return Problem{root_.file(), {}, status.message()};
    return std::move(level_);
}

}  // namespace fixstep::formats
