#include "world/steering/senses.hpp"

#include <algorithm>
#include <tuple>

namespace fixstep {
namespace {

/// Visits, once each and in no fixed order, at least the other bodies on `layers` that come within `reach` of a centre.
template <class Visitor>
void for_each_body_near(const Engine& engine, int32_t slot, Fixed reach, Layers layers, const Visitor& visit) {
    const BodyGrid& grid = engine.grid;
    const Offset centre = engine.bodies.position.offset(slot);
    const auto offer = [&](int32_t rank) {
        if (grid.slot[rank] != slot && (grid.filter[rank] & layers) != 0) visit(grid.slot[rank]);
    };
    const int64_t wider = reach.raw() + grid.margin;
    grid.for_each_run_along(centre, {}, {wider, wider}, [&](int32_t rank, int32_t stop) {
        for (; rank < stop; ++rank) {
            if (grid.size[rank] <= grid.margin) offer(rank);
        }
    });
    const Area area = Area{centre, centre}.grown({wider, wider});
    grid.search_tree([&](const Area& bounds) { return bounds.meets(area); }, offer);
}

Observed circle_round(const Piece& piece) {
    const Vec2 start = to_vec2(piece.start);
    const Vec2 end = to_vec2(piece.end);
    const Vec2 centre = lerp(start, end, 0.5_fx);
    return {.position = centre, .radius = distance(centre, end) + Fixed::from_raw(saturated(piece.radius))};
}

Observed circle_round(const Bodies& bodies, int32_t slot) {
    Observed body = observe(bodies, slot);
    body.radius = length(bodies.half_size[slot]) + Fixed::from_raw(bodies.radius[slot]);
    return body;
}

}  // namespace

std::span<const Observed> nearest_bodies(const Engine& engine, int32_t slot, Fixed reach, Layers layers,
                                         NearestBodies& found) {
    const Bodies& bodies = engine.bodies;
    using Key = std::pair<Fixed, int32_t>;
    std::array<Key, std::tuple_size_v<NearestBodies> + 1> keys;
    size_t count = 0;
    for_each_body_near(engine, slot, reach, layers, [&](int32_t other) {
        const Key key = {distance(bodies.position[slot], bodies.position[other]) - radius_of(bodies, other), other};
        if (key.first > reach) return;
        size_t place = count;
        for (; place > 0 && key < keys[place - 1]; --place) keys[place] = keys[place - 1];
        keys[place] = key;
        count = std::min(count + 1, found.size());
    });
    for (size_t index = 0; index < count; ++index) found[index] = circle_round(bodies, keys[index].second);
    return {found.data(), count};
}

std::optional<Observed> nearest_cover(const Engine& engine, int32_t slot, const Mover& mover,
                                      const behaviour::Hide& hide) {
    const Bodies& bodies = engine.bodies;
    const LevelData& level = engine.level.data();
    const Observed threat = observe(bodies, hide.threat);
    const auto layers = static_cast<Layers>(hide.layers);
    std::optional<Observed> best;
    std::tuple<Fixed, Fixed, Fixed, Fixed> best_key;
    const auto consider = [&](const Observed& cover) {
        const Vec2 spot = hiding_spot(mover, threat, cover, hide.margin);
        const std::tuple key = {distance(mover.position, spot), cover.position.x, cover.position.y, cover.radius};
        if (std::get<0>(key) > hide.range || (best && key >= best_key) || !check_position(spot)) return;
        if (level.overlaps(bodies.hull(slot), to_offset(spot), bodies.collides_with(slot))) return;
        best = cover;
        best_key = key;
    };

    const Offset centre = to_offset(mover.position);
    const Area area = Area{centre, centre}.grown({hide.range.raw(), hide.range.raw()});
    level.for_each_piece(area, layers, [&](Feature feature, const Piece& piece) {
        const bool is_solid = feature.kind() != TargetKind::edge && piece.form != PieceForm::edge && !piece.one_way;
        if (is_solid && piece.bounds().meets(area)) consider(circle_round(piece));
    });
    for_each_body_near(engine, slot, hide.range, layers, [&](int32_t other) {
        const bool can_cover = bodies.velocity[other] == Vec2{} && radius_of(bodies, other) > mover.radius;
        if (can_cover && bodies.id(other) != hide.threat) consider(circle_round(bodies, other));
    });
    return best;
}

LevelFeeler::LevelFeeler(const Engine& engine, int32_t slot, Fixed margin)
    : level_(engine.level.data()), hull_(engine.bodies.hull(slot)), layers_(engine.bodies.collides_with(slot)) {
    const int64_t own_radius = hull_.radius;
    for (const int halvings : {0, 1, 2}) {
        hull_.radius = own_radius + (min(margin, largest_extent).raw() >> halvings);
        if (!level_.overlaps(hull_, engine.bodies.position.offset(slot), layers_)) return;
    }
    hull_.radius = own_radius;
}

Fixed LevelFeeler::clear_share(Vec2 from, Vec2 to) const {
    const Offset start = to_offset(from);
    const Vec2 corner = {position_limit, position_limit};
    const Contact contact =
        level_.cast({hull_, start, to_offset(clamp(to, -corner, corner)) - start, layers_, {}, start});
    return contact ? min(Fixed::from_raw(static_cast<int32_t>(contact.impact.time >> 16)), 1_fx - Fixed::epsilon())
                   : 1_fx;
}

}  // namespace fixstep
