// The same calls in C and in C++, with no field at its default, give the same hashes and answers.

#include <algorithm>
#include <bit>

#include <fixstep/fixstep.hpp>

#include "capi/support.hpp"
#include "support/things.hpp"

namespace fixstep::testing {
namespace {

fxs_vec2 in_c(Vec2 vector) { return {vector.x.raw(), vector.y.raw()}; }
fxs_body_id in_c(BodyId id) { return {id.slot, id.generation}; }

void expect_same(const fxs_target& c, const Target& cpp) {
    EXPECT_EQ(std::tuple(c.kind, c.layer, c.index, c.generation, c.user),
              std::tuple(static_cast<int32_t>(cpp.kind), uint32_t{cpp.layer}, cpp.index, cpp.generation, cpp.user));
}

void expect_same(const fxs_hit& c, const Hit& cpp) {
    EXPECT_EQ(std::tuple(c.time, c.position, c.point, c.normal, c.crossed != 0),
              std::tuple(cpp.time.raw(), in_c(cpp.position), in_c(cpp.point), in_c(cpp.normal), cpp.crossed));
    expect_same(c.target, cpp.target);
}

/// A level with every kind of part, in both languages.
class CAndCpp : public ::testing::Test {
protected:
    void start(Vec2 gravity) {
        cpp_ = World({.max_bodies = 64,
                      .tick_rate = 30,
                      .seed = 7,
                      .gravity = gravity,
                      .max_characters = 3,
                      .navigation = {.work_per_tick = 900},
                      .steering = {.max_behaviours = 60}});
        fxs_world_def def = fxs_default_world_def();
        def.max_bodies = 64;
        def.tick_rate = 30;
        def.seed = 7;
        def.gravity = in_c(gravity);
        def.max_characters = 3;
        def.navigation.work_per_tick = 900;
        def.steering.max_behaviours = 60;
        owned_ = make_c_world(def);
        c_ = owned_.get();

        std::vector<uint16_t> cells(40 * 20);
        std::fill_n(&cells[40 * 19], 40, 1);
        cells[40 * 18 + 9] = 2;
        const std::array ramp{at(0, 1), at(1, 1), at(1, 0)};
        const std::array parts{WallDef{.points = ramp}};
        const std::array kinds{TileKind{.terrain = 1}, TileKind{TileForm::solid, 3, 0, 11},
                               TileKind{TileForm::shaped, 1, 0, 12, parts}};
        const std::array walls{WallDef{at(20, 10), box(1_fx, 3_fx), {}, false, 2, 13},
                               WallDef{at(5, 16), box(2_fx, 0.25_fx), {}, true}};
        ASSERT_TRUE(cpp_.set_level({{40, 20, cells, kinds, at(1, 1), at(-1, 0), Edge::open}, walls, 9, 20}));

        const std::array c_ramp{xy(0, 1), xy(1, 1), xy(1, 0)};
        fxs_wall_def c_part = fxs_default_wall_def();
        c_part.points = {c_ramp.data(), 3};
        std::array c_kinds{fxs_default_tile_kind(), fxs_default_tile_kind(), fxs_default_tile_kind()};
        c_kinds[0].terrain = 1;
        c_kinds[1] = {sizeof(fxs_tile_kind), FXS_TILE_SOLID, 3, 0, 11};
        c_kinds[2] = {sizeof(fxs_tile_kind), FXS_TILE_SHAPED, 1, 0, 12, 0, {&c_part, 1}};
        const std::array c_walls{fxs_wall_def{sizeof(fxs_wall_def), xy(20, 10), {xy(1, 3)}, 0, 2, 13},
                                 fxs_wall_def{sizeof(fxs_wall_def), xy(5, 16), {xy(2, 0.25)}, -5, 1}};
        fxs_level_def level = fxs_default_level_def();
        level.tiles = {
            40, 20, xy(1, 1), xy(-1, 0), FXS_EDGE_OPEN, 1, {cells.data(), cells.size()}, {c_kinds.data(), 3}};
        level.walls = {c_walls.data(), 2};
        level.max_added_pieces = 9;
        level.max_tile_edits = 20;
        ASSERT_OK(fxs_set_level(c_, &level));
    }

    BodyId ball(double x, double y) {
        add_ball(c_, x, y);
        return cpp_.create({.position = at(x, y), .shape = circle(0.5_fx)});
    }

    /// Both calls have been made by now.
    void same(fxs_status in_c, const Status& in_cpp) {
        SCOPED_TRACE("call " + std::to_string(++calls_));
        EXPECT_OK(in_c);
        EXPECT_TRUE(in_cpp) << in_cpp.message();
        EXPECT_EQ(hash_of(c_), cpp_.hash());
        run(4);
    }

    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            EXPECT_OK(fxs_step(c_));
            cpp_.step();
            ASSERT_EQ(hash_of(c_), cpp_.hash());
            std::array<fxs_event, 128> events;
            size_t count = 0;
            ASSERT_OK(fxs_read_events(c_, events.data(), events.size(), &count));
            ASSERT_EQ(count, cpp_.events().size());
            for (const fxs_event* c = events.data(); const Event& cpp : cpp_.events()) {
                EXPECT_EQ(std::tuple(c->type, c->body.slot, c->user, c->point, c->normal),
                          std::tuple(static_cast<int32_t>(cpp.type), cpp.body.slot, cpp.user, in_c(cpp.point),
                                     in_c(cpp.normal)));
                expect_same(c++->other, cpp.other);
            }
            events_ += count;
        }
    }

    World cpp_;
    OwnedWorld owned_{nullptr, &fxs_destroy_world};
    fxs_world* c_ = nullptr;
    int calls_ = 0;
    size_t events_ = 0;
};

TEST_F(CAndCpp, MoveBodiesAndCharactersAlike) {
    start(at(0, 20));
    fxs_body_def def = fxs_default_body_def();
    def = {def.struct_size,
           xy(3, 4),
           {xy(0.25, 0.5), FXS_FIXED(0.125)},
           xy(1, -2),
           FXS_DEGREES(-30),
           FXS_FIXED(12),
           FXS_BOUNCE,
           5,
           0xFFF7,
           99,
           {},
           FXS_FIXED(3),
           FXS_FIXED(9),
           FXS_FIXED(100),
           FXS_FIXED(200),
           {2, 3},
           {FXS_FIXED(0.5), 4, FXS_FIXED(1.5), FXS_FIXED(25), 0, 0, 0, 1}};
    const BodyId a = cpp_.create({at(3, 4),
                                  {at(0.25, 0.5), 0.125_fx},
                                  at(1, -2),
                                  -30_deg,
                                  12_fx,
                                  Response::bounce,
                                  5,
                                  0xFFF7,
                                  99,
                                  {},
                                  3_fx,
                                  9_fx,
                                  100_fx,
                                  200_fx,
                                  {2, 3},
                                  {0.5_fx, 4, 1.5_fx, 25_fx, false, false, false, true}});
    same(fxs_create_body(c_, &def, nullptr), {});
    def = ball_at(6, 18);
    def.character = {1, {FXS_DEGREES(60), FXS_FIXED(0.5), 0, FXS_UNSET}};
    const BodyId hero =
        cpp_.create({.position = at(6, 18), .shape = circle(0.5_fx), .character = CharacterDef{60_deg, 0.5_fx, 0_fx}});
    same(fxs_create_body(c_, &def, nullptr), {});
    const BodyId b = ball(12, 3);
    const fxs_body_id c_a = in_c(a), c_b = in_c(b), c_hero = in_c(hero);

    fxs_sensor_def sensor = fxs_default_sensor_def();
    sensor = {sensor.struct_size, xy(1, 0), {xy(9, 9)}, c_hero, 4, 1, 1, 77};
    fxs_sensor_id c_sensor;
    const SensorId cpp_sensor = cpp_.add_sensor({at(1, 0), box(9_fx, 9_fx), hero, 4, true, true, 77});
    same(fxs_add_sensor(c_, &sensor, &c_sensor), {});
    same(fxs_walk(c_, c_hero, FXS_FIXED(4)), cpp_.walk(hero, 4_fx));
    same(fxs_jump(c_, c_hero, FXS_FIXED(9)), cpp_.jump(hero, 9_fx));
    same(fxs_walk(c_, c_hero, FXS_UNSET), cpp_.walk(hero, {}));
    same(fxs_drop_through(c_, c_hero), cpp_.drop_through(hero));
    same(fxs_set_velocity(c_, c_b, xy(1, 2)), cpp_.set_velocity(b, at(1, 2)));
    same(fxs_set_drive(c_, c_b, xy(3, 1)), cpp_.set_drive(b, at(3, 1)));
    same(fxs_clear_drive(c_, c_b), cpp_.set_drive(b, {}));
    same(fxs_set_heading(c_, c_b, FXS_DEGREES(200), FXS_ONE), cpp_.set_heading(b, 200_deg, 1_fx));
    same(fxs_set_layers(c_, c_b, 6, 3), cpp_.set_layers(b, 6, 3));
    same(fxs_set_user(c_, c_b, 0xFFFFFFFF), cpp_.set_user(b, 0xFFFFFFFF));
    same(fxs_set_manners(c_, c_b, {1, 9}), cpp_.set_manners(b, {1, 9}));
    same(fxs_teleport(c_, c_b, xy(14, 9)), cpp_.teleport(b, at(14, 9)));
    same(fxs_set_response(c_, c_b, FXS_STOP), cpp_.set_response(b, Response::stop));
    same(fxs_set_layer_response(c_, 4, 2, FXS_CROSS), cpp_.set_response(4, 2, Response::cross));
    same(fxs_set_layer_response(c_, 4, 2, FXS_UNSET), cpp_.set_response(4, 2, {}));
    same(fxs_set_ignored(c_, c_a, c_b, 1), cpp_.set_ignored(a, b));
    same(fxs_add_impulse(c_, c_a, xy(5, -1)), cpp_.add_impulse(a, at(5, -1)));
    same(fxs_resize(c_, c_a, fxs_capsule(FXS_FIXED(0.25), FXS_FIXED(0.125))),
         cpp_.resize(a, capsule(0.25_fx, 0.125_fx)));
    same(fxs_set_tile(c_, 3, 18, 1), cpp_.set_tile(3, 18, 1));
    same(fxs_set_gravity(c_, xy(1, 15)), (cpp_.set_gravity(at(1, 15)), Status()));
    same(fxs_set_sensor_mirrored(c_, c_sensor, 0), cpp_.set_sensor_mirrored(cpp_sensor, false));
    same(fxs_set_sensor_enabled(c_, c_sensor, 0), cpp_.set_sensor_enabled(cpp_sensor, false));
    run(60);
    EXPECT_GT(events_, 3U);

    fxs_character_state state;
    ASSERT_OK(fxs_get_character(c_, c_hero, &state));
    EXPECT_EQ(state.grounded, 1);
    expect_same(state.ground, cpp_.character(hero)->ground);
    std::array<fxs_body, 3> bodies;
    size_t count = 0;
    ASSERT_OK(fxs_read_bodies(c_, bodies.data(), 3, &count));
    for (const fxs_body& c : bodies) {
        const Body cpp = cpp_.body({c.id.slot, c.id.generation});
        EXPECT_EQ(
            std::tuple(c.position, c.velocity, c.shape.radius, c.heading, c.turn_rate, c.layer, c.collides_with, c.user,
                       c.grounded != 0),
            std::tuple(in_c(cpp.position), in_c(cpp.velocity), cpp.shape.radius.raw(), cpp.heading.raw(),
                       cpp.turn_rate.raw(), uint32_t{cpp.layer}, uint32_t{cpp.collides_with}, cpp.user, cpp.grounded));
        fxs_body single;
        ASSERT_OK(fxs_get_body(c_, c.id, &single));
        EXPECT_EQ(std::memcmp(&single, &c, sizeof(c)), 0);
    }
    same(fxs_set_character(c_, c_hero, nullptr), cpp_.set_character(hero, {}));
    same(fxs_destroy_body(c_, c_a), cpp_.destroy(a));
}

TEST_F(CAndCpp, GiveOrdersAlike) {
    start({});
    const BodyId a = ball(3, 10), b = ball(30, 4);
    const fxs_body_id c_a = in_c(a), c_b = in_c(b);
    same(fxs_set_terrain_cost(c_, 2, 1, FXS_FIXED(3)), cpp_.set_terrain_cost(2, 1, 3_fx));
    same(fxs_set_movement_class(c_, c_a, 2), cpp_.set_movement_class(a, 2));
    same(fxs_go_to(c_, c_a, xy(30, 10), FXS_NOW), cpp_.go_to(a, at(30, 10)));
    same(fxs_approach_body(c_, c_a, c_b, FXS_ONE, FXS_QUEUED), cpp_.approach(a, b, 1_fx, When::queued));
    const fxs_level* level = nullptr;
    fxs_wall_id wall;
    ASSERT_OK(fxs_get_level(c_, &level));
    ASSERT_OK(fxs_level_loaded_wall(level, 0, &wall));
    same(fxs_approach_wall(c_, c_b, wall, FXS_ONE, FXS_NOW), cpp_.approach(b, *cpp_.level().loaded_wall(0), 1_fx));
    same(fxs_approach_area(c_, c_b, {xy(1, 2), xy(3, 4)}, 0, FXS_NOW),
         cpp_.approach(b, Bounds{at(1, 2), at(3, 4)}, 0_fx));
    const std::array goals{xy(2, 2), xy(35, 15)};
    same(fxs_go_to_nearest(c_, c_b, goals.data(), 2, FXS_NOW), cpp_.go_to_nearest(b, std::array{at(2, 2), at(35, 15)}));
    same(fxs_hold(c_, c_b), cpp_.hold(b));
    same(fxs_stop(c_, c_b), cpp_.stop(b));
    same(fxs_align(c_, c_b, FXS_DEGREES(170)), cpp_.align(b, 170_deg));
    same(fxs_add_force(c_, c_b, xy(2, 1)), cpp_.add_force(b, at(2, 1)));
    same(fxs_stop_aligning(c_, c_b), cpp_.stop_aligning(b));

    const std::array ids{c_b, c_a};
    same(fxs_go_to_each(c_, ids.data(), goals.data(), 2), (cpp_.go_to(b, at(2, 2)), cpp_.go_to(a, at(35, 15))));
    same(fxs_teleport_each(c_, ids.data(), goals.data(), 2),
         (cpp_.teleport(b, at(2, 2)), cpp_.teleport(a, at(35, 15))));
    same(fxs_set_velocity_each(c_, ids.data(), goals.data(), 1), cpp_.set_velocity(b, at(2, 2)));
    same(fxs_set_drive_each(c_, ids.data(), goals.data(), 1), cpp_.set_drive(b, at(2, 2)));

    std::array<fxs_vec2, 2> positions;
    std::array<fxs_angle, 2> headings;
    const fxs_columns columns{.positions = positions.data(), .headings = headings.data()};
    ASSERT_OK(fxs_read_columns_of(c_, ids.data(), 2, &columns));
    EXPECT_EQ(std::tuple(positions[0], headings[1]),
              std::tuple(in_c(cpp_.body(b)->position), cpp_.body(a)->heading.raw()));
    size_t count = 0;
    ASSERT_OK(fxs_read_columns(c_, &columns, 2, &count));
    EXPECT_EQ(std::tuple(positions[0], headings[1]),
              std::tuple(in_c(cpp_.body(a)->position), cpp_.body(b)->heading.raw()));
}

TEST_F(CAndCpp, GiveEveryKindOfBehaviourAlike) {
    using namespace behaviour;
    start({});
    const BodyId t = ball(30, 4), u = ball(33, 9);
    const std::array c_points{xy(2, 2), xy(9, 3), xy(9, 9), xy(1, 8)};
    const PointsId points = cpp_.add_points(std::array{at(2, 2), at(9, 3), at(9, 9), at(1, 8)});
    fxs_points_id c_list;
    same(fxs_add_points(c_, c_points.data(), 4, &c_list), {});
    const Vec2 spot = at(8, 7);
    const Ease ease{3_fx, 1_fx, 0.5_fx};

    // Each kind must find its own fields among all of these.
    fxs_behaviour all{sizeof(fxs_behaviour),
                      0,
                      {xy(8, 7), in_c(t)},
                      {xy(8, 7), in_c(u)},
                      in_c(t),
                      in_c(t),
                      in_c(u),
                      c_list,
                      c_list,
                      c_list,
                      xy(1, 2),
                      xy(1, 0.5),
                      xy(0.5, 1),
                      xy(-1, -2),
                      {},
                      {},
                      {FXS_FIXED(3), FXS_ONE, FXS_ONE / 2},
                      {1, 2, 3, 4, FXS_ONE},
                      7,
                      FXS_PATH_CLOSED,
                      FXS_FORMATION_BOX,
                      FXS_ARC_HIGH,
                      2,
                      FXS_DEGREES(45)};
    all.range = FXS_FIXED(30), all.horizon = FXS_FIXED(1.25), all.share = FXS_FIXED(0.25), all.margin = FXS_FIXED(0.75);
    all.turn_rate = FXS_FIXED(20), all.period = FXS_FIXED(2), all.look_ahead = FXS_FIXED(1.5);
    all.cell_size = FXS_FIXED(4), all.half_width = FXS_FIXED(2.5), all.spacing = FXS_FIXED(3.5),
    all.slack = FXS_FIXED(5);
    all.slowest = FXS_FIXED(0.5), all.tolerance = FXS_FIXED(15), all.turning_radius = FXS_FIXED(6);
    all.speed = FXS_FIXED(7), all.height = FXS_FIXED(8);
    Place at_t = t, at_u = u;
    at_t.point = at_u.point = spot;
    const std::vector<Behaviour> kinds{
        Seek{at_t},
        Flee{at_u, 30_fx},
        Arrive{at_t, ease},
        Pursue{t, 1.25_fx},
        Evade{u, 30_fx, 1.25_fx},
        OffsetPursuit{t, at(1, 2)},
        Interpose{t, u, 0.25_fx},
        Hide{u, 30_fx, 0.75_fx, 7},
        behaviour::Wander{20_fx, 2_fx},
        MatchVelocity{at(1, 0.5), t},
        Flock{30_fx, {Fixed::from_raw(1), Fixed::from_raw(2), Fixed::from_raw(3), Fixed::from_raw(4), 1_fx}, 7},
        FollowPath{points, PathMode::closed, 1.5_fx},
        FollowFlow{points, 2, at(-1, -2), 4_fx},
        JoinFormation{t},
        Force{at(0.5, 1)},
        StayOnPath{points, PathMode::closed, 2.5_fx, 1.25_fx},
        AvoidWalls{1.25_fx, 0.75_fx},
        AvoidCollisions{1.25_fx, 0.75_fx, 7},
        GiveWay{},
        LeadFormation{FormationShape::box, 3.5_fx, points, 5_fx, 0.5_fx},
        Align{45_deg, 20_fx, t, ease},
        Face{at_t},
        LookWhereGoing{},
        Tank{15_fx},
        Car{6_fx},
        behaviour::Jump{at_t, 7_fx, Arc::high, 8_fx},
        Shoot{t, 7_fx}};
    ASSERT_EQ(kinds.size(), std::variant_size_v<Behaviour>);
    const fxs_behaviour lead = fxs_default_behaviour(FXS_BEHAVIOUR_LEAD_FORMATION);
    same(fxs_add_behaviour(c_, in_c(t), &lead, nullptr, nullptr), cpp_.add_behaviour(t, LeadFormation{}).status());

    const fxs_influence influence{FXS_FIXED(0.5), -3};
    for (const Behaviour& kind : kinds) {
        const BodyId body = ball(4, 4);
        fxs_behaviour_id id;
        ASSERT_OK(fxs_add_behaviour(c_, in_c(body), &all, &influence, &id));
        fxs_behaviour stored;
        ASSERT_OK(fxs_get_behaviour(c_, id, &stored));
        EXPECT_EQ(stored.kind, all.kind++);
        const Result<BehaviourId> cpp_id = cpp_.add_behaviour(body, kind, {0.5_fx, -3});
        same(fxs_change_behaviour(c_, id, &stored, &influence), cpp_.change_behaviour(cpp_id, kind, {0.5_fx, -3}));
        same(fxs_destroy_body(c_, in_c(body)), cpp_.destroy(body));
    }
}

TEST_F(CAndCpp, AnswerQueriesAlike) {
    start({});
    const BodyId a = ball(15, 10);
    for (const double x : {17.0, 18.25}) ball(x, 10);
    fxs_hit hit;
    const fxs_filter filter{3, xy(0, -1), in_c(a)};
    ASSERT_OK(fxs_ray(c_, xy(15, 10), xy(30, 10.5), &filter, &hit));
    expect_same(hit, cpp_.ray(at(15, 10), at(30, 10.5), {3, at(0, -1), a}));
    EXPECT_EQ(fxs_target_body(hit.target).slot, 1U);
    EXPECT_EQ(fxs_target_wall(hit.target).generation, 0U);

    std::array<fxs_target, 40> c_found;
    std::array<Target, 40> found;
    size_t count = 0;
    ASSERT_OK(
        fxs_find_overlaps(c_, fxs_box(FXS_FIXED(6), FXS_FIXED(6)), xy(18, 14), nullptr, c_found.data(), 40, &count));
    ASSERT_EQ(count, *cpp_.find_overlaps(box(6_fx, 6_fx), at(18, 14), found));
    ASSERT_GT(count, 10U);
    for (size_t index = 0; index < count; ++index) expect_same(c_found[index], found[index]);

    same(fxs_set_layer_response(c_, 1, 1, FXS_CROSS), cpp_.set_response(1, 1, Response::cross));
    std::array<fxs_hit, 2> c_hits;
    std::array<Hit, 2> hits;
    fxs_moved moved;
    same(fxs_move(c_, in_c(a), xy(30, 10), c_hits.data(), 2, &moved), cpp_.move(a, at(30, 10), hits).status());
    EXPECT_EQ(std::tuple(moved.hit_count, moved.is_buffer_full, moved.position), std::tuple(3U, 1, xy(18.5, 10)));
    for (size_t index = 0; index < 2; ++index) expect_same(c_hits[index], hits[index]);

    fxs_route_query query = fxs_default_route_query();
    query.shape = fxs_circle(FXS_ONE);
    query.from = xy(10, 10), query.to = xy(30, 10);
    fxs_route route;
    ASSERT_OK(fxs_find_route(c_, &query, nullptr, 0, &route));
    const Route cpp_route = cpp_.find_route({circle(1_fx), at(10, 10), at(30, 10)});
    EXPECT_EQ(std::tuple(route.length, size_t{route.point_count}),
              std::tuple(cpp_route.length.raw(), cpp_route.point_count));
}

TEST(CLayers, SteerAsTheCppOnesDo) {
    Mover cpp{at(1, 2), at(0.5, -1), 30_deg, 5_fx, 0.5_fx, {3_fx, 7_fx, 200_fx, 500_fx}, 50};
    fxs_mover c{xy(1, 2),
                xy(0.5, -1),
                FXS_DEGREES(30),
                FXS_FIXED(5),
                FXS_ONE / 2,
                {FXS_FIXED(3), FXS_FIXED(7), FXS_FIXED(200), FXS_FIXED(500)},
                50};
    const Observed other{at(4, 3), at(-1, 0), 10_deg, 1_fx, 1_fx};
    const fxs_observed c_other{xy(4, 3), xy(-1, 0), FXS_DEGREES(10), FXS_ONE, FXS_ONE};
    for (uint32_t tick = 0; tick < 100; ++tick) {
        Blend blend;
        blend.add(pursue(cpp, other, 1.5_fx), 0.5_fx);
        blend.add(evade(cpp, other, 3_fx, 0.5_fx), 2_fx, 1);
        blend.add(wander(cpp, {90_fx, 0.5_fx}, 5, tick));
        blend.add(face(cpp, other));
        blend.add_force(at(1, 0));
        cpp = advance(cpp, avoid_collisions(cpp, *blend.velocity(cpp), {&other, 1}, 1_fx, 0.25_fx), blend.aim());

        std::array wishes{fxs_default_wish(), fxs_default_wish(), fxs_default_wish()};
        wishes[0].weight = FXS_ONE / 2, wishes[1].weight = FXS_FIXED(2), wishes[1].priority = 1;
        wishes[0].velocity.is_set = wishes[2].velocity.is_set = 1;
        ASSERT_OK(fxs_steer_pursue(&c, &c_other, FXS_FIXED(1.5), &wishes[0].velocity.value));
        ASSERT_OK(fxs_steer_evade(&c, &c_other, FXS_FIXED(3), FXS_ONE / 2, &wishes[1].velocity));
        ASSERT_OK(fxs_steer_wander(&c, FXS_FIXED(90), FXS_ONE / 2, 5, tick, &wishes[2].velocity.value));
        ASSERT_OK(fxs_steer_face(&c, &c_other, &wishes[2].aim));
        fxs_wish wish;
        ASSERT_OK(fxs_blend(&c, wishes.data(), 3, xy(1, 0), &wish));
        fxs_vec2 desired;
        ASSERT_OK(fxs_steer_avoid_collisions(&c, wish.velocity.value, &c_other, 1, FXS_ONE, FXS_ONE / 4, &desired));
        ASSERT_OK(fxs_advance(&c, &desired, &wish.aim.value));
        ASSERT_EQ(std::tuple(c.position, c.heading), std::tuple(in_c(cpp.position), cpp.heading.raw()));
    }
}

TEST(CLayers, DrawTheCppRandomNumbers) {
    CounterRandom cpp(uint64_t{1} << 40, 6, 7);
    fxs_random c{uint64_t{1} << 40, 6, 7};
    for (int round = 0; round < 20; ++round) {
        uint32_t bits = 0;
        int32_t whole = 0;
        fxs_vec2 point;
        ASSERT_OK(fxs_random_bits(&c, &bits));
        EXPECT_EQ(bits, cpp());
        ASSERT_OK(fxs_random_int(&c, -5, 1 << 30, &whole));
        EXPECT_EQ(whole, random_int(cpp, -5, 1 << 30));
        ASSERT_OK(fxs_random_in_disc(&c, FXS_ONE, &point));
        EXPECT_EQ(point, in_c(random_in_disc(cpp, 1_fx)));
    }
}

}  // namespace
}  // namespace fixstep::testing
