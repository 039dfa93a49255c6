#include <algorithm>

#include "collide/found_targets.hpp"
#include "collide/level_data.hpp"
#include "collide/tile_ray.hpp"

namespace fixstep {
namespace {

// Where a polygon's stored edges are measured from: a tile's corner, or zero for a wall.
Offset placement(const WallSet& walls, Feature feature, const Piece& piece) {
    return piece.start - to_offset(walls.pieces[feature.piece].start);
}

Area area_of(const Hull& hull, Offset position) { return piece_of(hull, position).bounds(); }

}  // namespace

Layers LevelData::layers() const {
    uint32_t found = tiles.edge_layer;
    for (int32_t kind = 0; !tiles.empty() && kind < tiles.kind_count; ++kind) found |= tiles.kinds[kind].layer;
    for (size_t layer = 0; layer < walls.layer_counts.size(); ++layer)
        found |= (walls.layer_counts[layer] > 0 ? 1U : 0U) << layer;
    return static_cast<Layers>(found);
}

bool LevelData::lies_along(const Area& area, const Probe& probe, int64_t latest) {
    const Offset margin = probe.hull.extent() + Offset{contact_tolerance, contact_tolerance};
    const Area grown = Area{area.low - probe.from, area.high - probe.from}.grown(margin);
    const Offset size = grown.high - grown.low;
    const Int128 aside = cross(probe.motion, grown.low + grown.high);
    const Int128 width = product(size_of(probe.motion.x), size.y) + product(size_of(probe.motion.y), size.x);
    return aside <= width && -aside <= width && grown.meets(area_between({}, travel(probe.motion, latest)));
}

std::optional<Impact> LevelData::impact_on(Feature feature, const Piece& piece, const Probe& probe) const {
    if (piece.form != PieceForm::inside) return impact(piece, probe);
    if (piece.one_way) return {};
    return impact_from_inside(separation_from(feature, piece, probe.hull, probe.from), probe);
}

Separation LevelData::separation_from(Feature feature, const Piece& piece, const Hull& hull, Offset position) const {
    if (piece.form != PieceForm::inside) return separation(piece, hull, position);
    return walls.inside(feature.piece, hull, position - placement(walls, feature, piece));
}

bool LevelData::is_covered(Feature feature, const Piece& piece, const Hull& hull, Offset position) const {
    if (piece.one_way) return false;
    if (piece.form == PieceForm::inside) return separation_from(feature, piece, hull, position).overlapping;
    return covers(piece, hull, position);
}

// Most casts are short steps among solid tiles, and take this shorter way to the same result.
void LevelData::cast(const Probe& probe, FirstContact& first, const CastFilter* filter) const {
    const Area swept = probe.bounds();
    const std::optional<CellBlock> block = tiles.block_under(swept);
    if (!block || !walls.tree.empty() || probe.hull.is_point() ||
        (tiles.odd_count > 0 && block->find(tiles.odd_layers, probe.layers) != 0))
        return cast_anywhere(probe, first, filter);
    for (uint32_t found = block->find(tiles.cell_layers, probe.layers); found != 0; found &= found - 1) {
        const int32_t column = block->column + (std::countr_zero(found) & 1);
        const int32_t row = block->row + (std::countr_zero(found) >> 1);
        const Area cell = tiles.cell_area(column, row);
        const Area core = Area{cell.low - probe.from, cell.high - probe.from}.grown(probe.hull.half);
        const Feature feature(TargetKind::tile, tiles.index_of(column, row));
        const std::optional<Impact> hit = impact(RoundedBox{core, probe.hull.radius}, probe.motion);
        if (hit && (filter == nullptr || filter->is_stopped_by(feature))) first.offer(hit, feature);
    }
}

[[gnu::noinline]] void LevelData::cast_anywhere(const Probe& probe, FirstContact& first,
                                                const CastFilter* filter) const {
    const auto offer = [&](Feature feature, const Piece& piece) {
        const std::optional<Impact> hit = impact_on(feature, piece, probe);
        if (hit && (filter == nullptr || filter->is_stopped_by(feature))) first.offer(hit, feature);
    };
    const std::optional<Contact> tile = probe.hull.is_point() && filter == nullptr
                                            ? step_through_tiles(tiles, probe.from, probe.motion, probe.layers)
                                            : std::nullopt;
    if (!tile) return for_each_piece_along(probe, first.earliest(), offer);
    if (*tile) first.offer(tile->impact, tile->feature);
    walls.tree.search([&](const Area& bounds) { return lies_along(bounds, probe, first.earliest()); },
                      [&](int32_t slot) { visit_wall_piece(slot, probe.layers, offer); });
}

bool LevelData::overlaps(const Hull& hull, Offset position, Layers layers) const {
    bool found = false;
    for_each_piece(area_of(hull, position), layers, [&](Feature feature, const Piece& piece) {
        found = found || is_covered(feature, piece, hull, position);
    });
    return found;
}

void find_overlaps(const LevelData& level, const Hull& hull, Offset position, Layers layers, FoundTargets& found) {
    level.for_each_piece(area_of(hull, position), layers, [&](Feature feature, const Piece& piece) {
        if (!level.is_covered(feature, piece, hull, position)) return;
        // A thing of several pieces is counted for the first of them that is covered.
        bool is_first = true;
        level.for_each_piece_of(feature, [&](Feature other, const Piece& its_piece) {
            is_first = is_first && !(other < feature && level.is_covered(other, its_piece, hull, position));
        });
        if (is_first) found.add(level.target(feature));
    });
}

Piece LevelData::piece(Feature feature) const {
    if (feature.kind() == TargetKind::edge) return piece_outside(tiles.area(), feature.index());
    if (feature.kind() == TargetKind::wall) return walls.pieces[feature.piece].piece();
    const Area cell = tiles.cell_area(feature.index());
    if (feature.piece >= 0) return walls.pieces[feature.piece].piece().shifted(cell.low);
    return {cell.low, cell.high, 0, PieceForm::box,
            tiles.odd_count > 0 && tiles.traits(feature.index()).form == TileForm::one_way};
}

Target LevelData::target(Feature feature) const {
    Target target{.kind = feature.kind(), .index = static_cast<uint32_t>(feature.index())};
    if (target.kind == TargetKind::tile) {
        target.layer = tiles.traits(feature.index()).layer;
        target.user = tiles.traits(feature.index()).user;
    } else if (target.kind == TargetKind::wall) {
        const StoredPiece& wall = walls.pieces[feature.index()];
        target = {target.kind, wall.layer(), target.index, wall.generation, wall.user};
    } else if (target.kind == TargetKind::edge) {
        target.layer = tiles.edge_layer;
    }
    return target;
}

[[gnu::noinline]] Result<Hit> Level::cast(const Sweep& sweep, const Filter& filter) const {
    if (const Status status = check_sweep(sweep); !status) return status;
    return first_hit(*data_, to_probe(sweep, filter));
}

// A ray is over so soon that calls within it would add a quarter to its time.
[[gnu::flatten]] Result<Hit> Level::ray(Vec2 from, Vec2 to, const Filter& filter) const {
    const Offset start = to_offset(from);
    const Offset motion = to_offset(to) - start;
    if (data_->walls.tree.empty() && std::max(span_of(start), span_of(to_offset(to))) <= position_limit.raw()) {
        if (const std::optional<Contact> tile = step_through_tiles(data_->tiles, start, motion, filter.layers)) {
            if (!*tile) return no_hit(to);
            const Vec2 point = to_vec2(start + travel_to(tile->impact, motion));
            const Offset normal = tile->impact.normal;
            return Hit{Time::from_raw(tile->impact.time), point, point,
                       to_vec2({normal.x * Fixed::raw_one, normal.y * Fixed::raw_one}), data_->target(tile->feature)};
        }
    }
    return cast({{}, from, to}, filter);
}

Result<bool> Level::line_of_sight(Vec2 from, Vec2 to, const Filter& filter) const {
    const Sweep sweep{{}, from, to};
    if (const Status status = check_sweep(sweep); !status) return status;
    return !data_->cast(to_probe(sweep, filter));
}

Result<bool> Level::overlaps(const Shape& shape, Vec2 position, const Filter& filter) const {
    if (const Status status = check_sweep({shape, position, position}); !status) return status;
    return data_->overlaps(to_hull(shape), to_offset(position), filter.layers);
}

Result<size_t> Level::find_overlaps(const Shape& shape, Vec2 position, std::span<Target> found,
                                    const Filter& filter) const {
    if (const Status status = check_sweep({shape, position, position}); !status) return status;
    FoundTargets targets(found);
    fixstep::find_overlaps(*data_, to_hull(shape), to_offset(position), filter.layers, targets);
    return targets.finish();
}

}  // namespace fixstep
