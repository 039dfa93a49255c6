// Heavier bodies push lighter ones, and bodies that were held fast go on when they are freed.

#include <fixstep/world.hpp>

#include "support/things.hpp"

namespace fixstep {
namespace {

using testing::at;
using testing::block;

// A step of 1/8 is short for these, and one of 3/4 is swept.
constexpr Shape crate_shape = box(0.5_fx, 0.5_fx);

void play(World& world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) ASSERT_TRUE(world.step());
}

TEST(Pushing, MovesABodyAtThePushersSpeedAndGivesItNoVelocity) {
    for (const Shape shape : {crate_shape, circle(0.5_fx)}) {
        for (const double step : {0.125, 0.75}) {
            World world({.max_bodies = 3, .tick_rate = 1});
            const BodyId heavy = world.create({.shape = shape, .drive = at(step, 0), .physics = {.weight = 3}});
            const BodyId light = world.create({.position = at(1, 0), .shape = shape, .drive = at(-step, 0)});
            const BodyId middling = world.create({.position = at(2, 0), .shape = shape, .physics = {.weight = 2}});
            play(world, 8);
            EXPECT_TRUE(testing::is_near(world.body(heavy)->position, at(8 * step, 0), 0.01)) << step;
            EXPECT_TRUE(testing::is_near(world.body(middling)->position, at(8 * step + 2, 0), 0.01)) << step;
            EXPECT_EQ(world.body(light)->velocity, Vec2{}) << step;
            EXPECT_EQ(world.body(middling)->velocity, Vec2{}) << step;
        }
    }
}

TEST(Pushing, SlidesABodyAlongASlantedWallWithoutSlowing) {
    World world({.max_bodies = 2, .tick_rate = 1});
    ASSERT_TRUE(world.add_wall({.points = std::array{at(0, 1), at(40, -19)}, .layer = 4}).ok());
    const BodyId plough = world.create({.position = at(-1.5, 0),
                                        .shape = box(0.5_fx, 1.5_fx),
                                        .collides_with = 1,
                                        .drive = at(0.125, 0),
                                        .physics = {.weight = 2}});
    const BodyId pushed = world.create({.position = at(-0.5, 0), .shape = crate_shape});
    play(world, 24);
    EXPECT_EQ(world.body(plough)->position, at(1.5, 0));
    EXPECT_TRUE(testing::is_near(world.body(pushed)->position, at(2.5, -1), 0.01));
}

TEST(Pushing, APusherThatIsStoppedPushesNothing) {
    World world({.max_bodies = 3, .tick_rate = 1});
    const BodyId heavy = world.create({.shape = box(0.5_fx, 1_fx), .drive = at(0.125, 0), .physics = {.weight = 2}});
    world.create({.position = at(1, -0.75), .shape = crate_shape, .physics = {.frozen = true}});
    const BodyId loose = world.create({.position = at(1, 0.75), .shape = crate_shape});
    play(world, 3);
    EXPECT_EQ(world.body(heavy)->position, at(0, 0));
    EXPECT_EQ(world.body(loose)->position, at(1, 0.75));
}

TEST(Pushing, StopsAtTheLimit) {
    World world({.max_bodies = 2, .tick_rate = 1});
    const BodyId heavy = world.create(
        {.position = at(31990, 0), .shape = box(4_fx, 4_fx), .drive = at(0.125, 0), .physics = {.weight = 2}});
    const BodyId light = world.create({.position = at(31998, 0), .shape = box(4_fx, 4_fx)});
    play(world, 40);
    EXPECT_EQ(world.body(light)->position, at(32000, 0));
    EXPECT_EQ(world.body(heavy)->position, at(31992, 0));
    ASSERT_EQ(world.events().size(), 1U);
    EXPECT_EQ(world.events()[0].type, EventType::limit);
}

// Each way of taking a blocker away, from in front of a plain body and of a character that have stood for a while.
TEST(HeldBodies, GoOnWithinATickOfBeingFreed) {
    for (int form = 0; form < 2 * 4 * 8; ++form) {
        World world({.max_bodies = 3, .tick_rate = 1, .gravity = at(0, 0.0625)});
        ASSERT_TRUE(world.add_wall({at(0, 1.5), box(99_fx, 1_fx), {}, false, 8}).ok());
        const bool is_character = form % 2 == 0;
        const BodyId held = world.create({.shape = crate_shape});
        if (is_character) {
            ASSERT_TRUE(world.set_character(held, CharacterDef{}) && world.walk(held, 0.125_fx));
        } else {
            ASSERT_TRUE(world.set_drive(held, at(0.125, 0)));
        }
        const BodyId blocker = world.create({.position = at(2, 0),
                                             .shape = box(1.5_fx, 0.5_fx),
                                             .layer = 2,
                                             .collides_with = 1 | 4,
                                             .physics = {.gravity_scale = 0_fx}});
        const int wait = 5 + form / 8;
        const int way = form / 2 % 4;
        // With no call, a fast platform knocks it through the floor.
        if (way == 3) {
            world.create({.position = at(2, -8 * wait - 4),
                          .shape = crate_shape,
                          .layer = 4,
                          .collides_with = 2,
                          .drive = at(0, 8),
                          .physics = {.platform = true}});
        }
        play(world, wait);
        ASSERT_EQ(world.body(held)->position, at(0, 0)) << form;
        if (way == 0) world.set_velocity(blocker, at(0.25, 0));
        if (way == 1) world.set_velocity(blocker, at(9, 0));
        if (way == 2) world.destroy(blocker);
        play(world, 2);
        EXPECT_GT(world.body(held)->position.x, 0_fx) << form;
    }
}

TEST(HeldBodies, ACharacterWalksAtOnceAndFallsWhenItsGroundDoes) {
    World world({.max_bodies = 3, .gravity = at(0, 30)});
    ASSERT_TRUE(world.add_wall(block(-1, 0.5, 1, 2)).ok());
    const BodyId lower = world.create({.shape = crate_shape, .character = CharacterDef{}});
    const BodyId upper = world.create({.position = at(0, -1), .shape = crate_shape, .character = CharacterDef{}});
    play(world, 10);
    ASSERT_TRUE(world.walk(lower, 7.5_fx));
    play(world, 1);
    EXPECT_EQ(world.body(lower)->position, at(0.125, 0));
    play(world, 7);
    EXPECT_FALSE(world.body(upper)->grounded);
    play(world, 30);
    EXPECT_EQ(world.body(upper)->position, at(0, 0));
}

}  // namespace
}  // namespace fixstep
