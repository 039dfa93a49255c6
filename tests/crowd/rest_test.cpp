// Agents at rest are passed over, and must still notice all that concerns them.

#include "support/crowds.hpp"
#include "world/engine.hpp"

namespace fixstep {
namespace {

using testing::CrowdRun;

// Agents on their goals, 4 apart. The fourth stands at the origin.
formats::Scene resting_row() {
    formats::Scene scene = testing::open_ground();
    for (int index = 0; index < 40; ++index)
        workloads::add_agent(scene, {4_fx * (index - 3), {}}, {4_fx * (index - 3), {}});
    return scene;
}

int32_t count_sleepers(World& world) { return world.engine().progress.asleep.count(world.engine().bodies.end); }

TEST(Rest, AChangeFarOffWakesNobody) {
    CrowdRun run(resting_row(), {.max_bodies = 50});
    run.step(5);
    World& world = run.world();
    const BodyId shot = world.create({.position = {0_fx, 50_fx}, .shape = circle(0.1_fx), .velocity = {90_fx, 0_fx}});
    run.step();
    EXPECT_EQ(count_sleepers(world), 40);
    ASSERT_TRUE(world.destroy(shot));
    run.step();
    EXPECT_EQ(count_sleepers(world), 40);
}

TEST(Rest, ASleeperLeavesWhateverComesToOverlapIt) {
    static constexpr auto crate = [](Vec2 position) {
        return BodyDef{.position = position, .shape = circle(0.5_fx), .layer = 2};
    };
    static constexpr Vec2 on_top{0_fx, 0.5_fx};
    using Change = Status (*)(World&, BodyId);
    // Where a crate stands, what keeps it from the sleeper at first, and what ends that.
    const std::tuple<Vec2, Change, Change> cases[] = {
        {{0_fx, 9_fx}, nullptr, [](World& world, BodyId /*body*/) { return world.create(crate(on_top)).status(); }},
        {{0_fx, 9_fx}, nullptr, [](World& world, BodyId body) { return world.teleport(body, on_top); }},
        {{0_fx, 2_fx}, nullptr, [](World& world, BodyId body) { return world.resize(body, circle(2_fx)); }},
        {on_top, [](World& world, BodyId body) { return world.set_layers(body, 2, 0); },
         [](World& world, BodyId body) { return world.set_layers(body, 2, 1); }},
        {on_top, [](World& world, BodyId body) { return world.set_ignored(body, world.engine().bodies.id(3), true); },
         [](World& world, BodyId body) { return world.set_ignored(body, world.engine().bodies.id(3), false); }},
        {on_top, [](World& world, BodyId /*body*/) { return world.set_response(1, 2, Response::cross); },
         [](World& world, BodyId /*body*/) { return world.set_response(1, 2, std::nullopt); }},
    };
    for (int index = 0; const auto& [position, prepare, change] : cases) {
        SCOPED_TRACE(index++);
        CrowdRun run(resting_row(), {.max_bodies = 50});
        const BodyId body = run.world().create(crate(position));
        ASSERT_TRUE(!prepare || prepare(run.world(), body));
        run.step(10);
        ASSERT_EQ(count_sleepers(run.world()), 40);
        ASSERT_TRUE(change(run.world(), body));
        run.step(60);
        EXPECT_LE(run.body(3).position.y, -0.5_fx);
    }
}

TEST(Rest, ASleeperThatIsMovedGoesBack) {
    for (const bool is_struck : {false, true}) {
        CrowdRun run(resting_row(), {.max_bodies = 50});
        run.step(5);
        if (is_struck) {
            const BodyId boulder = run.world().create({.position = {0_fx, -8_fx},
                                                       .shape = circle(0.5_fx),
                                                       .velocity = {0_fx, 270_fx},
                                                       .physics = {.weight = 9}});
            run.step();
            ASSERT_TRUE(run.world().destroy(boulder));
        } else {
            ASSERT_TRUE(run.world().teleport(run.id(3), {0_fx, 2_fx}));
            run.step();
        }
        ASSERT_GT(run.body(3).position.y, 1_fx);
        EXPECT_EQ(run.world().order_status(run.id(3)).value(), OrderStatus::moving);
        run.step(3000);
        EXPECT_EQ(run.body(3).position, Vec2{});
        EXPECT_EQ(count_sleepers(run.world()), 40);
    }
}

TEST(Rest, APackSleepsAndClosesUpWhenItsMiddleIsGone) {
    formats::Scene scene = workloads::ring(4);
    for (formats::SceneBody& body : scene.bodies) body.goal = Vec2{};
    workloads::add_agent(scene, {}, {});
    CrowdRun run(scene);
    run.step(900);
    ASSERT_EQ(count_sleepers(run.world()), 5);
    const auto nearest = [&] {
        Fixed least = Fixed::max();
        for (size_t index = 0; index < 4; ++index) least = min(least, length(run.body(index).position));
        return least;
    };
    const Fixed before = nearest();
    ASSERT_TRUE(run.world().destroy(run.id(4)));
    run.step(600);
    EXPECT_LT(nearest(), before);
    EXPECT_EQ(count_sleepers(run.world()), 4);
}

TEST(Rest, ThoseAtRestMakeWayForOneThatStartsAmongThem) {
    // It starts from a standstill against a wall, on which side it would swerve.
    for (const Fixed gap : {0.0625_fx, 0.25_fx, 0.5_fx, 0.75_fx, 1_fx}) {
        formats::Scene scene = testing::open_ground();
        scene.level = workloads::empty_map(20, 10);
        workloads::add_agent(scene, {12_fx, 0.5_fx}, {3_fx, 0.5_fx});
        for (const Vec2 spot : {Vec2{11_fx - gap, 0.625_fx}, Vec2{11.5_fx - gap, 1.75_fx}, Vec2{12.625_fx, 1.625_fx}})
            workloads::add_agent(scene, spot, spot);
        EXPECT_LE(CrowdRun(scene).ticks_until_all_arrive(300), 300) << to_double(gap);
    }
}

}  // namespace
}  // namespace fixstep
