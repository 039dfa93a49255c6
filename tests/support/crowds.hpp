#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include <fixstep/simulation.hpp>

#include "support/oracle.hpp"
#include "workloads.hpp"

namespace fixstep::testing {

/// A scene being run, with the checks that crowd tests share.
class CrowdRun {
public:
    explicit CrowdRun(const formats::Scene& scene, const WorldDef& def = {.max_bodies = 1})
        : scene_(scene), simulation_(std::move(*Simulation::start(scene, def))) {}

    World& world() { return simulation_.world(); }
    [[nodiscard]] BodyId id(size_t index) const { return simulation_.ids()[index]; }
    [[nodiscard]] Body body(size_t index) const { return simulation_.world().body(id(index)); }
    [[nodiscard]] size_t size() const { return simulation_.ids().size(); }
    [[nodiscard]] Tally tally() const { return simulation_.tally(); }

    void step(int ticks = 1) {
        for (int tick = 0; tick < ticks; ++tick) simulation_.step();
    }

    /// By the oracle.
    [[nodiscard]] int overlapping_pairs() const {
        std::vector<Body> bodies;
        Fixed widest;
        for (size_t index = 0; index < size(); ++index)
            widest = max(widest, bodies.emplace_back(body(index)).shape.extent().x);
        std::ranges::sort(bodies, {}, [](const Body& each) { return each.position.x; });
        int pairs = 0;
        for (auto first = bodies.begin(); first != bodies.end(); ++first) {
            for (auto second = first + 1; second != bodies.end() && second->position.x - first->position.x < widest * 2;
                 ++second) {
                if (abs(second->position.y - first->position.y) > first->shape.extent().y + second->shape.extent().y)
                    continue;
                pairs += oracle::overlap(oracle::placed(first->shape, first->position),
                                         oracle::placed(second->shape, second->position))
                             ? 1
                             : 0;
            }
        }
        return pairs;
    }

    [[nodiscard]] bool is_everyone_at_their_goal() const {
        for (size_t index = 0; index < size(); ++index) {
            const std::optional<Vec2>& goal = scene_.bodies[index].goal;
            if (goal && distance(body(index).position, *goal) > body(index).shape.extent().x) return false;
        }
        return true;
    }

    [[nodiscard]] bool is_everyone_still() const {
        for (size_t index = 0; index < size(); ++index) {
            if (body(index).velocity != Vec2{}) return false;
        }
        return true;
    }

    /// The first tick with everyone within a radius of the goal, or `most + 1`. No two may overlap on the way.
    int ticks_until_all_arrive(int most, int ticks_between_checks = 5) {
        for (int tick = 1; tick <= most; ++tick) {
            step();
            if (tick % ticks_between_checks == 0 && overlapping_pairs() > 0) {
                ADD_FAILURE() << "bodies overlap on tick " << tick;
                break;
            }
            if (is_everyone_at_their_goal()) return tick;
        }
        return most + 1;
    }

private:
    formats::Scene scene_;
    Simulation simulation_;
};

/// An open scene at 30 ticks a second, for `workloads::add_agent`.
inline formats::Scene open_ground() { return {.tick_rate = 30}; }

}  // namespace fixstep::testing
