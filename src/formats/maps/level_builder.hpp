#pragma once

#include <initializer_list>
#include <string_view>

#include "formats/maps/figure.hpp"
#include "formats/maps/grid.hpp"
#include "formats/maps/palette.hpp"
#include "formats/maps/solid_rules.hpp"
#include "formats/maps/stamps.hpp"

namespace fixstep::formats {

/// The most pixels along a side of a cell.
inline constexpr int64_t max_cell_pixels = 1 << 16;

/// What a marker is called.
struct MarkerNames {
    std::string_view name, type, layer, id;
};

/// Makes a level of what the Tiled and LDtk readers find. It holds references to itself, so it stays where it is.
class LevelBuilder {
public:
    /// `cell` is the usual size of the map's cells.
    LevelBuilder(const Node& root, Pixels cell, const MapOptions& options);
    LevelBuilder(const LevelBuilder&) = delete;
    LevelBuilder& operator=(const LevelBuilder&) = delete;

    [[nodiscard]] const Units& units() const { return units_; }
    SolidRules& rules() { return rules_; }
    Stamps& stamps() { return stamps_; }
    Grid& grid() { return grid_; }
    MapSurvey& survey() { return level_.survey; }

    /// After a fault, which is given at `where`, it is a point.
    Outline outline(const Figure& figure, const Transform& place, const Node& where);
    /// As `Grid::add`, from the numbers that a layer has.
    void add_cells(const Sheet& area, int64_t first, std::span<const uint32_t> numbers, Palette& palette,
                   std::string_view layer, const Node& where);
    void add_walls(std::vector<WallDescription> walls, std::string_view layer);
    /// Of properties with one name, the first counts. A list may be null.
    void add_marker(const MarkerNames& names, Outline outline, Angle rotation,
                    std::initializer_list<const Properties*> properties, const Node& where);

    Loaded<LevelDescription> finish();

private:
    void note_solid(std::string_view layer);

    Node root_;
    LevelDescription level_;
    Units units_;
    SolidRules rules_;
    Stamps stamps_;
    Grid grid_;
    bool has_solids_ = false;
};

}  // namespace fixstep::formats
