#include <gtest/gtest.h>

#include <fixstep/simulation.hpp>

#include "support/backwards.hpp"
#include "workloads.hpp"

namespace fixstep {
namespace {

TEST(WorldMoves, DoNotDependOnTheOrderOfTasksOrOnQueries) {
    formats::Scene scene = workloads::rubble(1500);
    scene.gravity = {0_fx, 10_fx};
    for (size_t index = 0; index < scene.bodies.size(); ++index) {
        BodyDef& def = scene.bodies[index].def;
        def.response = static_cast<Response>(index % 8 < 4 ? index % 4 : 0);
        def.physics = {
            .weight = static_cast<uint8_t>(index % 3), .platform = index % 50 == 0, .reports_contacts = index % 7 == 0};
        if (index % 11 == 0) *def.drive *= 20;
        if (index % 8 == 7) def.character = CharacterDef{};
        if (index % 40 == 0) scene.sensors.push_back({.def = {.shape = circle(2_fx)}, .rides_on = index});
    }
    testing::Backwards backwards;
    auto plain = Simulation::start(scene, {.max_events = 10000});
    auto other = Simulation::start(scene, {.max_events = 10000, .simd = Simd::scalar, .executor = &backwards});
    for (int tick = 0; tick < 40; ++tick) {
        EXPECT_TRUE(other->world().ray({2_fx, 2_fx}, {50_fx, 30_fx}).ok());
        ASSERT_TRUE(plain->step() && other->step());
        ASSERT_EQ(plain->world().hash(), other->world().hash()) << tick;
        ASSERT_FALSE(plain->world().events().empty());
        ASSERT_TRUE(std::ranges::equal(plain->world().events(), other->world().events())) << tick;
    }
}

}  // namespace
}  // namespace fixstep
