// Behaviours as pure functions.

#include "capi/mirrors.hpp"

namespace fixstep::capi {
namespace {

class GameFeeler final : public Feeler {
public:
    GameFeeler(fxs_feeler feeler, void* context) : feeler_(feeler), context_(context) {}

    [[nodiscard]] Fixed clear_share(Vec2 from, Vec2 to) const override {
        return clamp(Fixed::from_raw(feeler_(context_, to_c(from), to_c(to))), 0_fx, 1_fx);
    }

private:
    fxs_feeler feeler_;
    void* context_;
};

Vec2 avoid_felt_walls(const Mover& mover, Vec2 desired, fxs_feeler feeler, void* context, Fixed horizon) {
    return avoid_walls(mover, desired, GameFeeler(feeler, context), horizon);
}

Vec2 wander_by(const Mover& mover, Fixed turn_rate, Fixed period, uint64_t seed, uint32_t tick) {
    return wander(mover, {turn_rate, period}, seed, tick);
}

void advance_in_place(Mover& mover, std::optional<Vec2> desired, std::optional<Aim> aim) {
    mover = advance(mover, desired, aim);
}

struct Wish {
    std::optional<Vec2> velocity{};
    std::optional<Aim> aim{};
    Fixed weight = 1_fx;
    int32_t priority = 0;
};

}  // namespace

FXS_MIRROR(fxs_wish, Wish, velocity, aim, weight, priority);

static Result<Wish> blend_wishes(const Mover& mover, const fxs_wish* wishes, size_t count, Vec2 force) {
    if (wishes == nullptr && count != 0) return Status(Error::invalid_argument, "wishes is null");
    Blend blend;
    Scratch unused;
    for (const fxs_wish& given : std::span(wishes, count)) {
        Wish wish;
        from_c("wishes", given, wish, unused);  // Every value of every field is good.
        blend.add(wish.velocity, wish.weight, wish.priority);
        blend.add(wish.aim, wish.weight, wish.priority);
    }
    blend.add_force(force);
    return Wish{blend.velocity(mover), blend.aim()};
}

extern "C" {

fxs_mover fxs_default_mover() { return to_c(Mover{}); }
fxs_flocking fxs_default_flocking() { return to_c(Flocking{}); }
fxs_wish fxs_default_wish() { return to_c(Wish{}); }

fxs_status fxs_steer_arrive(const fxs_mover* mover, fxs_vec2 target, fxs_fixed beyond, fxs_vec2* velocity) {
    return FXS_ASK(velocity, (overload<const Mover&, Vec2, Fixed>(&arrive)), mover, target, beyond);
}
fxs_status fxs_steer_arrive_eased(const fxs_mover* mover, fxs_vec2 target, fxs_ease ease, fxs_vec2* velocity) {
    return FXS_ASK(velocity, (overload<const Mover&, Vec2, const Ease&>(&arrive)), mover, target, ease);
}
fxs_status fxs_steer_accelerate(const fxs_mover* mover, fxs_vec2 desired, fxs_vec2* velocity) {
    return FXS_ASK(velocity, &accelerate, mover, desired);
}
fxs_status fxs_steer_align(const fxs_mover* mover, fxs_aim aim, fxs_aim* turn) {
    return FXS_ASK(turn, (overload<const Mover&, Aim>(&align)), mover, aim);
}
fxs_status fxs_steer_align_eased(const fxs_mover* mover, fxs_aim aim, fxs_ease ease, fxs_aim* turn) {
    return FXS_ASK(turn, (overload<const Mover&, Aim, const Ease&>(&align)), mover, aim, ease);
}
fxs_status fxs_steer_stop_turning(const fxs_mover* mover, fxs_aim* turn) { return FXS_ASK(turn, &stop_turning, mover); }

fxs_status fxs_steer_seek(const fxs_mover* mover, fxs_vec2 point, fxs_vec2* velocity) {
    return FXS_ASK(velocity, &seek, mover, point);
}
fxs_status fxs_steer_flee(const fxs_mover* mover, fxs_vec2 point, fxs_fixed range, fxs_optional_vec2* velocity) {
    return FXS_ASK(velocity, &flee, mover, point, range);
}
fxs_status fxs_steer_pursue(const fxs_mover* mover, const fxs_observed* target, fxs_fixed horizon, fxs_vec2* velocity) {
    return FXS_ASK(velocity, &pursue, mover, target, horizon);
}
fxs_status fxs_steer_evade(const fxs_mover* mover, const fxs_observed* threat, fxs_fixed range, fxs_fixed horizon,
                           fxs_optional_vec2* velocity) {
    return FXS_ASK(velocity, &evade, mover, threat, range, horizon);
}
fxs_status fxs_steer_offset_pursuit(const fxs_mover* mover, const fxs_observed* leader, fxs_vec2 offset,
                                    fxs_vec2* velocity) {
    return FXS_ASK(velocity, &offset_pursuit, mover, leader, offset);
}
fxs_status fxs_steer_interpose(const fxs_mover* mover, const fxs_observed* first, const fxs_observed* second,
                               fxs_fixed share, fxs_vec2* velocity) {
    return FXS_ASK(velocity, &interpose, mover, first, second, share);
}
fxs_status fxs_steer_hide(const fxs_mover* mover, const fxs_observed* threat, const fxs_observed* obstacles,
                          size_t count, fxs_fixed margin, fxs_vec2* velocity) {
    return FXS_ASK(velocity, &hide, mover, threat, array(obstacles, count), margin);
}
fxs_status fxs_steer_match_velocity(const fxs_mover* mover, fxs_vec2 other, fxs_vec2* velocity) {
    return FXS_ASK(velocity, &match_velocity, mover, other);
}
fxs_status fxs_steer_wander(const fxs_mover* mover, fxs_fixed turn_rate, fxs_fixed period, uint64_t seed, uint32_t tick,
                            fxs_vec2* velocity) {
    return FXS_ASK(velocity, &wander_by, mover, turn_rate, period, seed, tick);
}
fxs_status fxs_steer_face(const fxs_mover* mover, const fxs_observed* target, fxs_optional_aim* aim) {
    return FXS_ASK(aim, &face, mover, target);
}
fxs_status fxs_steer_look_where_going(const fxs_mover* mover, fxs_optional_aim* aim) {
    return FXS_ASK(aim, &look_where_going, mover);
}
fxs_status fxs_steer_flock(const fxs_mover* mover, const fxs_observed* others, size_t count, fxs_fixed range,
                           const fxs_flocking* weights, fxs_optional_vec2* velocity) {
    return FXS_ASK(velocity, &flock, mover, array(others, count), range, or_default(weights));
}

fxs_status fxs_steer_avoid_collisions(const fxs_mover* mover, fxs_vec2 desired, const fxs_observed* others,
                                      size_t count, fxs_fixed horizon, fxs_fixed margin, fxs_vec2* velocity) {
    return FXS_ASK(velocity, &avoid_collisions, mover, desired, array(others, count), horizon, margin);
}
fxs_status fxs_steer_avoid_walls(const fxs_mover* mover, fxs_vec2 desired, fxs_feeler feeler, void* context,
                                 fxs_fixed horizon, fxs_vec2* velocity) {
    FXS_REQUIRE(feeler);
    return FXS_ASK(velocity, &avoid_felt_walls, mover, desired, feeler, context, horizon);
}

fxs_status fxs_steer_follow_path(const fxs_mover* mover, const fxs_polyline* path, fxs_path_progress* progress,
                                 fxs_fixed look_ahead, fxs_vec2* velocity) {
    return FXS_ASK(velocity, &follow_path, mover, path, progress, look_ahead);
}
fxs_status fxs_steer_stay_on_path(const fxs_mover* mover, fxs_vec2 desired, const fxs_polyline* path,
                                  fxs_fixed half_width, fxs_fixed horizon, fxs_vec2* velocity) {
    return FXS_ASK(velocity, &stay_on_path, mover, desired, path, half_width, horizon);
}
fxs_status fxs_sample_field(const fxs_vector_field* field, fxs_vec2 position, fxs_vec2* vector) {
    return FXS_ASK(vector, &sample, field, position);
}
fxs_status fxs_steer_follow_flow(const fxs_mover* mover, const fxs_vector_field* field, fxs_vec2* velocity) {
    return FXS_ASK(velocity, &follow_flow, mover, field);
}

fxs_status fxs_lay_out_slots(fxs_formation_shape shape, fxs_fixed spacing, fxs_vec2* slots, size_t count) {
    return FXS_DO(&lay_out_slots, shape, spacing, array(slots, count));
}
fxs_status fxs_assign_slots(const fxs_vec2* members, size_t member_count, fxs_vec2* slots, size_t slot_count) {
    return FXS_DO(&assign_slots, array(members, member_count), array(slots, slot_count));
}
fxs_fixed fxs_leader_pace(fxs_fixed lag, fxs_fixed slack, fxs_fixed slowest) {
    return leader_pace(twin<Fixed>(lag), twin<Fixed>(slack), twin<Fixed>(slowest)).raw();
}

fxs_status fxs_drive_tank(const fxs_mover* mover, fxs_vec2 desired, fxs_fixed tolerance, const fxs_aim* parked,
                          fxs_vehicle_state* state) {
    return FXS_ASK(state, &drive_tank, mover, desired, tolerance, parked);
}
fxs_status fxs_drive_car(const fxs_mover* mover, fxs_vec2 desired, fxs_fixed turning_radius,
                         const fxs_vec2* destination, fxs_vehicle_state* state) {
    return FXS_ASK(state, &drive_car, mover, desired, turning_radius, destination);
}

fxs_status fxs_lead_shot(fxs_vec2 from, const fxs_observed* target, fxs_fixed speed, fxs_optional_shot* shot) {
    return FXS_ASK(shot, &lead_shot, from, target, speed);
}
fxs_status fxs_jump_in(const fxs_flight* flight, int32_t ticks, fxs_optional_leap* leap) {
    return FXS_ASK(leap, &jump_in, flight, ticks);
}
fxs_status fxs_jump_at_speed(const fxs_flight* flight, fxs_fixed speed, fxs_arc arc, fxs_optional_leap* leap) {
    return FXS_ASK(leap, &jump_at_speed, flight, speed, arc);
}
fxs_status fxs_jump_over(const fxs_flight* flight, fxs_fixed height, fxs_optional_leap* leap) {
    return FXS_ASK(leap, &jump_over, flight, height);
}

fxs_status fxs_blend(const fxs_mover* mover, const fxs_wish* wishes, size_t count, fxs_vec2 force, fxs_wish* blended) {
    return FXS_ASK(blended, &blend_wishes, mover, wishes, count, force);
}
fxs_status fxs_advance(fxs_mover* mover, const fxs_vec2* desired, const fxs_aim* aim) {
    return FXS_DO(&advance_in_place, mover, desired, aim);
}

}  // extern "C"

}  // namespace fixstep::capi
