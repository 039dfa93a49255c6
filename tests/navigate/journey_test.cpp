// Agents on their way through a level.

#include <gtest/gtest.h>

#include <random>

#include <fixstep/formats/populate.hpp>

#include "navigate/random_level.hpp"
#include "support/files.hpp"

namespace fixstep {
namespace {

using namespace testing;

/// Ghosts with a goal each must all get there, in little more time than their routes take at full speed.
void check_public_map(const std::string& name, int32_t agents, int32_t goals) {
    std::optional<formats::LevelDescription> level = public_map(name);
    if (!level) GTEST_SKIP() << "the public maps are not here";
    formats::Scene scene = *formats::populate(*level, {agents, goals}, name);
    Stage stage(formats::LevelView(scene.level).def(), {.max_bodies = agents, .max_events = 4 * agents});
    std::vector<double> allowed;
    std::vector<BodyId> ids;
    for (const formats::SceneBody& body : scene.bodies) {
        ids.push_back(stage.ghost(body.def.position));
        ASSERT_TRUE(stage.go_to(ids.back(), *body.goal).ok());
        const Route route = stage.find_route({circle(0.4_fx), body.def.position, *body.goal});
        allowed.push_back(to_double(route.length) * 10 * 1.1 + 6 * static_cast<double>(route.point_count) + 200);
    }
    for (size_t left = ids.size(); left > 0;) {
        stage.run(50);
        left = 0;
        for (size_t index = 0; index < ids.size(); ++index) {
            if (distance(stage.position(ids[index]), *scene.bodies[index].goal) <= 0.4_fx) continue;
            ASSERT_LT(stage.tick(), allowed[index]) << "agent " << index;
            ++left;
        }
    }
    EXPECT_EQ(stage.count(EventType::stuck), 0);
    EXPECT_EQ(stage.count(EventType::blocked), 0);
}

TEST(Journey, CrossesBrc202d) { check_public_map("brc202d", 500, 0); }
TEST(Journey, CrossesRooms) { check_public_map("8room_000", 200, 0); }
TEST(Journey, CrossesRubble) { check_public_map("random512-10-0", 200, 0); }
TEST(Journey, CrossesBerlinToSharedGoals) { check_public_map("Berlin_0_256", 1000, 2); }

struct Trip {
    BodyId agent;
    Shape shape;
    Vec2 goal;
};

TEST(Journey, BodiesOfAnyShapeAndSpeedGetAsFarAsTheirRoutesOnLevelsThatChange) {
    std::mt19937 random(1);
    int reached = 0;
    for (uint32_t count = 0; count < 84; ++count) {
        RandomLevel level(random, count);
        Stage stage(level.def(), {.max_bodies = 10, .tick_rate = count % 2 == 0 ? 60 : 20});
        std::vector<Trip> trips;
        std::vector<BodyId> agents;
        for (int index = 0; index < 10; ++index) {
            const Shape shape = level.any_shape(random);
            const Fixed speed = between(random, 3_fx, index % 3 == 0 ? 30_fx : 8_fx) * level.scale();
            agents.push_back(stage.ghost(level.free_spot(random, stage.level(), shape), shape, speed));
            trips.push_back({agents.back(), shape, level.any_spot(random)});
            ASSERT_TRUE(stage.go_to(agents.back(), trips.back().goal).ok());
        }
        for (int edit = 0; edit < 10; ++edit) {
            stage.run(7);
            level.edit(random, stage);
        }
        stage.run(30);
        stage.settle(agents, 60 * stage.tick_rate());
        for (const auto& [agent, shape, goal] : trips) {
            // Something may have been built on top of it.
            if (stage.level().overlaps(shape, stage.position(agent)).value()) continue;
            const Route rest = stage.find_route({shape, stage.position(agent), goal});
            const OrderStatus status = stage.state(agent);
            EXPECT_TRUE(status == OrderStatus::arrived || (status == OrderStatus::stopped_short && rest.is_blocked))
                << "level " << count << ", agent " << agent.slot << ", status " << static_cast<int>(status);
            reached += status == OrderStatus::arrived ? 1 : 0;
        }
    }
    EXPECT_GT(reached, 400);
}

}  // namespace
}  // namespace fixstep
