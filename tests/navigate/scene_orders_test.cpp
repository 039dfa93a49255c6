// Terrain, movement classes and orders in scene files.

#include <fixstep/simulation.hpp>

#include "formats/reading.hpp"
#include "support/files.hpp"

namespace fixstep::formats {
namespace {

using ::testing::HasSubstr;

TEST(SceneOrders, AWalkerKeepsToTheRoadABoatToTheWaterAndAFlierToItsLine) {
    const Scene scene = accepted(try_scene(*testing::from_disk(testing::source_folder / "scenes/terrain.toml")));
    Loaded<Simulation> simulation = Simulation::start(scene);
    ASSERT_TRUE(simulation);
    const auto position = [&](size_t body) { return simulation->world().body(simulation->ids()[body])->position; };
    std::array<std::map<std::string, int>, 3> ticks_on;
    for (int tick = 0; tick < scene.ticks && simulation->tally().moving > 0; ++tick) {
        ASSERT_TRUE(simulation->world().step().ok());
        for (size_t body = 0; body < 3; ++body) {
            const int32_t cell = floor_to_int(position(body).y) * scene.level.columns + floor_to_int(position(body).x);
            const TileKind& kind = scene.level.kinds[scene.level.cells[cell]].kind;
            ++ticks_on[body][kind.form == TileForm::solid ? "rock" : scene.terrains[kind.terrain].name];
        }
        const Vec2 line = *scene.bodies[2].goal - scene.bodies[2].def.position;
        ASSERT_LT(abs(cross(normalize(line), position(2) - scene.bodies[2].def.position)), 0.01_wide);
    }
    auto& [walker, boat, flier] = ticks_on;
    EXPECT_EQ(simulation->tally().arrived, 3);
    EXPECT_EQ(walker["water"] + walker["rock"], 0);
    EXPECT_GT(walker["road"], 20 * walker["ground"]);
    EXPECT_GT(walker["bridge"], 0);
    EXPECT_EQ(boat["ground"] + boat["road"] + boat["rock"], 0);
    EXPECT_GT(boat["bridge"], 0);
    EXPECT_GT(flier["rock"], 0);
}

TEST(SceneOrders, EachKeyGivesItsOrder) {
    Loaded<Simulation> simulation = Simulation::start(accepted(try_scene(R"(
        body = [
            { name = "king", position = [0, 0], radius = 1, hold = true },
            { position = [10, 0], radius = 0.5, approach = "king", range = 2 },
            { position = [0, 20], radius = 0.5, waypoints = [[-10, 20]], goals = [[1, 20], [-12, 20]] },
            { position = [0, 40], radius = 0.5, approach_area = [[8, 45], [5, 35]], range = 1 },
        ])")));
    ASSERT_TRUE(simulation);
    World& world = simulation->world();
    for (int tick = 0; tick < 600; ++tick) world.step();
    const auto x = [&](size_t body) { return to_double(world.body(simulation->ids()[body])->position.x); };
    EXPECT_EQ(world.order_status(simulation->ids()[0]).value(), OrderStatus::holding);
    EXPECT_NEAR(x(1), 3.3, 0.2);
    EXPECT_EQ(x(2), -12);
    EXPECT_NEAR(x(3), 3.7, 0.2);
    EXPECT_EQ(simulation->tally().arrived, 3);
}

TEST(SceneOrders, AFaultNamesItsCause) {
    const std::string body = "[[body]]\nposition = [0, 0]\nradius = 1\n";
    const std::string water = "[[terrain]]\nname = 'water'\nletter = '~'\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {body + "movement = 'boat'", "s.toml:4:12: no movement is named \"boat\""},
        {body + "goal = [1, 1]\ngoals = [[2, 2]]", "takes goal or goals, not both"},
        {body + "hold = true\nwaypoints = [[2, 2]]", "takes hold or waypoints, not both"},
        {body + "range = 2", "range needs approach"},
        {body + "waypoints = [[40000, 0]]", "40000"},
        {water + water, "already a terrain named \"water\""},
        {"[[terrain]]\nname = 'lava'\nletter = '#'", "already stands for another tile"},
        {water + "color = 'blue'", "color must be like"},
        {water + "[[movement]]\nname = 'a'\ncosts = { watr = 2 }", "water"},
        {water + "[[movement]]\nname = 'a'\ncosts = { water = 0 }", "a cost must be 0.125 to 31"}};
    for (const auto& [text, message] : cases) EXPECT_THAT(message_of(try_scene(text)), HasSubstr(message));
    EXPECT_THAT(message_of(Simulation::start(accepted(try_scene(body + "approach = 'x'")))),
                HasSubstr("no body is named \"x\""));
}

}  // namespace
}  // namespace fixstep::formats
