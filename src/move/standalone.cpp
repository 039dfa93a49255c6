// Moves, push-outs and characters among a caller's own obstacles.

#include <fixstep/move.hpp>

#include <array>

#include "move/gait.hpp"
#include "move/hit_report.hpp"

namespace fixstep {
namespace {

constexpr LevelData no_level{};
// A feature has 28 bits for an index.
constexpr size_t most_obstacles = size_t{1} << 28;

const LevelData& level_of(const Surroundings& surroundings) {
    return surroundings.level != nullptr ? surroundings.level->data() : no_level;
}

class Obstacles final : public Company {
public:
    /// `speed_scale` turns a motion into the unit of the mover's velocity. With 0, the obstacles stand still.
    Obstacles(const Surroundings& surroundings, const Probe& move, Response response, ResponseRule rule,
              int32_t speed_scale)
        : surroundings_(surroundings), move_(move), response_(response), rule_(rule), speed_scale_(speed_scale) {}

    void for_each_neighbour(const Probe& leg, Visitor& visitor) const override {
        const Area swept = area_between(leg.from, leg.from + leg.motion).grown(leg.hull.extent());
        for (size_t index = 0; index < surroundings_.obstacles.size(); ++index) {
            if ((surroundings_.obstacles[index].layer & move_.layers) == 0 || index == surroundings_.except) continue;
            const Neighbour other = neighbour(static_cast<int32_t>(index));
            if (!other.track.bounds().grown(other.hull.extent()).meets(swept)) continue;
            if (!other.one_way || is_above(move_.hull + other.hull, move_.origin - other.track.start, move_.up))
                visitor.meet(other);
        }
    }

    [[nodiscard]] Neighbour neighbour(int32_t index) const override {
        const Obstacle& obstacle = surroundings_.obstacles[static_cast<size_t>(index)];
        const Offset start = to_offset(obstacle.position);
        const Offset motion = speed_scale_ == 0 ? Offset{} : to_offset(obstacle.motion);
        return {.index = index,
                .hull = to_hull(obstacle.shape),
                .track = {start, start + motion},
                .velocity = to_offset(to_vec2({motion.x * speed_scale_, motion.y * speed_scale_})),
                .pushes = !motion.is_zero(),
                .one_way = obstacle.one_way};
    }

    [[nodiscard]] Target target(int32_t index) const override {
        const Obstacle& obstacle = surroundings_.obstacles[static_cast<size_t>(index)];
        return {TargetKind::body, obstacle.layer, static_cast<uint32_t>(index), 0, obstacle.user};
    }

    [[nodiscard]] Response response_to(Feature feature) const override {
        return rule_ ? rule_.respond_to(target_of(level_of(surroundings_), *this, feature)) : response_;
    }

    [[nodiscard]] bool may_push() const override { return !surroundings_.obstacles.empty(); }
    [[nodiscard]] bool may_cross() const { return rule_ || response_ == Response::cross; }

private:
    const Surroundings& surroundings_;
    Probe move_;
    Response response_;
    ResponseRule rule_;
    int32_t speed_scale_;
};

Status check_mover(const Shape& shape, Vec2 position, const Surroundings& surroundings) {
    if (const Status status = check_shape(shape); !status) return status;
    if (const Status status = check_position(position); !status) return status;
    if (surroundings.obstacles.size() > most_obstacles) return {Error::out_of_range, "there are over 2^28 obstacles"};
    for (const Obstacle& obstacle : surroundings.obstacles) {
        const auto index = &obstacle - surroundings.obstacles.data();
        if (const Status status = check_shape(obstacle.shape); !status)
            return {status.error(), "obstacle {} has a shape that is degenerate, negative or too large", index};
        if (!check_position(obstacle.position) || !check_position(obstacle.position + obstacle.motion))
            return {Error::out_of_range, "obstacle {} begins or ends outside ±32000", index};
    }
    return {};
}

// The first obstacle that has come to overlap the hull.
Target find_crusher(const Scenery& scenery, Offset start, Offset end) {
    int32_t first = INT32_MAX;
    scenery.for_each_solid_near(end, [&](Feature feature, const Piece& piece) {
        if (feature.kind() == TargetKind::body && covers(piece, scenery.hull(), end) &&
            !covers(scenery.piece(feature, 0), scenery.hull(), start))
            first = std::min(first, feature.index());
    });
    return first == INT32_MAX ? Target{} : scenery.company().target(first);
}

Moved conclude(const Scenery& scenery, Offset start, const SlideResult& result, std::span<const Touch> touches,
               bool may_cross, std::span<Hit> hits) {
    Moved moved = report_move(scenery, start, result, touches, may_cross, hits);
    if (result.was_pushed) moved.crushed_by = find_crusher(scenery, start, result.end);
    return moved;
}

}  // namespace

Result<Moved> try_move(const Collider& collider, Vec2 to, const Surroundings& surroundings, std::span<Hit> hits,
                       ResponseRule rule) {
    for (const Status& status : {check_mover(collider.shape, collider.position, surroundings), check_position(to),
                                 check_response(collider.response), check_restitution(collider.restitution)}) {
        if (!status) return status;
    }
    const Probe probe = to_probe({collider.shape, collider.position, to}, {collider.collides_with, surroundings.up});
    const Obstacles company(surroundings, probe, collider.response, rule, 1);
    std::array<Touch, most_touches> touches;
    const SlideResult result =
        slide(level_of(surroundings), &company,
              {probe, to_offset(collider.velocity), collider.response, collider.restitution.raw()}, touches);
    return conclude({level_of(surroundings), company, probe}, probe.from, result, touches, company.may_cross(), hits);
}

Result<Moved> move(Collider& collider, Vec2 to, const Surroundings& surroundings, std::span<Hit> hits,
                   ResponseRule rule) {
    const Result<Moved> moved = try_move(collider, to, surroundings, hits, rule);
    if (moved.ok()) {
        collider.position = moved->position;
        collider.velocity = moved->velocity;
    }
    return moved;
}

Result<bool> push_out(Collider& collider, const Surroundings& surroundings, std::optional<Fixed> reach,
                      ResponseRule rule) {
    if (const Status status = check_mover(collider.shape, collider.position, surroundings); !status) return status;
    const Probe probe = to_probe({collider.shape, collider.position, collider.position}, {collider.collides_with, {}});
    const Result<int64_t> distance = push_out_reach(probe.hull, reach);
    if (!distance.ok()) return distance.status();
    const Obstacles company(surroundings, probe, collider.response, rule, 0);
    const std::optional<Offset> place =
        find_clear_place({level_of(surroundings), company, probe}, probe.from, distance);
    if (place) collider.position = to_vec2(*place);
    return place.has_value();
}

Result<Moved> step(Character& character, const Surroundings& surroundings, Fixed gravity, int32_t tick_rate,
                   std::span<Hit> hits, ResponseRule rule) {
    for (const Status& status : {check_mover(character.shape, character.position, surroundings),
                                 check_character(character.def), check_fall_speed(character.max_fall_speed)}) {
        if (!status) return status;
    }
    if (tick_rate < 1 || tick_rate > 1000)
        return Status(Error::out_of_range, "tick_rate is {}, and must be 1 to 1000", tick_rate);
    const Offset up = nearest_axis(surroundings.up);
    if (up.is_zero() && !character.def.top_down)
        return Status(Error::invalid_argument, "up is zero, which only a top-down character can do without");
    if (character.frozen) return Moved{character.position, character.velocity};

    CharacterState& state = character.state;
    const Offset pull = character.def.top_down ? Offset{} : Offset{-up.x * gravity.raw(), -up.y * gravity.raw()};
    Offset velocity = fall(to_offset(character.velocity), pull, character.gravity_scale.raw(),
                           character.max_fall_speed.raw(), tick_rate);
    const bool rides = state.ground.kind == TargetKind::body && state.ground.index < surroundings.obstacles.size();
    const Offset ground_motion = rides ? to_offset(surroundings.obstacles[state.ground.index].motion) : Offset{};
    const Offset start = to_offset(character.position);
    const Hull hull = to_hull(character.shape);
    const Offset axis = up.is_zero() ? Offset{0, -1} : up;
    const Offset motion = Gait::begin(character.def.top_down, axis, state, velocity, ground_motion, character.dropping,
                                      Divisor(tick_rate));

    const Gait gait(character.def, hull, axis, state);
    const Probe probe{hull, start, motion, character.collides_with, character.dropping ? Offset{} : up, start};
    const Obstacles company(surroundings, probe, Response::slide, rule, tick_rate);
    std::array<Touch, most_touches> touches;
    SlideResult result =
        slide(level_of(surroundings), &company,
              {.probe = probe, .velocity = velocity + to_offset(state.carried), .footing = gait.footing()}, touches);
    const Scenery scenery(level_of(surroundings), company, probe);
    gait.finish(scenery, {start, motion, velocity}, std::span(touches).first(static_cast<size_t>(result.touch_count)),
                state, result.end, result.velocity);

    character.position = to_vec2(result.end);
    character.velocity = to_vec2(result.velocity);
    character.dropping = false;
    return conclude(scenery, start, result, touches, company.may_cross(), hits);
}

}  // namespace fixstep
