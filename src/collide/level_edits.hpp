#pragma once

#include <cstdint>

#include <fixstep/base/status.hpp>

#include "base/state_walker.hpp"
#include "collide/tile_grid.hpp"
#include "collide/wall_set.hpp"

namespace fixstep {

/// Hears of each change to a level, after it is made.
class LevelListener {
public:
    virtual void level_changed(const Area& area) = 0;

protected:
    ~LevelListener() = default;
};

/// How a level differs from the one that was loaded: all of it that a snapshot holds.
class LevelEdits {
public:
    void allocate(Arena& arena, int32_t max_tile_edits, const WallSet& walls);

    Status set_tile(TileGrid& tiles, int32_t cell, uint16_t kind);
    int32_t add_wall(WallSet& walls, const WallDef& def);
    void remove_wall(WallSet& walls, int32_t wall);

    void walk(StateWalker& walker);
    /// Whether lists that came from outside, after `begin_restore`, are edits of this level.
    [[nodiscard]] Status audit(const TileGrid& tiles, const WallSet& walls) const;

    /// A restore overwrites the lists. Call these before and after it, to make the tiles and walls agree with them.
    void begin_restore();
    void finish_restore(TileGrid& tiles, WallSet& walls, LevelListener& listener);

    [[nodiscard]] int32_t tile_capacity() const { return tile_capacity_; }
    /// Calls `visit(cell, loaded_kind)` in order of cell.
    template <class Visitor>
    void for_each_edited_cell(const Visitor& visit) const {
        for (int32_t index = 0; index < now_.tile_count; ++index)
            visit(now_.tiles[index].cell, static_cast<uint16_t>(now_.tiles[index].kinds >> 16));
    }

private:
    struct TileEdit {
        int32_t cell;
        uint32_t kinds;  ///< The present kind, then the loaded one, 16 bits each.

        friend constexpr auto operator<=>(TileEdit, TileEdit) = default;
    };

    struct Lists {
        TileEdit* tiles = nullptr;  ///< In order of cell.
        int32_t tile_count = 0;
        int32_t* removed = nullptr;  ///< The loaded walls that are gone, in order of slot.
        int32_t removed_count = 0;
        StoredPiece* added = nullptr;  ///< The added slots. One that is free has a `wall` of -1.
        int32_t added_count = 0;
    };

    void record_added(const WallSet& walls, int32_t wall, bool stands);

    Lists now_;
    Lists before_restore_;
    int32_t tile_capacity_ = 0;
    int32_t removed_capacity_ = 0;
    int32_t added_capacity_ = 0;
};

}  // namespace fixstep
