#pragma once

#include <array>
#include <cstdint>

#include "base/slot_set.hpp"
#include "collide/box_tree.hpp"
#include "collide/piece.hpp"
#include "collide/wall_grid.hpp"

namespace fixstep {

/// A `Piece` with what it belongs to, in 32-bit words.
struct StoredPiece {
    Vec2 start;
    Vec2 end;
    Fixed radius;
    uint32_t traits = 0;  ///< The layer, then a byte each for the form and one-way.
    int32_t wall = 0;     ///< The slot of the wall's first piece, which stands for the wall.
    int32_t next = 0;     ///< The wall's next piece, or 0.
    uint32_t user = 0;
    uint32_t generation = 0;

    [[nodiscard]] constexpr Layers layer() const { return static_cast<Layers>(traits); }
    [[nodiscard]] constexpr PieceForm form() const { return static_cast<PieceForm>((traits >> 16) & 0xFF); }
    [[nodiscard]] constexpr Piece piece() const {
        return {to_offset(start), to_offset(end), radius.raw(), form(), (traits >> 24) != 0};
    }

    friend constexpr bool operator==(const StoredPiece&, const StoredPiece&) = default;
};

/// The pieces of shaped tile kinds, then of the walls that the level was loaded with, then of added walls.
struct WallSet {
    StoredPiece* pieces = nullptr;
    int32_t first_added = 0;
    int32_t capacity = 0;
    int32_t end = 0;                  ///< No slot from here on has been used.
    SlotSet standing;                 ///< The pieces of walls that exist now.
    BoxTree tree;                     ///< Of the standing pieces.
    WallGrid grid;                    ///< Of the small pieces that the level was loaded with, standing or not.
    int32_t* loaded_walls = nullptr;  ///< The slot of each wall that the level was loaded with.
    int32_t loaded_count = 0;
    std::array<int32_t, 16> layer_counts{};  ///< Of the standing pieces on each layer.

    /// Writes a wall's pieces into the first slots from `from` that are not standing, and returns the first.
    int32_t store(const WallDef& def, int32_t from);
    [[nodiscard]] bool has_room_for(const WallDef& def) const;
    [[nodiscard]] bool is_standing(WallId wall) const;

    /// Brings a stored wall into the level, or takes it out.
    void set_standing(int32_t wall, bool stands);
    void set_piece_standing(int32_t slot, bool stands);

    [[nodiscard]] Area bounds(int32_t wall) const { return pieces[wall].piece().bounds(); }

    /// Calls `visit(slot)`, in no fixed order, for the standing pieces whose bounds meet an area. Of a large area, it
    /// may leave out those whose bounds fail `accept`.
    template <class Accept, class Visitor>
    void search(const Area& area, const Accept& accept, const Visitor& visit) const {
        const bool is_small = grid.suits(area);
        if (is_small) {
            grid.for_each_meeting(area, [&](int32_t slot) {
                if (standing.has(slot)) visit(slot);
            });
        }
        tree.search([&](const Area& bounds) { return bounds.meets(area) && accept(bounds); }, visit, is_small);
    }

    [[nodiscard]] bool has_any_meeting(const Area& area) const;

    /// How a hull stands to the inside of the polygon whose first piece is `slot`: overlapping if its centre is in it.
    [[nodiscard]] Separation inside(int32_t slot, const Hull& hull, Offset position) const;
};

}  // namespace fixstep
