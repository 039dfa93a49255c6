// What the bodies of a world do when they meet, and the events that say so.

#include <array>

#include <fixstep/world.hpp>

#include "support/things.hpp"

namespace fixstep {
namespace {

using testing::at;
using testing::block;
using testing::is_near;

const WorldDef per_tick{.max_bodies = 16, .tick_rate = 1};
constexpr Shape unit_box = box(0.5_fx, 0.5_fx);
constexpr Physics reporting{.reports_contacts = true};

void run(World& world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) ASSERT_TRUE(world.step());
}

std::vector<std::pair<EventType, uint32_t>> happenings(const World& world) {
    std::vector<std::pair<EventType, uint32_t>> found;
    for (const Event& event : world.events()) found.emplace_back(event.type, event.user * 10 + event.other.user);
    return found;
}
using Happenings = decltype(happenings(World()));

TEST(Bodies, HeadOnMeetInTheMiddle) {
    for (const Shape shape : {unit_box, circle(0.5_fx)}) {
        for (const double speed : {0.3, 7.0, 30000.0}) {
            World world(per_tick);
            const BodyId left = world.create({.position = at(-5, 0), .shape = shape, .drive = at(speed, 0)});
            const BodyId right = world.create({.position = at(5, 0), .shape = shape, .drive = at(-speed, 0)});
            run(world, 20);
            EXPECT_TRUE(is_near(world.body(left)->position, at(-0.5, 0))) << speed;
            EXPECT_TRUE(is_near(world.body(right)->position, at(0.5, 0))) << speed;
        }
    }
}

TEST(Bodies, BulletsThatCrossWithinATickHit) {
    World world(per_tick);
    BodyDef def{at(-100, 0), circle(0.05_fx), at(200, 0), {}, {}, Response::stop};
    def.physics = reporting;
    def.user = 1;
    const BodyId first = world.create(def);
    def.position = at(0, -300);
    def.velocity = at(0, 600);
    def.user = 2;
    world.create(def);
    run(world, 1);
    EXPECT_EQ(happenings(world), (Happenings{{EventType::contact, 12}, {EventType::contact, 21}}));
    EXPECT_TRUE(is_near(world.body(first)->position, {}, 0.1));
    EXPECT_TRUE(is_near(world.events()[0].point, world.events()[1].point));
}

TEST(Bodies, EqualBouncersHeadOnTurnRound) {
    World world(per_tick);
    const BodyId left = world.create({at(-3, 0), circle(1_fx), at(4, 0), {}, {}, Response::bounce});
    world.create({at(3, 0), circle(1_fx), at(-4, 0), {}, {}, Response::bounce});
    run(world, 1);
    EXPECT_TRUE(is_near(world.body(left)->position, at(-3, 0)));
    EXPECT_EQ(world.body(left)->velocity, at(-4, 0));
}

TEST(Bodies, ABallLosesHeightAndComesToRest) {
    World world({.max_bodies = 1, .gravity = at(0, 20)});
    ASSERT_TRUE(world.add_wall(block(-5, 5, 5, 6)).ok());
    const BodyId ball = world.create({.shape = circle(1_fx), .response = Response::bounce, .physics = {0.5_fx}});
    run(world, 45);
    Fixed peak = 4_fx;
    for (int tick = 0; tick < 300; ++tick, world.step()) peak = min(peak, world.body(ball)->position.y);
    EXPECT_NEAR(to_double(peak), 3, 0.1);
    EXPECT_EQ(world.body(ball)->position, at(0, 4));
    EXPECT_TRUE(world.body(ball)->grounded);
}

TEST(Bodies, TheHeavierPushesARowAlongTheFloorUntilAWall) {
    for (const Vec2 pull : {at(0, 0), at(0, 0.25)}) {
        World world({.max_bodies = 8, .tick_rate = 1, .gravity = pull});
        for (const WallDef& wall : {block(-9, 0.5, 30, 2), block(20.5, -5, 22, 0.5)}) world.add_wall(wall);
        const BodyId pusher = world.create({.shape = unit_box, .drive = at(0.25, 0), .physics = {.weight = 2}});
        BodyId last;
        for (int crate = 1; crate <= 5; ++crate)
            last = world.create({.position = at(1.125 * crate, 0), .shape = unit_box});
        run(world, 20);
        EXPECT_EQ(world.body(pusher)->position, at(5, 0));
        EXPECT_EQ(world.body(last)->position, at(10, 0));
        run(world, 60);
        EXPECT_EQ(world.body(pusher)->position, at(15, 0));
        EXPECT_EQ(world.body(last)->position, at(20, 0));
    }
}

TEST(Bodies, APlatformPushesACrateAndACharacterUpARamp) {
    for (const bool is_character : {false, true}) {
        World world({.max_bodies = 2, .gravity = at(0, 30)});
        world.add_wall({.points = std::array{at(-9, 0.5), at(2, 0.5), at(22, -9.5), at(22, 2), at(-9, 2)}});
        const BodyId plough = world.create({.position = at(-2, 0),
                                            .shape = box(1_fx, 20_fx),
                                            .layer = 2,
                                            .collides_with = 4,
                                            .drive = at(7.5, 0),
                                            .physics = {.platform = true}});
        const BodyId pushed = world.create(
            {.shape = unit_box, .layer = 4, .character = is_character ? std::optional(CharacterDef{}) : std::nullopt});
        for (int tick = 0; tick < 96; ++tick) {
            run(world, 1);
            EXPECT_TRUE(world.events().empty()) << tick;
        }
        EXPECT_EQ(world.body(plough)->position, at(10, 0));
        EXPECT_TRUE(is_near(world.body(pushed)->position, at(11.5, -5), 0.01));
    }
}

TEST(Bodies, APlatformLiftsPlainBodiesAndStopsShortOfCrushing) {
    World world({.max_bodies = 4, .gravity = at(0, 900)});
    world.add_wall(block(-50, 100, 50, 110));
    const BodyId lift = world.create({.position = at(0, 204),
                                      .shape = box(40_fx, 4_fx),
                                      .user = 1,
                                      .drive = at(0, -180),
                                      .physics = {.platform = true, .one_way = true}});
    const BodyId rider =
        world.create({.position = at(-20, 192), .shape = box(4_fx, 8_fx), .user = 2, .character = CharacterDef{}});
    const BodyId faller = world.create({.position = at(20, 170), .shape = box(4_fx, 4_fx), .user = 3});
    for (int tick = 0; tick < 20; ++tick) {
        run(world, 1);
        EXPECT_TRUE(world.body(rider)->grounded);
        EXPECT_TRUE(world.events().empty());
    }
    EXPECT_EQ(world.body(rider)->position.y, 132_fx);
    EXPECT_EQ(world.body(faller)->position.y, 136_fx);
    EXPECT_TRUE(world.body(faller)->grounded);
    for (int tick = 0; tick < 10; ++tick) {
        run(world, 1);
        EXPECT_EQ(happenings(world), tick < 4 ? Happenings{} : (Happenings{{EventType::crush, 12}})) << tick;
    }
    EXPECT_EQ(world.body(lift)->position.y, 130_fx);
    EXPECT_EQ(world.body(rider)->position.y, 118_fx);
}

TEST(Bodies, RulesLetShotsCrossWaterAndTheirOwner) {
    World world(per_tick);
    world.add_wall({at(10, 0), box(1_fx, 5_fx), {}, false, 4, 7});
    const BodyId owner = world.create({.position = at(2, 0), .shape = unit_box, .user = 1});
    world.create({.position = at(5, 0), .shape = unit_box, .layer = 8, .user = 2, .physics = reporting});
    world.create({.position = at(20, 0), .shape = unit_box, .user = 3, .physics = reporting});
    const BodyId shot =
        world.create({.shape = circle(0.25_fx), .velocity = at(50, 0), .layer = 2, .user = 4, .physics = reporting});
    ASSERT_TRUE(world.set_response(2, all_layers, Response::stop));
    ASSERT_TRUE(world.set_response(2, 4 | 8, Response::cross));
    ASSERT_TRUE(world.set_ignored(shot, owner));
    std::array<Hit, 4> hits;
    const uint64_t hash = world.hash();
    EXPECT_EQ(world.try_move(shot, at(50, 0), hits)->hit_count, 3U);
    EXPECT_EQ(world.hash(), hash);
    run(world, 1);
    EXPECT_EQ(happenings(world), (Happenings{{EventType::cross, 24},
                                             {EventType::cross, 42},
                                             {EventType::cross, 47},
                                             {EventType::contact, 43},
                                             {EventType::contact, 34}}));
    EXPECT_EQ(world.events()[3].point, at(19.5, 0));
    EXPECT_EQ(world.body(shot)->position, hits[2].position);
}

TEST(Bodies, ShortStepsReportTilesAndBodies) {
    const testing::Rows rows{"....", "####"};
    World world(per_tick);
    ASSERT_TRUE(world.set_tiles(rows.map()));
    world.create(
        {.position = at(1.5, 0.7), .shape = box(0.25_fx, 0.25_fx), .drive = at(0.125, 0.125), .physics = reporting});
    run(world, 1);
    ASSERT_EQ(world.events().size(), 1U);
    EXPECT_EQ(world.events()[0].other.index, 5U);
    EXPECT_EQ(world.events()[0].point, at(1.625, 1));
    const BodyId other = world.create({.position = at(2.1875, 0.75), .shape = box(0.25_fx, 0.25_fx)});
    run(world, 1);
    ASSERT_EQ(world.events().size(), 2U);
    EXPECT_TRUE(std::ranges::any_of(world.events(), [&](const Event& event) { return event.other.body() == other; }));
}

TEST(Bodies, StopAtTheLimitAndSaySo) {
    World world(per_tick);
    const BodyId body = world.create({.position = at(31990, -31999.75), .shape = unit_box, .velocity = at(20000, 0)});
    run(world, 1);
    EXPECT_EQ(world.body(body)->position, at(32000, -31999.75));
    ASSERT_EQ(happenings(world), (Happenings{{EventType::limit, 0}}));
    EXPECT_EQ(world.events()[0].point, at(32000, -31999.75));
    EXPECT_EQ(world.events()[0].normal, at(-1, 0));
    ASSERT_TRUE(world.add_impulse(body, at(0, -0.375)));
    run(world, 1);
    EXPECT_EQ(world.body(body)->position, at(32000, -32000));
    EXPECT_EQ(happenings(world), (Happenings{{EventType::limit, 0}}));
}

TEST(Bodies, OverlappingCirclesPartEvenlyAndNeverThroughAGap) {
    World world(per_tick);
    const BodyId first = world.create({.shape = circle(5_fx)});
    const BodyId second = world.create({.position = at(3, 4), .shape = circle(5_fx)});
    EXPECT_TRUE(*world.push_apart(first, second));
    EXPECT_TRUE(is_near(world.body(first)->position, at(-1.5, -2)));
    EXPECT_TRUE(is_near(world.body(second)->position, at(4.5, 6)));

    for (const WallDef& wall : {block(100, -50, 101, -4.5), block(100, 4.5, 101, 50)}) world.add_wall(wall);
    world.teleport(second, at(97, 0));
    for (int shove = 0; shove < 20; ++shove) {
        world.teleport(first, world.body(second)->position - at(2, 0));
        EXPECT_TRUE(*world.push_apart(first, second));
    }
    world.set_physics(first, {.weight = 9});
    world.set_drive(first, at(3, 0));
    run(world, 50);
    EXPECT_NEAR(to_double(world.body(second)->position.x), 100 - std::sqrt(25 - 4.5 * 4.5), 0.001);
}

TEST(Bodies, GrowAndArePushedOut) {
    World world(per_tick);
    world.add_wall(block(-9, 0.5, 9, 2));
    const BodyId body = world.create({.shape = unit_box});
    ASSERT_TRUE(world.resize(body, box(0.5_fx, 1_fx)));
    EXPECT_TRUE(*world.push_out(body));
    EXPECT_EQ(world.move(body, at(3, 3))->position, at(3, -0.5));
    std::array<Body, 2> all;
    EXPECT_EQ(world.read_bodies(all), 1U);
    EXPECT_EQ(all[0].position, at(3, -0.5));
}

TEST(Bodies, RefusedCallsChangeNothing) {
    World world(per_tick);
    const BodyId stale = world.create({.shape = unit_box});
    world.destroy(stale);
    const BodyId body = world.create({.shape = unit_box, .velocity = at(30000, 0)});
    world.step();
    const uint64_t hash = world.hash();
    EXPECT_EQ(world.resize(body, {}).error(), Error::invalid_argument);
    EXPECT_EQ(world.teleport(body, at(32001, 0)).error(), Error::out_of_range);
    EXPECT_EQ(world.add_impulse(body, at(30000, 0)).error(), Error::out_of_range);
    EXPECT_EQ(world.set_physics(body, {.restitution = -1_fx}).error(), Error::out_of_range);
    EXPECT_EQ(world.set_physics(body, {.max_fall_speed = -1_fx}).error(), Error::invalid_argument);
    EXPECT_EQ(world.set_ignored(body, body).error(), Error::invalid_argument);
    for (const Status& status :
         {world.set_ignored(body, stale), world.push_out(stale).status(), world.push_apart(body, stale).status(),
          world.try_move(stale, {}).status(), world.physics(stale).status(), world.drop_through(stale),
          world.add_sensor({.shape = unit_box, .rides_on = stale}).status()})
        EXPECT_EQ(status.error(), Error::stale_id);
    EXPECT_EQ(world.hash(), hash);
}

TEST(Sensors, SeeBodiesEnterStayLeaveAndFlyThrough) {
    World world(per_tick);
    const SensorId zone = world.add_sensor({.position = at(10, 0), .shape = box(1_fx, 5_fx), .detects = 1, .user = 1});
    world.create({.position = at(0, 2), .shape = unit_box, .velocity = at(1000, 0), .user = 1});
    const BodyId walker = world.create({.position = at(8, 0), .shape = unit_box, .velocity = at(1, 0), .user = 2});
    world.create({.position = at(10, -3), .shape = unit_box, .layer = 2, .user = 3});
    run(world, 1);
    EXPECT_EQ(happenings(world),
              (Happenings{{EventType::sensor_enter, 11}, {EventType::sensor_exit, 11}, {EventType::sensor_enter, 21}}));
    Snapshot inside;
    world.save(inside);
    for (int way = 0; way < 3; ++way) {
        ASSERT_TRUE(world.restore(inside));
        run(world, 2);
        EXPECT_TRUE(world.events().empty());
        EXPECT_EQ(*world.sensed_bodies(zone), 1U);
        if (way > 0) world.set_velocity(walker, {});
        if (way == 1) world.set_sensor_enabled(zone, false);
        if (way == 2) world.destroy(walker);
        run(world, 1);
        EXPECT_EQ(happenings(world), (Happenings{{EventType::sensor_exit, 21}}));
        EXPECT_EQ(world.events()[0].other.sensor(), zone);
    }
}

TEST(Sensors, RideAndAreMirrored) {
    World world(per_tick);
    const BodyId knight = world.create({.shape = unit_box, .velocity = at(0, 100)});
    const SensorId sword = world.add_sensor({.position = at(1, 0), .shape = box(1_fx, 0.125_fx), .rides_on = knight});
    world.create({.position = at(2, 50), .shape = unit_box, .user = 1});
    world.create({.position = at(-2, 50), .shape = unit_box, .user = 2});
    run(world, 1);
    EXPECT_EQ(happenings(world), (Happenings{{EventType::sensor_enter, 10}, {EventType::sensor_exit, 10}}));
    ASSERT_TRUE(world.set_sensor_mirrored(sword, true));
    world.set_velocity(knight, at(0, -50));
    run(world, 1);
    EXPECT_EQ(happenings(world), (Happenings{{EventType::sensor_enter, 20}}));
    world.destroy(knight);
    EXPECT_EQ(world.sensor(sword).status().error(), Error::stale_id);
}

TEST(Sensors, ReportWhenTheyRunOutOfRoom) {
    World world({.max_bodies = 4, .max_sensors = 1, .max_sensor_overlaps = 2});
    const SensorId zone = world.add_sensor({.shape = circle(9_fx)});
    EXPECT_EQ(world.add_sensor({.shape = circle(9_fx)}).status().error(), Error::full);
    for (int body = 0; body < 3; ++body) world.create({.position = at(body, 0), .shape = unit_box, .collides_with = 0});
    EXPECT_EQ(world.step().message(), "some bodies were not sensed: max_sensor_overlaps is 2");
    EXPECT_EQ(*world.sensed_bodies(zone), 2U);
}

TEST(LevelEdits, AreUndoneAndRedoneByRestore) {
    const testing::Rows rows{"..#.."};
    const std::array walls{block(3.25, 0, 3.5, 1)};
    World world(per_tick);
    World other(per_tick);
    for (World* each : {&world, &other}) ASSERT_TRUE(each->set_level({.tiles = rows.map(), .walls = walls}));
    const auto seen = [](World& in) { return in.ray(at(0.5, 0.5), at(9, 0.5))->point.x; };
    std::array<Snapshot, 4> saved;
    world.save(saved[0]);
    world.set_tile(2, 0, 0);
    world.save(saved[1]);
    world.remove_wall(world.level().loaded_wall(0));
    world.save(saved[2]);
    world.add_wall({.points = std::array{at(4, 0), at(4, 1), at(4.5, 1)}});
    world.save(saved[3]);
    for (const size_t index : {0U, 3U, 1U, 2U, 3U, 0U}) {
        for (World* each : {&world, &other}) {
            ASSERT_TRUE(each->restore(saved[index]));
            EXPECT_EQ(seen(*each), (std::array{2_fx, 3.25_fx, 5_fx, 4_fx}[index]));
        }
    }
}

}  // namespace
}  // namespace fixstep
