#pragma once

#include <cstdint>

#include <fixstep/collide/level.hpp>

#include "collide/contact.hpp"
#include "collide/level_edits.hpp"
#include "collide/tile_grid.hpp"
#include "collide/wall_set.hpp"

namespace fixstep {

/// One of the four endless boxes round an area: 0 to 3.
constexpr Piece piece_outside(const Area& area, int32_t side) {
    constexpr int64_t far = int64_t{1} << 34;
    Piece piece{{-far, -far}, {far, far}};
    if (side == 0) piece.end.x = area.low.x;
    if (side == 1) piece.start.x = area.high.x;
    if (side == 2) piece.end.y = area.low.y;
    if (side == 3) piece.start.y = area.high.y;
    return piece;
}

/// Says which of the things that a probe runs into stop it.
class CastFilter {
public:
    [[nodiscard]] virtual bool is_stopped_by(Feature feature) const = 0;

protected:
    ~CastFilter() = default;
};

/// What a `Level` holds, with its queries in raw units and unchecked.
struct LevelData {
    TileGrid tiles;
    WallSet walls;
    LevelEdits edits;
    uint64_t hash = 0;  ///< Of the level as it was loaded.

    [[nodiscard]] bool empty() const { return tiles.empty() && walls.tree.empty(); }

    /// Those of the kinds of tile, the edge and the walls that stand.
    [[nodiscard]] Layers layers() const;

    /// Offers everything in a probe's way.
    void cast(const Probe& probe, FirstContact& first, const CastFilter* filter = nullptr) const;
    [[nodiscard]] Contact cast(const Probe& probe) const {
        FirstContact first(probe.motion);
        cast(probe, first);
        return first.result();
    }

    /// Whether a hull overlaps anything on `layers`, one-way surfaces aside.
    [[nodiscard]] bool overlaps(const Hull& hull, Offset position, Layers layers) const;

    /// The tests of one piece, which for the inside of a polygon take its edges.
    [[nodiscard]] std::optional<Impact> impact_on(Feature feature, const Piece& piece, const Probe& probe) const;
    [[nodiscard]] Separation separation_from(Feature feature, const Piece& piece, const Hull& hull,
                                             Offset position) const;

    /// Whether a hull overlaps a piece, or a point lies in it or on it. Nothing overlaps a one-way surface.
    [[nodiscard]] bool is_covered(Feature feature, const Piece& piece, const Hull& hull, Offset position) const;

    /// The piece of a tile, a wall or the edge.
    [[nodiscard]] Piece piece(Feature feature) const;
    [[nodiscard]] Target target(Feature feature) const;

    /// Calls `visit(feature, piece)` for the pieces on `layers` whose bounds meet an area, in no fixed order.
    template <class Visitor>
    void for_each_piece(const Area& area, Layers layers, const Visitor& visit) const {
        tiles.for_each_within(area.grown({1, 1}), layers,
                              [&](int32_t column, int32_t row) { for_each_tile_piece(column, row, visit); });
        walls.search(
            area, [](const Area& /*bounds*/) { return true; },
            [&](int32_t slot) { visit_wall_piece(slot, layers, visit); });
        for_each_edge_piece(area.grown({1, 1}), layers, visit);
    }

    /// The same for the pieces that a probe may meet no later than `latest`, which the visitor may lower.
    template <class Visitor>
    void for_each_piece_along(const Probe& probe, const int64_t& latest, const Visitor& visit) const {
        const Area swept = probe.bounds();
        // A ray hits what it touches; any other hull only what it gets inside.
        const bool is_ray = probe.hull.is_point();
        const Area points =
            is_ray ? Area{swept.low - Offset{1, 1}, swept.high} : Area{swept.low, swept.high - Offset{1, 1}};
        tiles.for_each_along(probe, points, latest,
                             [&](int32_t column, int32_t row) { for_each_tile_piece(column, row, visit); });
        walls.search(
            swept, [&](const Area& bounds) { return lies_along(bounds, probe, latest); },
            [&](int32_t slot) { visit_wall_piece(slot, probe.layers, visit); });
        for_each_edge_piece(is_ray ? swept.grown({1, 1}) : swept, probe.layers, visit);
    }

    /// The same for all the pieces of the tile or wall that has this one, in order.
    template <class Visitor>
    void for_each_piece_of(Feature feature, const Visitor& visit) const {
        if (feature.kind() == TargetKind::tile)
            return for_each_tile_piece(feature.index() % tiles.x.count, feature.index() / tiles.x.count, visit);
        if (feature.kind() != TargetKind::wall) return visit(feature, piece(feature));
        int32_t slot = feature.index();
        do {
            visit_wall_piece(slot, all_layers, visit);
            slot = walls.pieces[slot].next;
        } while (slot != 0);
    }

    /// Whether a probe may pass through an area by the time `latest`.
    static bool lies_along(const Area& area, const Probe& probe, int64_t latest);

private:
    void cast_anywhere(const Probe& probe, FirstContact& first, const CastFilter* filter) const;

    template <class Visitor>
    void for_each_tile_piece(int32_t column, int32_t row, const Visitor& visit) const {
        const int32_t cell = tiles.index_of(column, row);
        const Area area = tiles.cell_area(column, row);
        if (tiles.odd_count == 0) return visit(Feature(TargetKind::tile, cell), Piece{area.low, area.high});
        const TileTraits& kind = tiles.traits(cell);
        if (kind.form != TileForm::shaped) {
            visit(Feature(TargetKind::tile, cell),
                  Piece{area.low, area.high, 0, PieceForm::box, kind.form == TileForm::one_way});
        }
        for (int32_t slot = kind.first_piece; slot < kind.first_piece + kind.piece_count; ++slot) {
            const StoredPiece& part = walls.pieces[slot];
            if (part.form() != PieceForm::none)
                visit(Feature(TargetKind::tile, cell, slot), part.piece().shifted(area.low));
        }
    }

    template <class Visitor>
    void visit_wall_piece(int32_t slot, Layers layers, const Visitor& visit) const {
        const StoredPiece& stored = walls.pieces[slot];
        if ((stored.layer() & layers) != 0 && stored.form() != PieceForm::none) {
            visit(Feature(TargetKind::wall, stored.wall, slot), stored.piece());
        }
    }

    template <class Visitor>
    void for_each_edge_piece(const Area& area, Layers layers, const Visitor& visit) const {
        if ((tiles.edge_layer & layers) == 0 || tiles.area().contains(area)) return;
        for (int32_t side = 0; side < 4; ++side)
            visit(Feature(TargetKind::edge, side), piece_outside(tiles.area(), side));
    }
};

/// Checks the arguments of a public sweep, whose shape may be a point.
Status check_sweep(const Sweep& sweep);

constexpr Probe to_probe(const Sweep& sweep, const Filter& filter) {
    const Offset from = to_offset(sweep.from);
    return {to_hull(sweep.shape), from, to_offset(sweep.to) - from, filter.layers, nearest_axis(filter.up), from};
}

/// The public form of an impact that leaves the hull at `position`.
Hit describe_hit(const Impact& impact, const Piece& piece, const Hull& hull, Offset position, const Target& target);
constexpr Hit no_hit(Vec2 end) { return {.time = Time::from_raw(whole_time), .position = end}; }

/// The first hit in a level, or in anything else that has its `cast`, `piece` and `target`.
template <class Scene>
Hit first_hit(const Scene& scene, const Probe& probe) {
    const Contact contact = scene.cast(probe);
    if (!contact) return no_hit(to_vec2(probe.from + probe.motion));
    const Offset part = approach(contact.impact, probe.motion, [&](Offset motion) {
        // Nothing before a flat side was touched, so a ray that ends on one needs no second look.
        if (probe.hull.is_point() && contact.impact.normal.is_axial()) return true;
        Probe shorter = probe;
        shorter.motion = motion;
        return !scene.cast(shorter);
    });
    return describe_hit(contact.impact, scene.piece(contact.feature), probe.hull, probe.from + part,
                        scene.target(contact.feature));
}

}  // namespace fixstep
