#include "world/navigation/quarry.hpp"

#include "navigate/guide.hpp"

namespace fixstep {

Quarry::Quarry(const Engine& engine, const Order& order, const Hull& hull)
    : engine_(engine),
      order_(order),
      hull_(hull),
      // Agents keep from touching each other, so a range of nothing could never be met.
      range_(std::max<int64_t>(order.range.raw(), std::min(hull.extent().x, hull.extent().y) / 8)) {}

bool Quarry::exists() const {
    if (order_.kind == OrderKind::body) return engine_.bodies.find(order_.id<BodyId>()).ok();
    return order_.kind != OrderKind::wall || engine_.level.data().walls.is_standing(order_.id<WallId>());
}

template <class Visitor>
void Quarry::for_each_piece(const Visitor& visit) const {
    int32_t slot = order_.values[0];
    if (order_.kind == OrderKind::area) return visit(Piece{to_offset(order_.point(0)), to_offset(order_.point(1))});
    if (order_.kind == OrderKind::body) {
        return visit(piece_of(engine_.bodies.hull(slot), engine_.bodies.position.offset(slot)));
    }
    do {
        const StoredPiece& stored = engine_.level.data().walls.pieces[slot];
        if (stored.form() != PieceForm::none && stored.form() != PieceForm::inside) visit(stored.piece());
        slot = stored.next;
    } while (slot != 0);
}

Area Quarry::bounds() const {
    std::optional<Area> all;
    for_each_piece([&](const Piece& piece) { all = all ? all->joined(piece.bounds()) : piece.bounds(); });
    return *all;
}

Offset Quarry::centre() const {
    const Area area = bounds();
    return {(area.low.x + area.high.x) / 2, (area.low.y + area.high.y) / 2};
}

bool Quarry::is_within(Offset position, int64_t gap) const {
    const Hull reach{hull_.half, hull_.radius + gap + 1};
    bool found = false;
    for_each_piece([&](const Piece& piece) {
        found = found ||
                (piece.bounds().grown(reach.extent()).meets({position, position}) && covers(piece, reach, position));
    });
    return found;
}

Offset Quarry::place_facing(Offset from) const {
    Offset nearest;
    int64_t radius = 0;
    int64_t least = INT64_MAX;
    for_each_piece([&](const Piece& piece) {
        const Offset point = nearest_on(piece, from);
        if (const int64_t distance = length_of(from - point); distance < least) {
            least = distance;
            nearest = point;
            radius = piece.radius;
        }
    });
    const int64_t distance = radius + hull_.radius + usual_gap();
    const Offset way = to_offset(direction_of(from - nearest));
    const Offset place = nearest + Offset{way.x * distance / 65536 + sign_of(way.x) * hull_.half.x,
                                          way.y * distance / 65536 + sign_of(way.y) * hull_.half.y};
    constexpr int64_t limit = position_limit.raw();
    return lower(upper(place, {-limit, -limit}), {limit, limit});
}

std::array<Vec2, 9> Quarry::places(Offset from) const {
    const Area area = bounds().grown(hull_.extent());
    const Offset middle = centre();
    std::array<Vec2, 9> all{to_vec2(place_facing(from))};
    for (size_t side = 0; side < unit_steps.size(); ++side) {
        const Cell step = unit_steps[side];
        all[side + 1] = to_vec2(place_facing({step.x == 0 ? middle.x : (step.x < 0 ? area.low.x : area.high.x),
                                              step.y == 0 ? middle.y : (step.y < 0 ? area.low.y : area.high.y)}));
    }
    return all;
}

}  // namespace fixstep
