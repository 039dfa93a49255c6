#include <gtest/gtest.h>

#include <vector>

#include <fixstep/math/vec2_geometry.hpp>
#include <fixstep/steer.hpp>
#include <fixstep/world.hpp>

#include "steer/oracle.hpp"

#include "support/backwards.hpp"

namespace fixstep {
namespace {

using namespace oracle;
using namespace behaviour;

BodyId add_body(World& world, Vec2 position) { return world.create({.position = position, .shape = circle(0.5_fx)}); }

std::vector<Event> run(World& world, int ticks) {
    std::vector<Event> events;
    for (int tick = 0; tick < ticks; ++tick) {
        EXPECT_TRUE(world.step());
        events.insert(events.end(), world.events().begin(), world.events().end());
    }
    return events;
}

TEST(CarriedBehaviour, ADestroyedTargetEndsItWithAnEventAndTheBodyComesToRest) {
    const std::vector<Behaviour (*)(BodyId, BodyId)> makers = {
        [](BodyId gone, BodyId) -> Behaviour { return Seek{gone}; },
        [](BodyId gone, BodyId) -> Behaviour { return Flee{gone}; },
        [](BodyId gone, BodyId) -> Behaviour { return Arrive{gone}; },
        [](BodyId gone, BodyId) -> Behaviour { return Pursue{gone}; },
        [](BodyId gone, BodyId) -> Behaviour { return Evade{gone}; },
        [](BodyId gone, BodyId) -> Behaviour { return OffsetPursuit{gone}; },
        [](BodyId gone, BodyId other) -> Behaviour { return Interpose{other, gone}; },
        [](BodyId gone, BodyId) -> Behaviour { return Hide{gone}; },
        [](BodyId gone, BodyId) -> Behaviour { return MatchVelocity{{1_fx, 0_fx}, gone}; },
        [](BodyId gone, BodyId) -> Behaviour { return JoinFormation{gone}; },
        [](BodyId gone, BodyId) -> Behaviour { return Align{.heading = 170_deg, .target = gone}; },
        [](BodyId gone, BodyId) -> Behaviour { return Face{gone}; },
    };
    for (const auto make : makers) {
        World world;
        const BodyId body = add_body(world, {});
        const BodyId gone = add_body(world, {-20_fx, 5_fx});
        ASSERT_TRUE(world.add_behaviour(gone, LeadFormation{}).ok());
        const BehaviourId id = world.add_behaviour(body, make(gone, add_body(world, {0_fx, 30_fx})));
        EXPECT_TRUE(run(world, 20).empty());
        ASSERT_TRUE(world.body(body)->velocity != Vec2{} || world.body(body)->turn_rate != 0_fx);

        ASSERT_TRUE(world.destroy(gone));
        ASSERT_EQ(add_body(world, {9_fx, 9_fx}).slot, gone.slot);
        const std::vector<Event> events = run(world, 90);
        ASSERT_EQ(events.size(), 1U);
        EXPECT_EQ(events[0].type, EventType::target_lost);
        EXPECT_EQ(events[0].body, body);
        EXPECT_EQ(events[0].other.body(), gone);
        EXPECT_EQ(world.behaviour(id).status().error(), Error::stale_id);
        EXPECT_EQ(world.body(body)->velocity, Vec2{});
        EXPECT_EQ(world.body(body)->turn_rate, 0_fx);
    }
}

TEST(CarriedBehaviour, ArrivalsFinishAndTheBodyIsThenFree) {
    World world;
    const BodyId body = add_body(world, {});
    const std::vector<Vec2> loop = {{0_fx, 0_fx}, {3_fx, 0_fx}, {3_fx, 3_fx}, {0_fx, 0_fx}};
    for (const Behaviour& trip : {Behaviour(FollowPath{world.add_points(loop)}), Behaviour(Arrive{{1_fx, 2_fx}})}) {
        ASSERT_TRUE(world.add_behaviour(body, trip).ok());
        EXPECT_TRUE(run(world, 60).empty());
        const std::vector<Event> events = run(world, 400);
        ASSERT_EQ(events.size(), 1U);
        EXPECT_EQ(events[0].type, EventType::finished);
    }
    ASSERT_TRUE(world.set_velocity(body, {1_fx, 0_fx}));
    run(world, 10);
    EXPECT_EQ(world.body(body)->velocity, (Vec2{1_fx, 0_fx}));
}

TEST(CarriedBehaviour, ArriveAndAlignGiveTheSameOnTheKernelsAndOff) {
    // A silent behaviour of each sort sends the second body down the general path.
    World world;
    const BodyId plain = world.create({.shape = circle(0.5_fx), .collides_with = 0});
    const BodyId general = world.create({.shape = circle(0.5_fx), .collides_with = 0});
    for (const BodyId body : {plain, general}) {
        ASSERT_TRUE(world.add_behaviour(body, Arrive{{3_fx, -2_fx}}).ok() &&
                    world.add_behaviour(body, Align{100_deg}).ok());
    }
    ASSERT_TRUE(world.add_behaviour(general, Flee{{99_fx, 0_fx}, 1_fx}).ok());
    ASSERT_TRUE(world.add_behaviour(general, LookWhereGoing{}, {.weight = 0_fx}).ok());
    size_t finished = 0;
    for (int tick = 0; tick < 200; ++tick) {
        finished += run(world, 1).size();
        ASSERT_EQ(world.body(plain)->position, world.body(general)->position);
        ASSERT_EQ(world.body(plain)->heading, world.body(general)->heading);
    }
    EXPECT_EQ(world.body(plain)->position, (Vec2{3_fx, -2_fx}));
    EXPECT_EQ(world.body(plain)->heading, 100_deg);
    EXPECT_EQ(finished, 2U);
}

TEST(CarriedBehaviour, RemovingAListEndsItsUsersAndSparesTheOthers) {
    World world({.steering = {.max_point_lists = 2, .max_points = 3}});
    const PointsId first = world.add_points(std::vector<Vec2>{{0_fx, 0_fx}, {9_fx, 0_fx}});
    EXPECT_EQ(world.add_points(std::vector<Vec2>(2)).status().message(), "there are too many points: max_points is 3");
    const PointsId second = world.add_points(std::vector<Vec2>{{0_fx, 7_fx}});
    const BodyId loser = add_body(world, {});
    const BodyId keeper = add_body(world, {0_fx, 5_fx});
    ASSERT_TRUE(world.add_behaviour(loser, FollowPath{first}).ok() &&
                world.add_behaviour(keeper, FollowPath{second}).ok());
    ASSERT_TRUE(world.remove_points(first));
    ASSERT_TRUE(world.add_points(std::vector<Vec2>(2)).ok());
    EXPECT_EQ(world.remove_points(first).error(), Error::stale_id);
    const std::vector<Event> events = run(world, 120);
    ASSERT_EQ(events.size(), 2U);
    EXPECT_TRUE(events[0].type == EventType::target_lost && events[0].body == loser);
    EXPECT_EQ(world.body(keeper)->position, (Vec2{0_fx, 7_fx}));
}

TEST(CarriedBehaviour, ARefusalNamesItsCauseAndChangesNothing) {
    World world({.steering = {.max_behaviours = 2}});
    const BodyId body = add_body(world, {});
    const BodyId other = add_body(world, {5_fx, 0_fx});
    const PointsId wide = world.add_points(std::vector<Vec2>{{-20000_fx, 0_fx}, {20000_fx, 0_fx}});
    const BehaviourId tank = world.add_behaviour(body, Tank{});
    const uint64_t hash = world.hash();
    const auto refusal = [&](const Behaviour& one, Influence influence = {}) {
        return world.add_behaviour(body, one, influence).status().message();
    };
    EXPECT_EQ(refusal(Flee{other, -1_fx}), "range is -1, and must not be negative");
    EXPECT_EQ(refusal(Seek{other}, {.weight = -0.5_fx}), "weight is -0.5, and must not be negative");
    EXPECT_EQ(refusal(Align{.ease = {.slow_radius = -3_fx}}), "slow_radius is -3, and must not be negative");
    EXPECT_EQ(refusal(Flock{.weights = {.cohesion = 17_fx}}), "cohesion is 17, and must be 0 to 16");
    EXPECT_EQ(refusal(Seek{{32001_fx, 0_fx}}), "position x is 32001, outside ±32000");
    EXPECT_EQ(refusal(Pursue{body}), "a behaviour names its own body");
    EXPECT_EQ(refusal(Pursue{}), "the id names no body: it is empty, or its creation failed");
    EXPECT_EQ(refusal(Car{}), "the body is a vehicle already");
    EXPECT_EQ(refusal(JoinFormation{other}), "the leader leads no formation");
    EXPECT_EQ(refusal(FollowFlow{wide, 3}), "columns is 3, and must divide the number of vectors");
    EXPECT_EQ(refusal(FollowPath{wide}), "the path has neighbouring points, or ends, more than 32000 apart");
    EXPECT_FALSE(world.change_behaviour(tank, Car{-1_fx}));
    EXPECT_EQ(world.hash(), hash);

    EXPECT_TRUE(world.change_behaviour(tank, Car{}));
    EXPECT_EQ(std::get<Car>(*world.behaviour(tank)).turning_radius, 2_fx);
    EXPECT_TRUE(world.add_behaviour(other, Wander{}).ok());
    EXPECT_EQ(refusal(Wander{}), "there is one behaviour too many: max_behaviours is 2");
    EXPECT_TRUE(world.destroy(other) && world.add_behaviour(body, Wander{}).ok());
    EXPECT_EQ(World({.steering = {.max_points = -1}}).status().message(), "max_points is -1, and must be 0 to 4194304");
}

TEST(CarriedBehaviour, AWorldWithoutRoomRefusesThemAndStillAligns) {
    World world({.steering = {.max_behaviours = 0}});
    const BodyId body = add_body(world, {});
    EXPECT_EQ(world.add_behaviour(body, Wander{}).status().error(), Error::full);
    ASSERT_TRUE(world.align(body, 90_deg));
    run(world, 60);
    EXPECT_EQ(world.body(body)->heading, 90_deg);
}

TEST(CarriedBehaviour, AFrozenBodyIsNeitherSteeredNorTurned) {
    for (const Behaviour& one :
         {Behaviour(Seek{{0_fx, 9_fx}}), Behaviour(Align{90_deg}), Behaviour(Face{{0_fx, 9_fx}})}) {
        World world;
        const BodyId body = world.create(
            {.shape = circle(0.5_fx), .velocity = {1_fx, 0_fx}, .turn_rate = 9_fx, .physics = {.frozen = true}});
        ASSERT_TRUE(world.add_behaviour(body, one).ok());
        run(world, 10);
        EXPECT_EQ(world.body(body)->velocity, (Vec2{1_fx, 0_fx}));
        EXPECT_EQ(world.body(body)->heading, 0_deg);
    }
}

TEST(CarriedBehaviour, AnAddedForceLastsOneTickAndIsInTheSnapshot) {
    World world({.steering = {.max_behaviours = 1}});
    const BodyId body = add_body(world, {});
    ASSERT_TRUE(world.add_force(body, {2_fx, 0_fx}) && world.add_force(body, {1.75_fx, 0_fx}));
    Snapshot snapshot;
    world.save(snapshot);
    for (int round = 0; round < 2; ++round) {
        ASSERT_TRUE(world.restore(snapshot));
        run(world, 5);
        EXPECT_EQ(world.body(body)->velocity, (Vec2{0.0625_fx, 0_fx}));
    }
}

TEST(CarriedBehaviour, AnOrderBlendsAtPriorityZero) {
    World world;
    const BodyId body = add_body(world, {});
    ASSERT_TRUE(world.go_to(body, {40_fx, 0_fx}));
    const BehaviourId id = world.add_behaviour(body, MatchVelocity{{0_fx, 1_fx}}, {.priority = 1});
    run(world, 30);
    EXPECT_EQ(world.body(body)->velocity, (Vec2{0_fx, 1_fx}));
    ASSERT_TRUE(world.change_behaviour(id, MatchVelocity{{0_fx, 2_fx}}));
    run(world, 30);
    EXPECT_NEAR(degrees(heading(world.body(body)->velocity)), 45, 2);
    ASSERT_TRUE(world.clear_behaviours(body));
    run(world, 30);
    EXPECT_NEAR(degrees(heading(world.body(body)->velocity)), 0, 3);
}

TEST(CarriedBehaviour, AlignFollowsAnotherBodyWithoutLagInEitherOrderOfSlots) {
    World world;
    const BodyId before = add_body(world, {});
    const BodyId model = add_body(world, {2_fx, 0_fx});
    const BodyId after = add_body(world, {4_fx, 0_fx});
    ASSERT_TRUE(world.add_behaviour(model, Align{.turn_rate = 100_fx}).ok());
    for (const BodyId body : {before, after}) ASSERT_TRUE(world.add_behaviour(body, Align{90_deg, 0_fx, model}).ok());
    run(world, 200);
    for (const BodyId body : {before, after}) EXPECT_EQ(world.body(body)->heading, world.body(model)->heading + 90_deg);
}

TEST(CarriedBehaviour, AJumpOutOfReachIsReportedAndNotMade) {
    World world({.gravity = {0_fx, 20_fx}});
    const BodyId body = add_body(world, {});
    ASSERT_TRUE(world.add_behaviour(body, behaviour::Jump{{30_fx, 0_fx}, 5_fx}).ok());
    EXPECT_EQ(run(world, 1).at(0).type, EventType::blocked);
    EXPECT_EQ(world.body(body)->velocity.x, 0_fx);
}

TEST(CarriedBehaviour, ExtremeSettingsKeepToTheLimitsAndRepeat) {
    const auto play = [](unsigned seed, Simd simd) {
        Dice dice(seed);
        const auto extreme = [&] {
            return dice.one_in(4) ? Fixed::max() : dice.one_in(4) ? 0_fx : Fixed::from_double(dice.spread(1e-5, 32767));
        };
        World world({.max_bodies = 24,
                     .tick_rate = static_cast<int32_t>(dice.spread(1, 1001)),
                     .steering = {200},
                     .simd = simd});
        const std::array<WallDef, 1> walls = {{{.position = {0_fx, 900_fx}, .shape = box(50_fx, 5_fx)}}};
        EXPECT_TRUE(world.set_level({.walls = walls}));
        const PointsId points = world.add_points(std::vector{dice.vector(15000), dice.vector(3), dice.vector(15000)});
        std::vector<BodyId> bodies;
        for (int index = 0; index < 24; ++index) {
            bodies.push_back(
                world.create({.position = dice.vector(dice.spread(1e-3, 1e3) * (index % 3 == 0 ? 31 : 0.1)),
                              .shape = circle(Fixed::from_double(dice.spread(0.002, 50))),
                              .collides_with = 1,
                              .max_speed = extreme(),
                              .max_acceleration = extreme(),
                              .max_turn_rate = extreme(),
                              .max_turn_acceleration = extreme()}));
        }
        const auto body = [&] { return bodies[static_cast<size_t>(dice.between(0, 24))]; };
        const auto vector = [&] { return Vec2{extreme(), -extreme()}; };
        const auto mode = static_cast<PathMode>(seed % 3);
        const std::vector<Behaviour> all = {Seek{body()},
                                            Flee{body(), extreme()},
                                            Arrive{body(), {extreme(), extreme(), extreme()}},
                                            Pursue{body(), extreme()},
                                            Evade{body(), extreme(), extreme()},
                                            OffsetPursuit{body(), vector()},
                                            Interpose{body(), body(), -extreme()},
                                            Hide{body(), extreme(), extreme()},
                                            Wander{extreme(), extreme()},
                                            MatchVelocity{vector(), body()},
                                            Flock{min(extreme(), 1024_fx), {16_fx, 16_fx, 16_fx, 16_fx}},
                                            FollowPath{points, mode, extreme()},
                                            FollowFlow{points, 3, vector(), extreme()},
                                            Force{vector()},
                                            GiveWay{},
                                            StayOnPath{points, mode, extreme(), extreme()},
                                            AvoidWalls{extreme(), extreme()},
                                            AvoidCollisions{extreme(), extreme()},

                                            JoinFormation{bodies[0]},
                                            Align{dice.angle(), -extreme(), body(), {extreme(), extreme(), extreme()}},
                                            Face{body()},
                                            Tank{extreme()},
                                            Car{extreme()},
                                            behaviour::Jump{body(), extreme(), Arc::high, extreme()},
                                            Shoot{body(), extreme()}};
        world.add_behaviour(bodies[0],
                            LeadFormation{static_cast<FormationShape>(seed % 5), extreme(), {}, extreme(), extreme()});
        int accepted = 0;
        for (const Behaviour& one : all) {
            for (int copy = 0; copy < 2; ++copy) accepted += world.add_behaviour(body(), one, {extreme()}).ok() ? 1 : 0;
        }
        EXPECT_GT(accepted, 35);
        for (int tick = 0; tick < 12; ++tick) {
            world.step();
            for (const BodyId id : bodies) EXPECT_LE(abs(world.body(id)->turn_rate), world.limits(id)->max_turn_rate);
        }
        return world.hash();
    };
    for (unsigned seed = 0; seed < 150; ++seed) ASSERT_EQ(play(seed, Simd::scalar), play(seed, Simd::best)) << seed;
}

TEST(CarriedFlock, GivesWhatThePureFunctionGivesOnEverySetAndThreadOrder) {
    testing::Backwards backwards;
    std::optional<uint64_t> hash;
    for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::avx512}) {
        Dice dice(1);
        World world({.max_bodies = 1500,
                     .steering = {.max_behaviours = 3000},
                     .simd = simd,
                     .executor = simd == Simd::scalar ? nullptr : &backwards});
        std::vector<Observed> all;
        std::vector<Observed> odd;
        std::vector<std::pair<BodyId, Fixed>> members;
        for (int index = 0; index < 1500; ++index) {
            all.push_back({dice.vector(60 * std::sqrt(dice.between(0, 1))), dice.vector(2)});
            if (index % 2 == 1) odd.push_back(all.back());
            const BodyId body = world.create({.position = all.back().position,
                                              .shape = circle(0.5_fx),
                                              .velocity = all.back().velocity,
                                              .layer = static_cast<Layers>(1 + index % 2),
                                              .collides_with = 0,
                                              .max_acceleration = Fixed::max()});
            members.emplace_back(body, Fixed::from_double(dice.spread(1, 12)));
            if (index % 7 == 0) continue;
            ASSERT_TRUE(world.add_behaviour(body, Flock{members.back().second, {}, 2}).ok());
            if (index % 3 == 0) world.add_behaviour(body, Flock{5_fx, {0_fx, 1_fx, 0_fx, 0_fx}}, {0.5_fx});
        }
        world.step();
        int unlike = 0;
        for (size_t index = 0; index < all.size(); ++index) {
            const Mover mover = {all[index].position, all[index].velocity};
            Blend blend;
            blend.add(index % 7 == 0 ? mover.velocity : flock(mover, odd, members[index].second));
            if (index % 3 == 0 && index % 7 != 0) blend.add(cohesion(mover, all, 5_fx), 0.5_fx);
            // The nudge that parts bodies on one spot can tip one over the edge of the range.
            unlike += gap(world.body(members[index].first)->velocity, *blend.velocity(mover)) > 0.02 ? 1 : 0;
        }
        EXPECT_LE(unlike, 5);
        run(world, 20);
        EXPECT_EQ(world.hash(), hash.value_or(world.hash())) << to_string(simd);
        hash = world.hash();
    }
}

TEST(CarriedFlock, BodiesMadeOnOnePointPart) {
    World world;
    std::vector<BodyId> boids;
    for (int index = 0; index < 12; ++index) {
        boids.push_back(world.create({.shape = circle(0.5_fx), .collides_with = 0}));
        ASSERT_TRUE(world.add_behaviour(boids.back(), Flock{}).ok());
    }
    run(world, 600);
    for (const BodyId first : boids) {
        for (const BodyId second : boids) {
            EXPECT_TRUE(first == second || gap(world.body(first)->position, world.body(second)->position) > 1);
        }
    }
}

class CarriedFormation : public ::testing::Test {
protected:
    void join(Vec2 position) {
        members.push_back(add_body(world, position));
        EXPECT_TRUE(world.add_behaviour(members.back(), JoinFormation{leader}).ok());
    }

    /// The furthest that a slot of the shape is from any member.
    double emptiest_slot(FormationShape shape) {
        std::vector<Vec2> slots(members.size());
        lay_out_slots(shape, 2.5_fx, slots);
        double worst = 0;
        for (const Vec2 slot : slots) {
            const Vec2 place = world.body(leader)->position + rotate(slot, world.body(leader)->heading);
            double least = 1e9;
            for (const BodyId member : members) least = std::min(least, gap(world.body(member)->position, place));
            worst = std::max(worst, least);
        }
        return worst;
    }

    World world;
    BodyId leader = add_body(world, {});
    std::vector<BodyId> members;
};

TEST_F(CarriedFormation, ClosesRanksAsMembersComeAndGoAndChangesShape) {
    const BehaviourId formation = world.add_behaviour(leader, LeadFormation{});
    Dice dice(1);
    for (int round = 0; round < 40; ++round) {
        const auto shape = static_cast<FormationShape>(round / 2 % 5);
        if (round % 2 == 0) world.change_behaviour(formation, LeadFormation{shape});
        for (int index = 0; index < 2; ++index) join(point(-6 + 2 * index, 0) + dice.vector(0.4) + point(0, 60));
        if (round % 3 != 0) {
            ASSERT_TRUE(round % 3 == 1 ? world.destroy(members.front()) : world.clear_behaviours(members.front()));
            world.teleport(members.front(), point(100, 2 * round));
            members.erase(members.begin());
        }
        if (members.size() > 20) {
            for (; members.size() > 10; members.pop_back()) world.destroy(members.back());
        }
        world.align(leader, dice.angle());
        run(world, 3600);
        ASSERT_EQ(emptiest_slot(shape), 0) << round;
    }
}

TEST_F(CarriedFormation, TheLeaderWaitsForAStraggler) {
    ASSERT_TRUE(world.add_behaviour(leader, LeadFormation{.shape = FormationShape::column, .slowest = 0_fx}).ok());
    join({-14_fx, 0_fx});
    ASSERT_TRUE(world.go_to(leader, {30_fx, 0_fx}));
    run(world, 240);
    EXPECT_EQ(world.body(leader)->position, Vec2{});
    run(world, 600);
    EXPECT_GT(world.body(leader)->position.x, 12_fx);
    EXPECT_LT(emptiest_slot(FormationShape::column), 2.5);
}

TEST(CarriedFormationInALevel, FollowsItsLeaderThroughDoorsAndFormsUpAgain) {
    constexpr int32_t columns = 30;
    std::vector<uint16_t> cells(columns * 16);
    for (int32_t row = 0; row < 16; ++row) {
        cells[row * columns + 10] = row == 3 || row == 4 ? 0 : 1;
        cells[row * columns + 16] = row == 12 || row == 13 ? 0 : 1;
    }
    for (int round = 0; round < 5; ++round) {
        World world({.max_bodies = 16});
        ASSERT_TRUE(world.set_tiles({.columns = columns, .rows = 16, .cells = cells, .cell_size = {2_fx, 2_fx}}));
        const BodyId leader = add_body(world, point(14, 10 + 3 * round));
        ASSERT_TRUE(world.add_behaviour(leader, LeadFormation{static_cast<FormationShape>(round % 5)}).ok());
        std::vector<std::pair<BodyId, BehaviourId>> members;
        for (int index = 0; index < 5; ++index) {
            const BodyId member = add_body(world, point(8, 10 + 2 * index));
            members.emplace_back(member, world.add_behaviour(member, JoinFormation{leader}));
        }
        ASSERT_TRUE(world.go_to(leader, {52_fx, 16_fx}));
        run(world, 150 * 60);
        const Body arrived = world.body(leader);
        EXPECT_LT(gap(arrived.position, {52_fx, 16_fx}), 0.5) << round;
        for (const auto& [member, id] : members) {
            const Vec2 slot = std::get<JoinFormation>(*world.behaviour(id)).slot;
            EXPECT_LT(gap(world.body(member)->position, arrived.position + rotate(slot, arrived.heading)), 0.5)
                << round;
        }
    }
}

TEST_F(CarriedFormation, CustomSlotsRunOutAndEndingItFreesTheMembers) {
    const PointsId slots = world.add_points(std::vector<Vec2>{{0_fx, 3_fx}});
    const BehaviourId formation = world.add_behaviour(leader, LeadFormation{.slots = slots});
    join({0_fx, 5_fx});
    const BodyId late = add_body(world, {3_fx, 3_fx});
    EXPECT_EQ(world.add_behaviour(late, JoinFormation{leader}).status().message(),
              "the formation is full: its number of slots is 1");
    ASSERT_TRUE(world.destroy(members[0]) && world.add_behaviour(late, JoinFormation{leader}).ok());
    run(world, 200);
    EXPECT_EQ(world.body(late)->position, (Vec2{0_fx, 3_fx}));
    ASSERT_TRUE(world.remove_behaviour(formation));
    EXPECT_EQ(run(world, 1).at(0).type, EventType::target_lost);
}

}  // namespace
}  // namespace fixstep
