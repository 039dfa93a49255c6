// Agents on their way through a level.

#include <gtest/gtest.h>

#include <random>

#include <fixstep/formats/populate.hpp>
#include <fixstep/simulation.hpp>

#include "navigate/shared_maps.hpp"
#include "navigate/stage.hpp"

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

}  // namespace
}  // namespace fixstep
