// Each case runs a standalone character and one in a world side by side, and the two must agree on every tick.

#include <array>

#include <fixstep/world.hpp>

#include "support/random_level.hpp"
#include "support/things.hpp"

namespace fixstep {
namespace {

using testing::at;
using testing::block;
using testing::fixed;

// In pixels. At 64 ticks a second, a speed of 64 is exactly 1 a tick.
constexpr int32_t rate = 64;
constexpr Fixed gravity = 1024_fx;

class Twins {
public:
    Twins(const LevelDef& level, const Shape& shape, Vec2 feet, const CharacterDef& def = {})
        : world({.max_bodies = 8, .tick_rate = rate, .gravity = {0_fx, gravity}}),
          alone{.position = feet - Vec2{0_fx, shape.extent().y}, .shape = shape, .def = def},
          id(world.create({.position = alone.position, .shape = shape, .character = def})) {
        EXPECT_TRUE(world.set_level(level));
    }

    void add_platform(const WallDef& wall, Vec2 per_tick) {
        obstacles_.push_back({wall.position, wall.shape, per_tick, 1, wall.one_way});
        world.create({.position = wall.position,
                      .shape = wall.shape,
                      .drive = per_tick * rate,
                      .physics = {.platform = true, .one_way = wall.one_way}});
    }

    void jump(Fixed speed) {
        alone.velocity.y = -speed;
        EXPECT_TRUE(world.jump(id, speed));
    }

    void drop() {
        alone.dropping = true;
        EXPECT_TRUE(world.drop_through(id));
    }

    /// Returns on how many of the ticks it was grounded.
    int run(int ticks, double per_tick = 0) {
        int grounded = 0;
        for (int tick = 0; tick < ticks; ++tick) {
            alone.velocity.x = fixed(per_tick * rate);
            EXPECT_TRUE(alone.def.top_down ? world.set_velocity(id, alone.velocity) : world.walk(id, alone.velocity.x));
            EXPECT_TRUE(step(alone, {&world.level(), obstacles_}, gravity, rate).ok());
            EXPECT_TRUE(world.step());
            for (Obstacle& obstacle : obstacles_) obstacle.position += obstacle.motion;
            if (!::testing::Test::HasFailure()) {
                EXPECT_EQ(world.body(id)->position, alone.position) << "tick " << world.tick();
                EXPECT_EQ(world.body(id)->velocity, alone.velocity) << "tick " << world.tick();
                EXPECT_EQ(world.body(id)->grounded, alone.state.grounded) << "tick " << world.tick();
                EXPECT_EQ(world.character(id)->on_wall, alone.state.on_wall) << "tick " << world.tick();
            }
            grounded += alone.state.grounded ? 1 : 0;
            highest = std::min(highest, feet());
        }
        return grounded;
    }

    [[nodiscard]] double x() const { return to_double(alone.position.x); }
    [[nodiscard]] double feet() const { return to_double(alone.position.y + alone.shape.extent().y); }

    World world;
    Character alone;
    BodyId id;
    double highest = 32000;

private:
    std::vector<Obstacle> obstacles_;
};

class Walkers : public ::testing::TestWithParam<Shape> {};
INSTANTIATE_TEST_SUITE_P(Shapes, Walkers,
                         ::testing::Values(box(4_fx, 8_fx), capsule(4_fx, 4_fx), circle(16_fx), Shape{at(3, 6), 2_fx}),
                         [](const auto& given) { return std::to_string(given.index); });

const WallDef floor_at_140 = block(-1000, 140, 1000, 150);
const CharacterDef climber{.slope_limit = Angle::from_degrees(50_fx), .step_height = 4_fx};

std::array<Vec2, 4> ramp(double degrees) {
    const double top = 140 - 100 * std::tan(degrees * M_PI / 180);
    return {at(50, 140), at(150, top), at(400, top), at(400, 140)};
}

TEST_P(Walkers, LandOnAOneWayTopOnlyFromAbove) {
    const std::array walls{floor_at_140, block(-50, 100, 50, 108, true)};
    // Gravity takes 1/4 a tick from each step, and the steps sum to the height.
    for (const auto& [speed, peak, rest] : {std::tuple(283.3, 103, 140), std::tuple(297.8, 99, 100)}) {
        Twins twins({.walls = walls}, GetParam(), at(0, 140));
        twins.run(1);
        twins.jump(fixed(speed));
        twins.run(60);
        EXPECT_NEAR(twins.highest, peak, 0.1);
        EXPECT_EQ(twins.feet(), rest);
        twins.drop();
        twins.run(40);
        EXPECT_EQ(twins.feet(), 140);
    }
}

TEST_P(Walkers, RideARisingOneWayPlatformOrLandOnIt) {
    for (const double start : {200, 170}) {
        Twins twins({}, GetParam(), at(0, start));
        twins.add_platform(block(-50, 200, 50, 208, true), at(0, -3));
        const int grounded = twins.run(20);
        EXPECT_EQ(twins.feet(), 140);
        EXPECT_EQ(grounded == 20, start == 200);
        EXPECT_TRUE(twins.alone.state.grounded);
    }
}

TEST_P(Walkers, ClimbSlopesAndStepsWithinTheirLimitsAlone) {
    for (const double speed : {0.25, 1.0, 2.5, 7.0}) {
        const int ticks = static_cast<int>(200 / speed);
        for (const double degrees : {45, 63}) {
            const auto points = ramp(degrees);
            const std::array walls{floor_at_140, WallDef{.points = points}};
            Twins twins({.walls = walls}, GetParam(), at(0, 140), climber);
            EXPECT_EQ(twins.run(ticks, speed), ticks) << degrees << "° at " << speed;
            EXPECT_NEAR(twins.highest, degrees == 45 ? 40 : 140, 0.001) << degrees << "° at " << speed;
            EXPECT_EQ(twins.alone.state.on_wall, degrees == 63);
            EXPECT_EQ(twins.run(ticks, -speed), ticks) << "back down " << degrees << "° at " << speed;
            EXPECT_NEAR(twins.feet(), 140, 0.001);
        }
        for (const double height : {3, 4, 5}) {
            const std::array walls{floor_at_140, block(50, 140 - height, 400, 140)};
            Twins twins({.walls = walls}, GetParam(), at(0, 140), climber);
            EXPECT_EQ(twins.run(ticks, speed), ticks) << height << " high at " << speed;
            EXPECT_NEAR(twins.highest, height <= 4 ? 140 - height : 140, 0.001) << height << " high at " << speed;
            if (height > 4) continue;
            EXPECT_NEAR(twins.x(), ticks * speed, 0.01);
            EXPECT_EQ(twins.run(ticks, -speed), ticks) << "back down " << height << " at " << speed;
        }
    }
}

TEST_P(Walkers, StandStillOnASlopeAndSlideDownASteepOne) {
    for (const double degrees : {10, 33, 50, 63}) {
        const auto points = ramp(degrees);
        const std::array walls{floor_at_140, WallDef{.points = points}};
        Twins twins({.walls = walls}, GetParam(), at(100, 0));
        twins.run(80);
        const Vec2 landed = twins.alone.position;
        EXPECT_EQ(twins.run(200), 200);
        EXPECT_EQ(twins.alone.position, landed);
        EXPECT_EQ(std::abs(twins.x() - 100) < 1.0 / 4096, degrees <= 50) << degrees;
    }
}

TEST_P(Walkers, CanJumpOutOfANotchBetweenSteepSlopes) {
    const std::array notch{at(-50, 0), at(0, 140), at(50, 0), at(50, 150), at(-50, 150)};
    const std::array walls{WallDef{.points = notch}};
    Twins twins({.walls = walls}, GetParam(), at(5, 0));
    twins.run(100);
    EXPECT_EQ(twins.run(20), 20);
}

TEST_P(Walkers, AreCarriedAndKeepThePlatformsVelocityInAJump) {
    for (const Vec2 motion : {at(2, 0), at(-1.5, 5), at(1, -2)}) {
        Twins twins({}, GetParam(), at(0, 200));
        twins.add_platform(block(-50, 200, 50, 208), motion);
        twins.run(60, motion.y > 0_fx ? -1.5 : 0);
        const Vec2 before = twins.alone.position;
        EXPECT_EQ(twins.run(30), 30);
        EXPECT_EQ(twins.alone.position, before + motion * 30);
        twins.jump(200_fx);
        EXPECT_LT(twins.run(20), 1);
        EXPECT_EQ(twins.alone.state.ticks_in_air, 20);
        twins.run(20);
        EXPECT_TRUE(testing::is_near(twins.alone.position, before + motion * 70, 0.01));
    }
}

TEST_P(Walkers, ArePushedAlongTheFloor) {
    const std::array walls{floor_at_140};
    Twins twins({.walls = walls}, GetParam(), at(0, 140));
    twins.add_platform(block(-40, 0, -20, 139), at(1, 0));
    EXPECT_EQ(twins.run(60), 60);
    EXPECT_NEAR(twins.x(), 40 + to_double(GetParam().extent().x), 1.0 / 4096);
}

TEST(Character, IsNudgedPastACeilingsCornerOrElseBumpsItsHead) {
    const std::array walls{floor_at_140, block(-100, 100, 0, 110), block(8, 100, 100, 110)};
    for (const double start : {2.5, 5.5, 1.0}) {
        Twins twins({.walls = walls}, box(4_fx, 8_fx), at(start, 140));
        twins.run(1);
        twins.jump(400_fx);
        bool has_bumped = false;
        for (int tick = 0; tick < 20; ++tick) {
            twins.run(1);
            has_bumped = has_bumped || twins.alone.state.on_ceiling;
        }
        EXPECT_EQ(has_bumped, start == 1);
        EXPECT_EQ(twins.x(), has_bumped ? start : 4);
        EXPECT_EQ(twins.highest < 100, !has_bumped);
    }
}

TEST(Character, TopDownHasNoGravityAndSlipsIntoADoorway) {
    const std::array walls{block(20, -50, 30, 0), block(20, 8, 30, 50)};
    Twins twins({.walls = walls}, box(4_fx, 4_fx), at(0, 9.5), {.top_down = true});
    EXPECT_EQ(twins.run(50, 1), 0);
    EXPECT_EQ(twins.alone.position, at(50, 4));
    EXPECT_EQ(twins.world.jump(twins.id, 1_fx).error(), Error::invalid_argument);
}

TEST(Character, HasItsOwnGravityFallLimitAndFreeze) {
    Twins twins({}, box(4_fx, 8_fx), {});
    twins.alone.gravity_scale = 0.5_fx;
    twins.alone.max_fall_speed = 100_fx;
    ASSERT_TRUE(twins.world.set_physics(twins.id, {.gravity_scale = 0.5_fx, .max_fall_speed = 100_fx}));
    twins.run(2);
    EXPECT_EQ(twins.alone.velocity, at(0, 16));
    twins.run(30);
    EXPECT_EQ(twins.alone.velocity, at(0, 100));
    const double feet = twins.feet();
    twins.alone.frozen = true;
    ASSERT_TRUE(twins.world.set_physics(twins.id, {.frozen = true}));
    twins.run(5);
    EXPECT_EQ(twins.feet(), feet);
}

TEST(Character, NeverEntersTheLevelAtAnySpeedOrWithAnyDefinition) {
    for (uint64_t seed = testing::first_seed(), steps = 0; steps < static_cast<uint64_t>(testing::case_count(40000));
         ++seed) {
        testing::RandomLevel random(seed);
        Level level;
        ASSERT_TRUE(level.load(random.def));
        const auto amount = [&](int bits) {
            return Fixed::from_raw(
                static_cast<int32_t>(random.between(0, (int64_t{1} << random.between(0, bits)) - 1)));
        };
        Character hero{random.position(), random.shape()};
        if (seed % 3 == 0)
            hero.def = {Angle::from_degrees(1_fx * random.between(0, 85)), amount(27), amount(27), amount(27),
                        seed % 9 == 0};
        if (!random.is_clear(hero.shape, hero.position)) continue;
        const Fixed pull = amount(31);
        const int32_t ticks_a_second = seed % 2 == 0 ? 1 : 60;
        for (int tick = 0; tick < 100; ++tick, ++steps) {
            const oracle::Point speed = random.motion(31);
            if (tick % 5 == 0) hero.velocity = testing::from_raw(speed.x, speed.y);
            const Vec2 place = random.position();
            const std::array mover{Obstacle{place, random.shape(), random.position() - place}};
            ASSERT_TRUE(step(hero, {&level, mover}, pull, ticks_a_second).ok()) << "seed " << seed << ", tick " << tick;
            ASSERT_TRUE(random.is_clear(hero.shape, hero.position)) << "seed " << seed << ", tick " << tick;
        }
    }
}

TEST(Character, RefusesBadDefinitionsAndOneTooMany) {
    World world({.max_bodies = 4, .max_characters = 1});
    BodyDef def{.shape = circle(1_fx), .character = CharacterDef{.slope_limit = Angle::from_degrees(90_fx)}};
    EXPECT_EQ(world.create(def).status().message(), "slope_limit is 90 degrees, and must be 0 to 85");
    def.character = {.step_height = -1_fx};
    EXPECT_EQ(world.create(def).status().error(), Error::out_of_range);
    def.character = CharacterDef{};
    const BodyId first = world.create(def);
    EXPECT_EQ(world.create(def).status().error(), Error::full);
    EXPECT_EQ(world.body_count(), 1);
    ASSERT_TRUE(world.set_character(first, {}));
    EXPECT_EQ(world.walk(first, 1_fx).message(), "body 0 is not a character");
    EXPECT_TRUE(world.create(def).ok());
}

}  // namespace
}  // namespace fixstep
