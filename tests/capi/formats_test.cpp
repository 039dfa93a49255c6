#include <fixstep/baked.hpp>
#include <fixstep/rollback.hpp>
#include <fixstep/simulation.hpp>

#include "capi/support.hpp"

namespace fixstep::testing {
namespace {

TEST(CFormats, GiveAMapsTilesWallsAndMarkers) {
    const std::array<uint16_t, 2> cells{0, 1};
    const std::array points{Vec2{0_fx, 0_fx}, Vec2{1_fx, 0.5_fx}};
    const std::array walls{WallDef{.points = points, .user = 4}};
    const std::array properties{Property{"health", PropertyType::number, {}, 7_wide}};
    const std::array markers{Marker{.name = "other"},
                             Marker{.name = "start", .position = {1_fx, 2_fx}, .properties = properties}};
    const LevelDef level{{2, 1, cells}, walls};
    std::vector<std::byte> bytes;
    ASSERT_TRUE(bake_level(level, markers, bytes));
    std::map<std::string, std::string> texts{{"yard.fxl", {reinterpret_cast<const char*>(bytes.data()), bytes.size()}}};
    const fxs_files files = files_of(texts);

    fxs_baked_level* baked = nullptr;
    ASSERT_OK(fxs_load_map("yard.fxl", &files, nullptr, &baked));
    fxs_marker marker;
    EXPECT_REFUSED(fxs_find_marker(baked, "end", &marker), FXS_INVALID_ARGUMENT, "no marker");
    ASSERT_OK(fxs_find_marker(baked, "start", &marker));
    ASSERT_EQ(marker.properties.count, 1U);
    const fxs_property& health = marker.properties.items[0];
    EXPECT_EQ(std::tuple(marker.position, view(health.name), health.number),
              std::tuple(xy(1, 2), "health", int64_t{7} << 32));

    fxs_level_def def;
    ASSERT_OK(fxs_baked_def(baked, &def));
    const OwnedWorld world = make_c_world();
    ASSERT_OK(fxs_set_level(world.get(), &def));
    fxs_destroy_baked_level(baked);
    World cpp;
    cpp.set_level(level);
    uint64_t hash = 0;
    EXPECT_OK(fxs_level_hash(world.get(), &hash));
    EXPECT_EQ(hash, level_hash(cpp));
}

TEST(CFormats, RunASceneAsCppDoes) {
    const std::string text = "ticks = 90\nbody = [{ name = 'scout', position = [1, 2], radius = 1, goal = [3, 2] }]";
    std::map<std::string, std::string> texts{{"a.toml", text}, {"typo.toml", "\ntikcs = 3"}};
    const fxs_files files = files_of(texts);
    fxs_simulation* simulation = nullptr;
    EXPECT_REFUSED(fxs_create_simulation("typo.toml", &files, nullptr, &simulation), FXS_INVALID_ARGUMENT,
                   "typo.toml:2:");
    const std::string long_path = std::string(3000, 'a') + ".toml";
    EXPECT_REFUSED(fxs_create_simulation(long_path.c_str(), &files, nullptr, &simulation), FXS_INVALID_ARGUMENT,
                   "is not among the assets");
    ASSERT_OK(fxs_create_simulation("a.toml", &files, nullptr, &simulation));

    auto cpp = Simulation::start(*formats::load_scene("a.toml", [&](const std::string&) { return text; }));
    int32_t ticks = 0;
    EXPECT_OK(fxs_simulation_ticks(simulation, &ticks));
    for (; ticks > 0; --ticks) fxs_simulation_step(simulation), cpp->step();
    fxs_world* world = nullptr;
    fxs_body_id scout;
    fxs_tally tally;
    ASSERT_OK(fxs_simulation_world(simulation, &world));
    fxs_destroy_world(world);
    EXPECT_EQ(hash_of(world), cpp->world().hash());
    EXPECT_OK(fxs_simulation_find_body(simulation, "scout", &scout));
    EXPECT_TRUE(fxs_has_body(world, scout));
    EXPECT_OK(fxs_simulation_tally(simulation, &tally));
    EXPECT_EQ(tally.arrived, 1);
    fxs_destroy_simulation(simulation);
}

}  // namespace
}  // namespace fixstep::testing
