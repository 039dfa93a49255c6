// From a body's behaviours to its desired velocity.

#include "world/steering/senses.hpp"
#include "world/steering/stages.hpp"

namespace fixstep {
namespace {

using namespace behaviour;

/// Runs the behaviours of one body. It writes only to that body's entries.
class Pilot {
public:
    Pilot(const Engine& engine, int32_t slot)
        : engine_(engine), pool_(engine.steering.behaviours), slot_(slot), mover_(mover_of(engine, slot)) {}

    Vec2 desired() {
        const Navigation& navigation = engine_.navigation;
        if (navigation.travelling.has(slot_)) blend_.add(engine_.steering.desired[slot_]);
        for_each_entry([&](const auto& kind) {
            if constexpr (requires { ask(kind); })
                blend_.add(ask(kind), pool_[index_].weight, pool_[index_].priority());
        });
        const bool stops =
            pool_.goes.has(slot_) || navigation.holding.has(slot_) || engine_.steering.braking.has(slot_);
        Vec2 velocity = blend_.velocity(mover_).value_or(stops ? Vec2{} : match_velocity(mover_, mover_.velocity));
        for_each_entry([&](const auto& kind) {
            if constexpr (requires { adjust(velocity, kind); }) velocity = adjust(velocity, kind);
        });
        return velocity;
    }

private:
    template <class Visitor>
    void for_each_entry(const Visitor& visit) {
        for (index_ = pool_.first_of(slot_); index_ != no_entry; index_ = pool_[index_].next)
            pool_[index_].visit(visit);
    }

    [[nodiscard]] Observed see(const auto& what) const { return observe(engine_.bodies, what); }
    [[nodiscard]] std::span<const Vec2> points(PointsId id) const { return engine_.steering.points[id]; }

    using Wish = std::optional<Vec2>;

    Wish ask(const Seek& kind) { return seek(mover_, see(kind.target).position); }
    Wish ask(const Flee& kind) { return flee(mover_, see(kind.threat).position, kind.range); }
    Wish ask(const Arrive& kind) { return arrive(mover_, see(kind.target).position, kind.ease); }
    Wish ask(const Pursue& kind) { return pursue(mover_, see(kind.target), kind.horizon); }
    Wish ask(const Evade& kind) { return evade(mover_, see(kind.threat), kind.range, kind.horizon); }
    Wish ask(const OffsetPursuit& kind) { return offset_pursuit(mover_, see(kind.leader), kind.offset); }
    Wish ask(const Interpose& kind) { return interpose(mover_, see(kind.first), see(kind.second), kind.share); }

    Wish ask(const JoinFormation& /*kind*/) { return keep_formation(engine_, pool_[index_], mover_); }

    Wish ask(const Hide& kind) {
        const std::optional<Observed> cover = nearest_cover(engine_, slot_, mover_, kind);
        return hide(mover_, see(kind.threat), cover ? std::span(&*cover, 1) : std::span<const Observed>(), kind.margin);
    }

    Wish ask(const Wander& kind) {
        return wander(mover_, kind, uint64_t{engine_.clock.seed} << 32 | static_cast<uint32_t>(slot_),
                      engine_.clock.tick);
    }

    Wish ask(const MatchVelocity& kind) {
        return match_velocity(mover_, kind.velocity + (kind.target ? see(kind.target).velocity : Vec2{}));
    }

    Wish ask(const Flock& /*kind*/) { return pool_.notes[index_] == no_opinion ? Wish() : pool_.notes[index_]; }

    Wish ask(const FollowPath& kind) {
        PathProgress progress = {pool_[index_].memo};
        const Waypoint waypoint = next_waypoint(mover_, {points(kind.path), kind.mode}, progress, kind.look_ahead);
        pool_[index_].memo = progress.leg;
        pool_.notes[index_] = waypoint.point;
        return arrive(mover_, waypoint.point, waypoint.beyond);
    }

    Wish ask(const FollowFlow& kind) {
        return follow_flow(mover_, {points(kind.vectors), kind.columns, kind.origin, kind.cell_size});
    }

    Wish ask(const behaviour::Force& kind) {
        blend_.add_force(kind.acceleration * pool_[index_].weight);
        return std::nullopt;
    }

    Vec2 adjust(Vec2 velocity, const StayOnPath& kind) {
        return stay_on_path(mover_, velocity, {points(kind.path), kind.mode}, kind.half_width, kind.horizon);
    }

    Vec2 adjust(Vec2 velocity, const AvoidWalls& kind) {
        return avoid_walls(mover_, velocity, LevelFeeler(engine_, slot_, kind.margin), kind.horizon);
    }

    Vec2 adjust(Vec2 velocity, const AvoidCollisions& kind) {
        // Far enough to see one that comes head-on as fast as this body can go.
        const Fixed reach = mover_.limits.max_speed * kind.horizon * 2 + mover_.radius + kind.margin;
        NearestBodies found;
        return avoid_collisions(mover_, velocity,
                                nearest_bodies(engine_, slot_, reach, static_cast<Layers>(kind.layers), found),
                                kind.horizon, kind.margin);
    }

    Vec2 adjust(Vec2 velocity, const LeadFormation& kind) {
        Mover paced = mover_;
        paced.limits.max_speed *= leader_pace(pool_.notes[index_].x, kind.slack, kind.slowest);
        return match_velocity(paced, velocity);
    }

    const Engine& engine_;
    const BehaviourPool& pool_;
    int32_t slot_;
    Mover mover_;
    int32_t index_ = no_entry;  ///< The entry being run.
    Blend blend_;
};

}  // namespace

void hand_over_plain_behaviours(Engine& engine, int32_t begin, int32_t end) {
    SteeringState& steering = engine.steering;
    const BehaviourPool& pool = steering.behaviours;
    const auto arriving = [&](int32_t word) { return steering.arriving.words[word]; };
    for_each_slot(begin, end, arriving, [&](int32_t slot) {
        steering.desired.set(slot, pool[pool.next_of_kind<Arrive>(pool.first_of(slot))].as<Arrive>().target.point);
    });
    const auto aligning = [&](int32_t word) { return pool.turns.words[word] & ~steering.turning.words[word]; };
    for_each_slot(begin, end, aligning, [&](int32_t slot) {
        const Angle heading = pool[pool.next_of_kind<Align>(pool.first_of(slot))].as<Align>().heading;
        steering.aim[slot] = static_cast<int32_t>(heading.raw());
    });
}

void blend_behaviours(Engine& engine, int32_t begin, int32_t end) {
    SteeringState& steering = engine.steering;
    const BehaviourPool& pool = steering.behaviours;
    const auto blending = [&](int32_t word) {
        const uint32_t has_say = pool.steers.words[word] | pool.watches.words[word];
        return has_say & steering.steered.words[word] & ~steering.arriving.words[word];
    };
    for_each_slot(begin, end, blending, [&](int32_t slot) {
        // Flocks come in thousands, and a member that does nothing else has nothing to blend.
        const int32_t first = pool.first_of(slot);
        const bool only_flocks = pool[first].is<Flock>() && pool[first].next == no_entry &&
                                 pool[first].weight >= 1_fx && pool.notes[first] != no_opinion &&
                                 !engine.navigation.travelling.has(slot);
        steering.desired.set(slot, only_flocks ? pool.notes[first] : Pilot(engine, slot).desired());
    });
}

}  // namespace fixstep
