#pragma once

#include <cstdint>

#include <fixstep/navigate/router.hpp>

#include "navigate/chart.hpp"
#include "navigate/search.hpp"

namespace fixstep {

/// What a level was loaded with, as far as the memory of routing goes.
struct LevelOutline {
    Cell tiles;
    bool has_open_edge = false;
    bool has_terrains = false;  ///< Other than 0.
    bool has_shapes = false;    ///< Walls or shaped tiles.
    bool may_get_walls = false;

    [[nodiscard]] bool is_bare() const { return tiles.x == 0 && !has_shapes; }

    static LevelOutline of(const LevelDef& def);
    static LevelOutline of(const LevelData& level);
};

/// The charts of one level. They are a cache: each is drawn when a body first needs it, and repaired after each edit.
class Atlas {
public:
    static Status check(const RouterDef& def);
    void allocate(Arena& arena, const LevelOutline& outline, const RouterDef& def);
    /// Call this once the level is loaded. It draws the chart of the smallest bodies, if those follow the tiles.
    void start(const LevelData& level);
    void level_changed(const LevelData& level, const Area& area);

    /// False if it has no memory, as when nothing can ever be in the way.
    [[nodiscard]] bool is_active() const { return capacity_.cells != 0; }
    [[nodiscard]] const GridCapacity& capacity() const { return capacity_; }
    const LevelSurvey& survey(const LevelData& level);

    /// Null if nothing in the level bears on the traveller. It is prepared, and good until the next call.
    Chart* chart_for(const LevelData& level, const Traveller& traveller);

    PathSearch search;

private:
    struct Page {
        Chart chart;
        uint64_t last_use = 0;  ///< Zero if it is blank.
    };

    Page& find_page(const LevelData& level, const Lattice& lattice, Layers layers, const TerrainWeights& terrain);

    GridCapacity capacity_;
    bool is_fine_ = false;
    Page* pages_ = nullptr;
    int32_t page_count_ = 0;
    uint64_t uses_ = 0;
    LevelSurvey survey_;
    bool is_surveyed_ = false;

    // Neighbouring calls are mostly for bodies that are alike.
    Page* last_page_ = nullptr;
    Hull last_hull_;
    Layers last_layers_ = 0;
};

}  // namespace fixstep
