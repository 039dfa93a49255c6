// The paths that only many bodies or many walls take.

#include <gtest/gtest.h>

#include <fixstep/collide.hpp>

#include "support/backwards.hpp"
#include "support/things.hpp"
#include "untuned_inputs.hpp"

namespace fixstep {
namespace {

std::vector<Body> all_bodies(const World& world) {
    std::vector<Body> bodies(static_cast<size_t>(world.body_count()));
    world.read_bodies(bodies);
    return bodies;
}

int64_t raw_distance_squared(const Body& first, const Body& second) {
    const int64_t x = int64_t{first.position.x.raw()} - second.position.x.raw();
    const int64_t y = int64_t{first.position.y.raw()} - second.position.y.raw();
    return x * x + y * y;
}

// How many pairs of circles that collide now overlap, and more than they did.
int count_sinking(const std::vector<Body>& before, const std::vector<Body>& after) {
    int count = 0;
    for (size_t first = 0; first < after.size(); ++first) {
        for (size_t second = 0; second < first; ++second) {
            const int64_t reach = (after[first].shape.radius + after[second].shape.radius).raw();
            const int64_t apart = raw_distance_squared(after[first], after[second]);
            if (apart < reach * reach && apart < raw_distance_squared(before[first], before[second]) &&
                (after[first].layer & after[second].collides_with) != 0)
                ++count;
        }
    }
    return count;
}

TEST(Scale, AWorldTakesAtMost512BytesABody) { EXPECT_LE(*World::memory_needed({.max_bodies = 10000}), 512U * 10000); }

TEST(Scale, OddCrowdsNeverSinkInAndDoNotDependOnTasksOrLanes) {
    using namespace workloads;
    const Scene scene = rubble(600);
    testing::Backwards backwards;
    for (const Game& game : {pressed_together(scene), on_one_spot(scene), with_bullets(scene), among_walls(scene),
                             with_mixed_weights(pressed_together(scene).scene),
                             with_mixed_weights(on_one_spot(scene).scene), with_mixed_weights(scene)}) {
        auto plain = Simulation::start(game.scene);
        auto other = Simulation::start(game.scene, {.simd = Simd::scalar, .executor = &backwards});
        const std::vector<Body> start = all_bodies(plain->world());
        std::vector<Body> now = start;
        for (int tick = 0; tick < 10; ++tick) {
            ASSERT_TRUE(plain->step() && other->step());
            ASSERT_EQ(plain->world().hash(), other->world().hash()) << tick;
            const std::vector<Body> before = std::exchange(now, all_bodies(plain->world()));
            ASSERT_EQ(count_sinking(before, now), 0) << tick;
        }
        int moved = 0;
        for (size_t index = 0; index < now.size(); ++index) {
            ASSERT_FALSE(*plain->world().level().overlaps(now[index].shape, now[index].position));
            moved += distance(now[index].position, start[index].position) > 0.05_fx ? 1 : 0;
        }
        EXPECT_GT(moved, 2);
    }
}

TEST(Scale, ARuleThatNeverAppliesChangesNothingAndOneThatDoesBindsShortSteps) {
    formats::Scene scene = workloads::rubble(300);
    for (size_t index = 0; index < scene.bodies.size(); ++index) scene.bodies[index].def.layer = index % 2 == 0 ? 2 : 4;
    auto plain = Simulation::start(scene);
    auto unused = Simulation::start(scene);
    auto crossing = Simulation::start(scene);
    ASSERT_TRUE(unused->world().set_response(2, 8, Response::bounce));
    ASSERT_TRUE(crossing->world().set_response(2, 4, Response::cross));
    std::array<int, 2> overlapping{};
    for (int tick = 0; tick < 30; ++tick) {
        ASSERT_TRUE(plain->step() && unused->step() && crossing->step());
        for (const Body& body : all_bodies(crossing->world())) {
            ASSERT_EQ(plain->world().body(body.id)->position, unused->world().body(body.id)->position);
            for (const Layers layer : {Layers{2}, Layers{4}}) {
                overlapping[layer == body.layer ? 0 : 1] +=
                    *crossing->world().overlaps(body.shape, body.position, {.layers = layer, .except = body.id}) ? 1
                                                                                                                 : 0;
            }
        }
    }
    EXPECT_EQ(overlapping[0], 0);
    EXPECT_GT(overlapping[1], 100);
}

TEST(Scale, AThrongWithOneVelocityMovesInFull) {
    formats::Scene scene = workloads::on_one_spot(workloads::rubble(600)).scene;
    for (formats::SceneBody& body : scene.bodies) body.def.drive = Vec2{7.5_fx, 0_fx};
    auto game = Simulation::start(scene);
    game->step();
    for (const Body& body : all_bodies(game->world()))
        ASSERT_EQ(body.position, scene.bodies[body.id.slot].def.position + testing::at(0.125, 0));
}

TEST(Scale, AThrongThatHemmedItselfInMovesOffWithOneVelocity) {
    auto game = Simulation::start(workloads::on_one_spot(workloads::rubble(600)).scene);
    for (int tick = 0; tick < 3; ++tick) game->step();
    const std::vector<Body> before = all_bodies(game->world());
    for (const Body& body : before) game->world().set_drive(body.id, Vec2{7.5_fx, 0_fx});
    game->step();
    for (const Body& body : all_bodies(game->world()))
        ASSERT_EQ(body.position, before[body.id.slot].position + testing::at(0.125, 0));
}

TEST(Scale, APackThatWasJammedSlidesAlongAWallInFull) {
    World world({.max_bodies = 100});
    ASSERT_TRUE(world.add_wall({.position = {0_fx, 1.5_fx}, .shape = box(500_fx, 1_fx)}).ok());
    std::vector<BodyId> ids;
    for (int index = 0; index < 100; ++index) {
        const Vec2 place{1_fx * (index % 10), -1_fx * (index / 10)};
        ids.push_back(
            world.create({.position = place, .shape = box(0.5_fx, 0.5_fx), .drive = Vec2{4.5_fx - place.x, 3_fx}}));
    }
    for (int tick = 0; tick < 10; ++tick) world.step();
    for (const BodyId id : ids) world.set_drive(id, Vec2{1.875_fx, 7.5_fx});
    for (int tick = 0; tick < 80; ++tick) world.step();
    const std::vector<Body> before = all_bodies(world);
    world.step();
    for (const Body& body : all_bodies(world))
        ASSERT_EQ(body.position - before[body.id.slot].position, testing::at(0.03125, 0)) << body.id.slot;
}

TEST(Scale, QueriesAmongManyWallsFindWhatASearchOfAllDoes) {
    workloads::Dice dice(3);
    const auto anywhere = [&] { return Vec2{dice.fraction() * 60 - 30_fx, dice.fraction() * 60 - 30_fx}; };
    const auto any_wall = [&] {
        const Fixed size = dice.below(30) == 0 ? 20_fx : 1_fx;
        return WallDef{anywhere(), box(0.01_fx + dice.fraction() * size, 0.01_fx + dice.fraction())};
    };
    std::vector<WallDef> walls(300);
    std::ranges::generate(walls, any_wall);
    Level level;
    ASSERT_TRUE(level.load({.walls = walls}));
    for (size_t index = 0; index < walls.size(); index += 7) {
        ASSERT_TRUE(level.remove_wall(level.loaded_wall(index)));
        ASSERT_TRUE(level.add_wall(walls[index] = any_wall()).ok());
    }
    size_t total = 0;
    for (int query = 0; query < 1000; ++query) {
        const Vec2 from = anywhere();
        const Sweep way{circle(0.01_fx + dice.fraction() * (1 + query % 8)), from, from + direction(dice.angle())};
        size_t overlapped = 0;
        bool is_hit = false;
        for (const WallDef& wall : walls) {
            overlapped += *overlaps(way.shape, from, wall.shape, wall.position) ? 1 : 0;
            is_hit = is_hit || static_cast<bool>(*sweep(way, {wall.shape, wall.position, wall.position}));
        }
        ASSERT_EQ(*level.find_overlaps(way.shape, from, {}), overlapped) << query;
        ASSERT_EQ(static_cast<bool>(*level.cast(way)), is_hit) << query;
        total += overlapped;
    }
    EXPECT_GT(total, 1000U);
}

TEST(Scale, QueriesBetweenChangesFindWhatASearchOfAllDoes) {
    workloads::Dice dice(4);
    const auto anywhere = [&] { return Vec2{dice.fraction() * 12, dice.fraction() * 12}; };
    World world({.max_bodies = 4000});
    std::vector<BodyId> ids(150);
    for (int turn = 0; turn < 3000; ++turn) {
        BodyId& id = ids[static_cast<size_t>(dice.below(150))];
        if (!world.contains(id)) {
            id = world.create({.position = anywhere(), .shape = circle(0.5_fx)});
        } else {
            const Vec2 nearby = world.body(id)->position + direction(dice.angle()) / 4;
            ASSERT_TRUE(turn % 5 == 0 ? world.destroy(id) : world.teleport(id, turn % 5 == 1 ? anywhere() : nearby));
        }
        const Vec2 centre = anywhere();
        const auto is_in = [&](const Body& body) { return *overlaps(circle(2_fx), centre, body.shape, body.position); };
        const auto expected = static_cast<size_t>(std::ranges::count_if(all_bodies(world), is_in));
        ASSERT_EQ(*world.find_overlaps(circle(2_fx), centre, {}), expected) << turn;
    }
}

}  // namespace
}  // namespace fixstep
