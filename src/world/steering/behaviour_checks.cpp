// Checking a new behaviour, and filling in its defaults.

#include "steer/checks.hpp"
#include "world/steering/stages.hpp"

namespace fixstep {
namespace {

using namespace behaviour;

Status check_ease(const Ease& ease) {
    return first_negative({{ease.slow_radius, "slow_radius is {}, and must not be negative"},
                           {ease.target_radius, "target_radius is {}, and must not be negative"},
                           {ease.time_to_target, "time_to_target is {}, and must not be negative"}});
}

Status check_flock(const Flock& flock) {
    if (flock.range > longest_flocking_range) {
        return Status::with_fixed(Error::out_of_range, "range is {}, and a flock's may be 1024", flock.range.raw());
    }
    const Flocking& weights = flock.weights;
    if (weights.space < least_flocking_space || weights.space > 1_fx) {
        return Status::with_fixed(Error::out_of_range, "space is {}, and must be 0.0625 to 1", weights.space.raw());
    }
    for (const auto& [value, cause] : {CheckedValue{weights.separation, "separation is {}, and must be 0 to 16"},
                                       CheckedValue{weights.cohesion, "cohesion is {}, and must be 0 to 16"},
                                       CheckedValue{weights.alignment, "alignment is {}, and must be 0 to 16"},
                                       CheckedValue{weights.cruise, "cruise is {}, and must be 0 to 16"}}) {
        if (value < 0_fx || value > heaviest_flocking_weight) {
            return Status::with_fixed(Error::out_of_range, cause, value.raw());
        }
    }
    return {};
}

class Checker {
public:
    /// One that `is_carried` has its defaults already, and may name what has gone since the last tick.
    Checker(const Engine& engine, int32_t slot, int32_t replaced, bool is_carried)
        : engine_(engine),
          pool_(engine.steering.behaviours),
          slot_(slot),
          replaced_(replaced),
          is_carried_(is_carried) {}

    Status status;

    /// Settings of one name mean the same in every kind, so they are checked by name.
    template <class Kind>
    void operator()(Kind& kind) {
        for_each_reference(kind, [&](const auto& id, bool may_be_empty) { check_reference(id, may_be_empty); });
        if (!status) return;
        if (!is_carried_) fill_in(kind, radius_of(engine_.bodies, slot_));

        if constexpr (requires { kind.range; }) at_least_zero(kind.range, "range is {}, and must not be negative");
        if constexpr (requires { kind.horizon; })
            at_least_zero(kind.horizon, "horizon is {}, and must not be negative");
        if constexpr (requires { kind.margin; }) at_least_zero(kind.margin, "margin is {}, and must not be negative");
        if constexpr (requires { kind.speed; }) at_least_zero(kind.speed, "speed is {}, and must not be negative");
        if constexpr (requires { kind.ease; }) report(check_ease(kind.ease));
        if constexpr (requires { kind.layers; }) {
            if (kind.layers > all_layers) report({Error::out_of_range, "layers is {}, and has 16 bits", kind.layers});
        }
        if constexpr (requires { kind.path; }) {
            if (!engine_.steering.points[kind.path].empty()) report(engine_.steering.points.check_path(kind.path));
            one_of(kind.mode, PathMode::back_and_forth, "mode {} is unknown");
        }
        if constexpr (is_one_of<Kind, Tank, Car>) {
            if (carries<Tank>() || carries<Car>()) report({Error::invalid_argument, "the body is a vehicle already"});
        }
        check_rest(kind);
    }

private:
    void report(const Status& found) {
        if (status) status = found;
    }

    void at_least_zero(Fixed value, const char* cause) { report(first_negative({{value, cause}})); }

    template <class Choice>
    void one_of(Choice value, Choice last, const char* cause) {
        if (value < Choice{} || value > last) report({Error::invalid_argument, cause, static_cast<int32_t>(value)});
    }

    template <class Kind>
    [[nodiscard]] bool carries() const {
        const int32_t index = pool_.next_of_kind<Kind>(pool_.first_of(slot_));
        return index != no_entry && index != replaced_;
    }

    void check_reference(BodyId body, bool may_be_empty) {
        if (!body && may_be_empty) return;
        const bool was_made = body && body.slot < static_cast<uint32_t>(engine_.bodies.end);
        if (!is_carried_ || !was_made) report(engine_.bodies.find(body).status());
        if (body == engine_.bodies.id(slot_)) report({Error::invalid_argument, "a behaviour names its own body"});
    }
    void check_reference(const Place& place, bool /*may_be_empty*/) {
        check_reference(place.body, true);
        report(check_position(place.point));
    }
    void check_reference(PointsId id, bool may_be_empty) {
        if ((id ? !is_carried_ : !may_be_empty) && engine_.steering.points[id].empty()) report(stale_points);
    }

    template <class Kind>
    void fill_in(Kind& kind, Fixed radius) const {
        const auto by_default = [](Fixed& value, Fixed usual) { value = value == 0_fx ? usual : value; };
        if constexpr (requires { kind.margin; }) by_default(kind.margin, radius / 2);
        if constexpr (is_one_of<Kind, Hide>) by_default(kind.range, radius * 40);
        if constexpr (is_one_of<Kind, Flock>) by_default(kind.range, min(radius * 8, longest_flocking_range));
        if constexpr (is_one_of<Kind, FollowPath>) by_default(kind.look_ahead, radius * 2);
        if constexpr (is_one_of<Kind, StayOnPath>) by_default(kind.half_width, radius * 4);
        if constexpr (is_one_of<Kind, Car>) by_default(kind.turning_radius, radius * 4);
        if constexpr (is_one_of<Kind, behaviour::Jump>) by_default(kind.height, radius * 2);
        if constexpr (is_one_of<Kind, Shoot>) by_default(kind.speed, mover_of(engine_, slot_).limits.max_speed);
        if constexpr (is_one_of<Kind, LeadFormation>) {
            by_default(kind.spacing, radius * 5);
            by_default(kind.slack, kind.spacing / 2);
        }
    }

    void check_rest(const auto& /*kind*/) {}
    void check_rest(const Flock& flock) { report(check_flock(flock)); }
    void check_rest(const Tank& tank) { at_least_zero(tank.tolerance, "tolerance is {}, and must not be negative"); }
    void check_rest(const Car& car) {
        at_least_zero(car.turning_radius, "turning_radius is {}, and must not be negative");
    }
    void check_rest(const FollowPath& follow) {
        at_least_zero(follow.look_ahead, "look_ahead is {}, and must not be negative");
    }
    void check_rest(const StayOnPath& stay) {
        at_least_zero(stay.half_width, "half_width is {}, and must not be negative");
    }
    void check_rest(const Wander& wander) {
        at_least_zero(wander.turn_rate, "turn_rate is {}, and must not be negative");
        at_least_zero(wander.period, "period is {}, and must not be negative");
    }
    void check_rest(const behaviour::Jump& jump) {
        at_least_zero(jump.height, "height is {}, and must not be negative");
        one_of(jump.arc, Arc::high, "arc {} is unknown");
    }
    void check_rest(const FollowFlow& flow) {
        if (flow.cell_size <= 0_fx) {
            report(Status::with_fixed(Error::invalid_argument, "cell_size is {}, and must be above 0",
                                      flow.cell_size.raw()));
        }
        if (flow.columns < 1 || engine_.steering.points[flow.vectors].size() % static_cast<size_t>(flow.columns) != 0) {
            report({Error::invalid_argument, "columns is {}, and must divide the number of vectors", flow.columns});
        }
    }
    void check_rest(const LeadFormation& lead) {
        at_least_zero(lead.spacing, "spacing is {}, and must not be negative");
        at_least_zero(lead.slack, "slack is {}, and must not be negative");
        at_least_zero(lead.slowest, "slowest is {}, and must not be negative");
        one_of(lead.shape, FormationShape::box, "shape {} is unknown");
        if (carries<LeadFormation>()) report({Error::invalid_argument, "the body leads a formation already"});
    }
    void check_rest(const JoinFormation& join) {
        if (carries<JoinFormation>()) report({Error::invalid_argument, "the body is in a formation already"});
        if (is_carried_) return;
        const int32_t formation = formation_of(engine_, join.leader);
        const bool stays = replaced_ != no_entry && pool_[replaced_].is<JoinFormation>() &&
                           pool_[replaced_].as<JoinFormation>().leader == join.leader;
        if (formation == no_entry) {
            report({Error::invalid_argument, "the leader leads no formation"});
        } else if (!stays) {
            report(check_vacancy(engine_, formation));
        }
    }

    const Engine& engine_;
    const BehaviourPool& pool_;
    int32_t slot_;
    int32_t replaced_;
    bool is_carried_;
};

}  // namespace

Result<Behaviour> prepare_behaviour(const Engine& engine, int32_t slot, const Behaviour& behaviour, int32_t replaced) {
    Behaviour prepared = behaviour;
    Checker checker(engine, slot, replaced, false);
    std::visit(checker, prepared);
    if (!checker.status) return checker.status;
    return prepared;
}

Status check_carried_behaviour(const Engine& engine, int32_t index) {
    const BehaviourEntry& entry = engine.steering.behaviours[index];
    Checker checker(engine, entry.owner, index, true);
    entry.visit([&](auto kind) { checker(kind); });
    return checker.status;
}

}  // namespace fixstep
