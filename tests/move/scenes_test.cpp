// The scene keys of collision and characters, and the two scenes that show them.

#include <gmock/gmock.h>

#include <fixstep/simulation.hpp>

#include "support/files.hpp"
#include "support/things.hpp"

namespace fixstep {
namespace {

using testing::at;

formats::Loaded<formats::Scene> read(const std::string& text) {
    return formats::load_scene("scene.toml", [&](const std::string&) -> formats::Loaded<std::string> { return text; });
}

Simulation start(const std::string& text) {
    const auto scene = read(text);
    if (!scene) throw std::runtime_error(scene.problem().message());
    return std::move(*Simulation::start(*scene));
}

std::string shipped(const std::string& name) { return *testing::from_disk(testing::source_folder / "scenes" / name); }

Body after(Simulation& simulation, uint32_t tick, size_t body) {
    while (simulation.world().tick() < tick) EXPECT_TRUE(simulation.step());
    return simulation.world().body(simulation.ids()[body]);
}

TEST(Scenes, ThePlatformerPlaysOutAndReplaysFromAnyTick) {
    Simulation game = start(shipped("platformer.toml"));
    std::vector<Snapshot> saved;
    for (uint32_t tick = 1; tick <= 720; ++tick) {
        const Body hero = after(game, tick, 0);
        if (tick % 45 == 0) game.world().save(saved.emplace_back());
        if (tick <= 160) {
            EXPECT_TRUE(hero.grounded) << tick;
        }
        for (const auto& [when, x, y] :
             {std::tuple(160U, 264, 104), {220U, 264, 72}, {250U, 264, 104}, {420U, 456, 104}}) {
            EXPECT_TRUE(tick != when || testing::is_near(hero.position, at(x, y), 1)) << tick << ": " << hero.position;
        }
    }
    EXPECT_TRUE(testing::is_near(after(game, 720, 2).position, at(697, 105)));
    EXPECT_FALSE(game.has_commands_left());
    for (const Snapshot& snapshot : saved) {
        Simulation again = start(shipped("platformer.toml"));
        ASSERT_TRUE(again.world().restore(snapshot));
        after(again, 720, 0);
        EXPECT_EQ(again.world().hash(), game.world().hash());
    }
}

TEST(Scenes, TheBulletsHitWhatTheyShould) {
    Simulation game = start(shipped("bullets.toml"));
    EXPECT_TRUE(testing::is_near(after(game, 1, 4).position, at(15.9, 1)));
    EXPECT_LT(distance(after(game, 33, 3).position, at(29, 8.5)), 0.401_fx);
    EXPECT_EQ(after(game, 300, 2).position, at(11.5, 5));
}

TEST(Scenes, CommandsRepeatAndEditTheLevel) {
    Simulation game = start(R"(
        tick_rate = 1
        map = {rows = ["......"], tile_size = [2, 1], origin = [-1, -0.5]}
        wall = [{name = "gate", points = [[3, -1], [3, 1]], present = false}]
        body = [{name = "a", position = [0, 0], radius = 0.25, user = 7, priority = 3, team = 2}]
        sensor = [{name = "aura", rides_on = "a", radius = 1}]
        command = [{tick = 0, every = 2, add_wall = "gate", body = "a", teleport = [0, 0], drive = [20, 0]},
                   {tick = 1, every = 2, remove_wall = "gate"},
                   {tick = 2, cell = [4, 0], tile = "#", sensor = "aura", enabled = false}])");
    for (uint32_t tick = 0; const double x : {2.75, 10.75, 2.75, 6.75})
        EXPECT_EQ(after(game, ++tick, 0).position, at(x, 0));
    EXPECT_FALSE(game.world().sensor(game.sensors()[0])->enabled);
    EXPECT_EQ(after(game, 4, 0).user, 7U);
}

TEST(Scenes, FaultsNameTheirCause) {
    const std::string body = "[[body]]\nname = 'a'\nposition = [0, 0]\nradius = 1\n";
    for (const auto& [text, cause] : std::initializer_list<std::pair<std::string, std::string>>{
             {"restitution = 2", "5:15: restitution must be from 0 to 1"},
             {"walk = 2", "walk is for a character"},
             {"character = {slope_limit = 90}", "slope_limit must be from 0 to 85"},
             {"character = {step_hieght = 1}", "did you mean \"step_height\""},
             {"[[command]]\ntick = 1\nbody = 'b'\ndrop = true", "no body is named \"b\""},
             {"[[command]]\ntick = 1\nbody = 'a'\njump = 3", "are for a character"},
             {"[[command]]\ntick = 1\nbody = 'a'", "does nothing"},
             {"[[command]]\ntick = 1\nbody = 'a'\ndrive = [30000, 30000]", "speed below 32768"},
             {"[[command]]\nremove_wall = 'x'", "no wall is named"},
             {"[[command]]\ntick = 1\ncell = [0, 0]\ntile = '#'", "no map"},
             {"[[rule]]\nignore = ['a']", "two bodies"},
             {"[[rule]]\nmovers = 1", "a rule needs"},
             {"[[sensor]]\nradius = 1", "a sensor needs a position"},
             {"[[tile]]\nletter = '#'", "is taken"},
             {"[[tile]]\nletter = '/'\npoints = [[0, 16], [16, 0]]", "shares of its cell"}}) {
        const auto scene = read(body + text);
        ASSERT_FALSE(scene) << text;
        EXPECT_THAT(scene.problem().message(), ::testing::HasSubstr(cause));
    }
}

}  // namespace
}  // namespace fixstep
