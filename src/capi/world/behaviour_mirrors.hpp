#pragma once

// Every kind of behaviour reads its own fields of the one C struct.

#include "capi/mirrors.hpp"

namespace fixstep::capi {

FXS_TWIN(fxs_place, behaviour::Place, point, body);

template <class Kind>
struct KindMirror;

#define FXS_KIND_NUMBER(Kind, constant) static_assert(Behaviour(behaviour::Kind{}).index() == (constant))
#define FXS_KIND(Kind, constant, ...)                                          \
    template <>                                                                \
    struct KindMirror<behaviour::Kind> {                                       \
        FXS_FIELDS(fxs_behaviour, behaviour::Kind, (__VA_ARGS__), __VA_ARGS__) \
    };                                                                         \
    FXS_KIND_NUMBER(Kind, constant)

FXS_KIND(Seek, FXS_BEHAVIOUR_SEEK, target);
FXS_KIND(Flee, FXS_BEHAVIOUR_FLEE, threat, range);
FXS_KIND(Arrive, FXS_BEHAVIOUR_ARRIVE, target, ease);
FXS_KIND(Pursue, FXS_BEHAVIOUR_PURSUE, target, horizon);
FXS_KIND(Evade, FXS_BEHAVIOUR_EVADE, threat, range, horizon);
FXS_KIND(OffsetPursuit, FXS_BEHAVIOUR_OFFSET_PURSUIT, leader, offset);
FXS_KIND(Interpose, FXS_BEHAVIOUR_INTERPOSE, first, second, share);
FXS_KIND(Hide, FXS_BEHAVIOUR_HIDE, threat, range, margin, layers);
FXS_KIND(Wander, FXS_BEHAVIOUR_WANDER, turn_rate, period);
FXS_KIND(MatchVelocity, FXS_BEHAVIOUR_MATCH_VELOCITY, velocity, target);
FXS_KIND(Flock, FXS_BEHAVIOUR_FLOCK, range, weights, layers);
FXS_KIND(FollowPath, FXS_BEHAVIOUR_FOLLOW_PATH, path, mode, look_ahead);
FXS_KIND(FollowFlow, FXS_BEHAVIOUR_FOLLOW_FLOW, vectors, columns, origin, cell_size);
FXS_KIND(JoinFormation, FXS_BEHAVIOUR_JOIN_FORMATION, leader, slot, trail);
FXS_KIND(Force, FXS_BEHAVIOUR_FORCE, acceleration);
FXS_KIND(StayOnPath, FXS_BEHAVIOUR_STAY_ON_PATH, path, mode, half_width, horizon);
FXS_KIND(AvoidWalls, FXS_BEHAVIOUR_AVOID_WALLS, horizon, margin);
FXS_KIND(AvoidCollisions, FXS_BEHAVIOUR_AVOID_COLLISIONS, horizon, margin, layers);
FXS_KIND_NUMBER(GiveWay, FXS_BEHAVIOUR_GIVE_WAY);
FXS_KIND(LeadFormation, FXS_BEHAVIOUR_LEAD_FORMATION, shape, spacing, slots, slack, slowest);
FXS_KIND(Align, FXS_BEHAVIOUR_ALIGN, heading, turn_rate, target, ease);
FXS_KIND(Face, FXS_BEHAVIOUR_FACE, target);
FXS_KIND_NUMBER(LookWhereGoing, FXS_BEHAVIOUR_LOOK_WHERE_GOING);
FXS_KIND(Tank, FXS_BEHAVIOUR_TANK, tolerance);
FXS_KIND(Car, FXS_BEHAVIOUR_CAR, turning_radius);
FXS_KIND(Jump, FXS_BEHAVIOUR_JUMP, target, speed, arc, height);
FXS_KIND(Shoot, FXS_BEHAVIOUR_SHOOT, target, speed);
static_assert(std::variant_size_v<Behaviour> == FXS_BEHAVIOUR_SHOOT + 1);

template <>
struct Mirror<Behaviour> {
    using C = fxs_behaviour;

    /// Makes it the default of that kind, if there is such a kind.
    static bool choose(fxs_behaviour_kind kind, Behaviour& cpp) {
        return [&]<size_t... Index>(std::index_sequence<Index...>) {
            return ((kind == fxs_behaviour_kind{Index} && (cpp.emplace<Index>(), true)) || ...);
        }(std::make_index_sequence<std::variant_size_v<Behaviour>>());
    }

    static fxs_status read(const char* name, const C& c, Behaviour& cpp, Scratch& scratch) {
        if (!choose(c.kind, cpp)) return refuse("kind", "is {}, which is unknown", c.kind);
        return fields_from_c(name, c, cpp, scratch);
    }

    static void write(const Behaviour& cpp, C& c) {
        c = {.kind = static_cast<fxs_behaviour_kind>(cpp.index())};
        fields_to_c(cpp, c);
    }

    /// A kind that names a body, where others take any place, gets the place's body.
    static void all_fields(auto& c, auto& cpp, const auto& visit) {
        const auto visit_field = [&]<class Field>(const char* name, auto& c_field, Field& field) {
            if constexpr (AnyId<Field> && requires { c_field.body; }) {
                return visit(name, c_field.body, field);
            } else {
                return visit(name, c_field, field);
            }
        };
        std::visit(
            [&]<class Kind>(Kind& kind) {
                if constexpr (!std::is_empty_v<Kind>)
                    KindMirror<std::remove_const_t<Kind>>::all_fields(c, kind, visit_field);
            },
            cpp);
    }
};

}  // namespace fixstep::capi
