// Messages, buffers, memory and callbacks, as c/base.h promises them.

#include <array>
#include <cmath>
#include <thread>

#include "capi/support.hpp"

namespace fixstep::testing {
namespace {

TEST(CErrors, NameTheFieldAndItsValue) {
    const OwnedWorld world = make_c_world();
    const auto create = [&](const auto& change) {
        fxs_body_def def = ball_at(0, 0);
        change(def);
        fxs_body_id id{5, 5};
        const fxs_status status = fxs_create_body(world.get(), &def, &id);
        EXPECT_EQ(id.generation, 0U);
        return status;
    };
    EXPECT_REFUSED(create([](auto& def) { def.response = 256; }), FXS_INVALID_ARGUMENT,
                   "response is 256, which is unknown");
    EXPECT_REFUSED(create([](auto& def) { def.response = -1; }), FXS_INVALID_ARGUMENT, "response is -1");
    EXPECT_REFUSED(create([](auto& def) { def.layer = 65536; }), FXS_OUT_OF_RANGE, "layer is 65536, and has 16 bits");
    EXPECT_REFUSED(create([](auto& def) { def.physics.weight = 257; }), FXS_OUT_OF_RANGE, "weight is 257");
    EXPECT_REFUSED(create([](auto& def) { def.position.x = FXS_FIXED(32500); }), FXS_OUT_OF_RANGE,
                   "position x is 32500");
    EXPECT_REFUSED(create([](auto& def) { def = {}; }), FXS_INVALID_ARGUMENT, "def has a struct_size of 0");

    std::array walls{fxs_default_wall_def(), fxs_default_wall_def()};
    walls[1].points.count = 3;
    fxs_level_def level = fxs_default_level_def();
    level.walls = {walls.data(), 2};
    EXPECT_REFUSED(fxs_set_level(world.get(), &level), FXS_INVALID_ARGUMENT, "item 1: points is null");
    const fxs_behaviour unknown = fxs_default_behaviour(99);
    EXPECT_REFUSED(fxs_add_behaviour(world.get(), add_ball(world.get(), 0, 0), &unknown, nullptr, nullptr),
                   FXS_INVALID_ARGUMENT, "kind is 99");
}

TEST(CErrors, AreKeptApartForEachThread) {
    fxs_step(nullptr);
    std::thread([] {
        EXPECT_REFUSED(fxs_parse_fixed(nullptr, nullptr), FXS_INVALID_ARGUMENT, "value is null");
    }).join();
    EXPECT_STREQ(fxs_last_error(), "world is null");
}

TEST(CBulk, DoesNothingIfOneItemIsWrong) {
    const OwnedWorld world = make_c_world();
    const std::array ids{add_ball(world.get(), 0, 0), add_ball(world.get(), 2, 0), add_ball(world.get(), 4, 0)};
    ASSERT_OK(fxs_destroy_body(world.get(), ids[2]));
    const uint64_t before = hash_of(world.get());
    std::array vectors{xy(1, 1), xy(2, 2), xy(3, 3)};
    for (const auto set : {fxs_set_velocity_each, fxs_set_drive_each, fxs_teleport_each, fxs_go_to_each}) {
        vectors[1] = xy(2, 2);
        EXPECT_REFUSED(set(world.get(), ids.data(), vectors.data(), 3), FXS_STALE_ID,
                       "item 2: the id of body 2 is stale");
        vectors[1] = xy(32700, 32700);
        EXPECT_REFUSED(set(world.get(), ids.data(), vectors.data(), 2), FXS_OUT_OF_RANGE, "item 1: ");
        EXPECT_OK(set(world.get(), nullptr, nullptr, 0));
    }
    EXPECT_EQ(hash_of(world.get()), before);
}

TEST(CLists, ReportAShortBufferAndWriteNoFurther) {
    const OwnedWorld world = make_c_world();
    for (const double x : {0, 2, 4}) add_ball(world.get(), x, 0);
    const fxs_shape area = fxs_circle(FXS_FIXED(9));
    size_t count = 0;
    EXPECT_OK(fxs_find_overlaps(world.get(), area, {}, nullptr, nullptr, 0, &count));
    EXPECT_EQ(count, 3U);
    std::array<fxs_target, 3> found{};
    EXPECT_REFUSED(fxs_find_overlaps(world.get(), area, {}, nullptr, found.data(), 2, &count), FXS_FULL,
                   "found is too short: it needs room for 3");
    EXPECT_EQ(std::tuple(count, found[1].index, found[2].kind), std::tuple(size_t{3}, 1U, FXS_TARGET_NONE));
    std::array<fxs_body, 3> bodies{};
    EXPECT_REFUSED(fxs_read_bodies(world.get(), bodies.data(), 2, &count), FXS_FULL, "bodies is too short");
    EXPECT_EQ(std::tuple(count, bodies[1].position, bodies[2].id.generation), std::tuple(size_t{3}, xy(2, 0), 0U));
    std::array<fxs_vec2, 3> positions{};
    const fxs_columns columns{.positions = positions.data()};
    EXPECT_EQ(fxs_read_columns(world.get(), &columns, 2, &count), FXS_FULL);
    EXPECT_EQ(std::tuple(count, positions[1], positions[2]), std::tuple(size_t{3}, xy(2, 0), xy(0, 0)));
}

TEST(CLists, HaveTheSensorsThatAreLeft) {
    const OwnedWorld world = make_c_world();
    fxs_sensor_def def = fxs_default_sensor_def();
    def.shape = fxs_circle(FXS_ONE);
    std::array<fxs_sensor_id, 3> made, listed;
    for (fxs_sensor_id& id : made) ASSERT_OK(fxs_add_sensor(world.get(), &def, &id));
    ASSERT_OK(fxs_remove_sensor(world.get(), made[1]));
    size_t count = 0;
    EXPECT_EQ(fxs_list_sensors(world.get(), listed.data(), 1, &count), FXS_FULL);
    ASSERT_OK(fxs_list_sensors(world.get(), listed.data(), 3, &count));
    EXPECT_TRUE(count == 2 && FXS_SAME_ID(listed[0], made[0]) && FXS_SAME_ID(listed[1], made[2]));
}

TEST(CHost, LendsABlockAtAnyAlignmentAndThreads) {
    fxs_world_def def = fxs_default_world_def();
    def.max_bodies = 5000;
    size_t size = 0;
    ASSERT_OK(fxs_world_memory_needed(&def, &size));
    std::vector<char> block(size + 1);
    int tasks = 0;
    const auto backward = [](void* context, int count, void (*task)(void*, int), void* job) {
        *static_cast<int*>(context) += count;
        while (count-- > 0) task(job, count);
    };
    fxs_host host{block.data() + 1, size - 1, backward, &tasks};
    fxs_world* hosted = nullptr;
    EXPECT_REFUSED(fxs_create_hosted_world(&def, &host, &hosted), FXS_OUT_OF_MEMORY, std::to_string(size));
    host.block_size = size;
    ASSERT_OK(fxs_create_hosted_world(&def, &host, &hosted));
    const fxs_level_def empty = fxs_default_level_def();
    ASSERT_OK(fxs_set_level(hosted, &empty));
    const OwnedWorld plain = make_c_world(def);
    for (fxs_world* world : {hosted, plain.get()}) {
        for (int index = 0; index < 5000; ++index) {
            const int row = index / 70;
            fxs_go_to(world, add_ball(world, index % 70 * 2, row * 2), {}, FXS_NOW);
        }
        EXPECT_OK(fxs_step(world));
    }
    EXPECT_GT(tasks, 1);
    EXPECT_EQ(hash_of(hosted), hash_of(plain.get()));
    fxs_destroy_world(hosted);
}

TEST(CCollider, AsksTheRuleAndRefusesAnUnknownAnswer) {
    // More than fit on the stack.
    std::vector obstacles(40, fxs_default_obstacle());
    for (uint32_t index = 0; index < 40; ++index) {
        obstacles[index].position = xy(2 + 2.0 * index, 0);
        obstacles[index].shape = fxs_box(FXS_ONE / 2, FXS_ONE / 2);
        obstacles[index].user = index == 39 ? FXS_STOP : FXS_CROSS;
    }
    fxs_surroundings surroundings = fxs_default_surroundings();
    surroundings.obstacles = {obstacles.data(), 40};
    fxs_collider collider = fxs_default_collider();
    collider.shape = obstacles[0].shape;
    const fxs_response_rule rule{
        [](void*, const fxs_target* target) { return static_cast<fxs_response>(target->user); }};
    fxs_moved moved;
    ASSERT_OK(fxs_collider_move(&collider, xy(100, 0), &surroundings, &rule, nullptr, 0, &moved));
    EXPECT_EQ(std::tuple(collider.position, moved.hit_count), std::tuple(xy(79, 0), 40U));
    obstacles[5].user = 9;
    EXPECT_REFUSED(fxs_collider_move(&collider, xy(0, 0), &surroundings, &rule, nullptr, 0, &moved),
                   FXS_INVALID_ARGUMENT, "responded with 9");
    EXPECT_EQ(collider.position, xy(79, 0));
}

TEST(CPaths, GoRoundAWall) {
    const std::array<fxs_fixed, 9> costs{FXS_ONE, FXS_IMPASSABLE, FXS_ONE, FXS_ONE, FXS_IMPASSABLE,
                                         FXS_ONE, FXS_ONE,        FXS_ONE, FXS_ONE};
    const fxs_path_grid_def def{3, 3, {costs.data(), 9}};
    fxs_path_grid* grid = nullptr;
    ASSERT_OK(fxs_create_path_grid(&def, &grid));
    std::array<fxs_cell, 4> cells;
    fxs_grid_path path;
    EXPECT_OK(fxs_grid_find_path(grid, {0, 0}, {2, 0}, cells.data(), 4, &path));
    EXPECT_EQ(std::tuple(fxs_wide_to_fixed(path.length), cells[1].y, cells[2].x), std::tuple(6 * FXS_ONE, 2, 2));
    fxs_flow_field* field = nullptr;
    ASSERT_OK(fxs_create_flow_field(grid, &cells[3], 1, &field));
    fxs_vec2 way;
    fxs_wide cost = 0;
    EXPECT_OK(fxs_flow_direction(field, xy(0.5, 0.5), &way));
    EXPECT_OK(fxs_flow_cost(field, {1, 0}, &cost));
    EXPECT_EQ(way, xy(0, 1));
    EXPECT_LT(cost, 0);
    fxs_destroy_flow_field(field);
    fxs_destroy_path_grid(grid);
}

TEST(CMath, AgreesWithDoubles) {
    const auto near = [](fxs_fixed found, double expected) { EXPECT_NEAR(fxs_to_double(found), expected, 1e-4); };
    const fxs_fixed a = FXS_FIXED(2.5), b = FXS_FIXED(-0.75);
    near(fxs_add(a, b), 1.75), near(fxs_subtract(a, b), 3.25), near(fxs_multiply(a, b), -1.875);
    near(fxs_divide(a, b), 2.5 / -0.75), near(fxs_remainder(a, b), 0.25), near(fxs_lerp(a, b, FXS_ONE / 4), 1.6875);
    near(fxs_sqrt(a), std::sqrt(2.5)), near(fxs_exp(b), std::exp(-0.75)), near(fxs_exp2(b), std::exp2(-0.75));
    near(fxs_log(a), std::log(2.5)), near(fxs_log2(a), std::log2(2.5)), near(fxs_log10(a), std::log10(2.5));
    near(fxs_pow(a, b), std::pow(2.5, -0.75)), near(fxs_to_radians(fxs_atan2(a, b)), std::atan2(2.5, -0.75));
    const fxs_angle angle = fxs_from_radians(b);
    near(fxs_sin(angle), std::sin(-0.75)), near(fxs_cos(angle), std::cos(-0.75)), near(fxs_tan(angle), std::tan(-0.75));
    near(fxs_to_radians(fxs_asin(b)), std::asin(-0.75)), near(fxs_to_radians(fxs_acos(b)), std::acos(-0.75));
    near(fxs_wide_to_fixed(fxs_cross(xy(1, 2), xy(3, 4))), -2), near(fxs_length(xy(300, 400)), 500);
    near(fxs_to_degrees(fxs_yaw_from_quaternion(fxs_quaternion_from_yaw(FXS_DEGREES(-170)))), -170);
    EXPECT_EQ(fxs_rotate(xy(1, 2), FXS_DEGREES(90)), xy(-2, 1));

    char text[FXS_TEXT_SIZE];
    fxs_fixed read = 0;
    EXPECT_OK(fxs_format_fixed(b, text, 6));
    EXPECT_STREQ(text, "-0.75");
    EXPECT_OK(fxs_parse_fixed(text, &read));
    EXPECT_EQ(read, b);
    EXPECT_REFUSED(fxs_format_fixed(b, text, 5), FXS_FULL, "room for 6");
}

}  // namespace
}  // namespace fixstep::testing
