// The ends of behaviours.

#include "world/steering/stages.hpp"

namespace fixstep {
namespace {

using namespace behaviour;

/// Decides whether one behaviour ends now, and with which event.
class Review {
public:
    Review(Engine& engine, const BehaviourEntry& entry) : engine_(engine), entry_(entry) {}

    std::optional<EventType> ending;
    Target other;

    template <class Kind>
    void judge(const Kind& kind) {
        for_each_reference(kind, [&](const auto& id, bool /*may_be_empty*/) { look_for(id); });
        if (!ending) judge_rest(kind);
    }

private:
    void look_for(const Place& place) { look_for(place.body); }
    void look_for(PointsId id) {
        if (id && engine_.steering.points[id].empty()) ending = EventType::target_lost;
    }
    void look_for(BodyId body) {
        if (body && !engine_.bodies.find(body).ok()) lose(body);
    }
    void lose(BodyId body) {
        ending = EventType::target_lost;
        other = {.kind = TargetKind::body, .index = body.slot, .generation = body.generation};
    }

    [[nodiscard]] Vec2 position() const { return engine_.bodies.position[entry_.owner]; }

    void finish_if_resting_on(Vec2 point) {
        if (position() == point && engine_.bodies.velocity[entry_.owner] == Vec2{}) ending = EventType::finished;
    }

    void launch(const auto& solution) {
        ending = solution ? EventType::finished : EventType::blocked;
        if (!solution) return;
        engine_.bodies.velocity.set(entry_.owner, solution->velocity);
        engine_.steering.braking.remove(entry_.owner);
    }

    void judge_rest(const auto& /*kind*/) {}
    void judge_rest(const Arrive& arrive) {
        if (!arrive.target.body) finish_if_resting_on(arrive.target.point);
    }
    void judge_rest(const FollowPath& follow) {
        const std::span<const Vec2> points = engine_.steering.points[follow.path];
        const bool on_last_leg = static_cast<size_t>(entry_.memo) + 2 >= points.size();
        if (follow.mode == PathMode::open && on_last_leg) finish_if_resting_on(points.back());
    }
    void judge_rest(const JoinFormation& join) {
        if (formation_of(engine_, join.leader) == no_entry) lose(join.leader);
    }
    void judge_rest(const Shoot& shoot) {
        launch(lead_shot(position(), observe(engine_.bodies, shoot.target), shoot.speed));
    }
    void judge_rest(const behaviour::Jump& jump) {
        const Flight flight = {position(), observe(engine_.bodies, jump.target).position, engine_.clock.gravity,
                               engine_.steering.tick_rate};
        launch(jump.speed > 0_fx ? jump_at_speed(flight, jump.speed, jump.arc) : jump_over(flight, jump.height));
    }

    Engine& engine_;
    const BehaviourEntry& entry_;
};

}  // namespace

void review_behaviours(Engine& engine) {
    const BehaviourPool& pool = engine.steering.behaviours;
    const auto worth_a_look = [&](int32_t word) { return pool.watches.words[word] | pool.only_arrives.words[word]; };
    for_each_slot(0, engine.bodies.end, worth_a_look, [&](int32_t slot) {
        if (!pool.watches.has(slot) && engine.bodies.velocity[slot] != Vec2{}) return;
        pool.for_each_of(slot, [&](int32_t index) {
            Review review(engine, pool[index]);
            pool[index].visit([&](const auto& kind) { review.judge(kind); });
            if (!review.ending) return;
            engine.events.add(*review.ending, engine.bodies, slot, review.other);
            end_behaviour(engine, index);
        });
    });
}

void drop_spent_forces(Engine& engine) {
    const BehaviourPool& pool = engine.steering.behaviours;
    pool.watches.for_each(engine.bodies.end, [&](int32_t slot) {
        pool.for_each_of(slot, [&](int32_t index) {
            if (pool[index].is<behaviour::Force>() && pool[index].is_marked()) end_behaviour(engine, index);
        });
    });
}

}  // namespace fixstep
