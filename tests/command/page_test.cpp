// What the command records is read back by the viewer's own code, in Node.

#include <cmath>
#include <random>
#include <sstream>

#include <fixstep/fixstep.hpp>

#include "command/command.hpp"
#include "track.hpp"

namespace fixstep {
namespace {

class Page : public Command {
protected:
    /// Runs a script that can use the viewer's `Recording` and `NumberReader`, and `read(file)`.
    std::istringstream in_node(const std::string& script) {
        const std::string folder = FIXSTEP_SOURCE_DIR "/ports/web/src/recording/";
        write("check.js", "import { readFileSync as read } from 'node:fs'; import { Recording } from '" + folder +
                              "recording'; import { NumberReader } from '" + folder + "track';" + script);
        const Outcome outcome = shell("'" FIXSTEP_ESBUILD
                                      "' check.js --bundle --platform=node --format=esm >check.mjs"
                                      " && '" FIXSTEP_NODE "' check.mjs");
        EXPECT_EQ(outcome.status, 0) << outcome.error;
        return std::istringstream(outcome.out);
    }

    const std::string unpack_ =
        "const run = await Recording.unpack(/octet-stream\">([^<]*)/.exec(read('p.html', 'utf8'))[1]);";
};

TEST_F(Page, FollowsTheTraceOnEveryTick) {
    write("pit.toml", R"(gravity = [0, 10]
map.rows = ["............", "............", "............", "...--..#....", "............"]
group = [{ count = 12, area = [[0, 0], [12, 3]], radius = 0.5, spacing = 1.5, velocity = [4, 0], turn_rate = 500, response = "bounce" }])");
    run("pit.toml --html p.html --trace t.csv");
    std::istringstream out = in_node(unpack_ + R"(
        const rows = read('t.csv', 'utf8').trim().split('\n').slice(1).map((row) => row.split(',').map(Number));
        let far = 0, askew = 0;
        for (const [tick, body, x, y, , , heading] of rows.reverse()) {
            const frame = run.frameAt(tick);
            far = Math.max(far, Math.abs(frame.x[body] - x), Math.abs(frame.y[body] - y));
            askew = Math.max(askew, Math.acos(Math.cos(frame.heading[body] - heading * Math.PI / 180)) * 180 / Math.PI);
        }
        console.log(rows.length, run.lastTick, run.frameAt(0).level.cells[3 * 12 + 7], far, askew);)");
    int rows = 0, last_tick = 0, cell = 0;
    double far = 1, askew = 1;
    out >> rows >> last_tick >> cell >> far >> askew;
    EXPECT_EQ(rows, 12 * 601);
    EXPECT_EQ(last_tick, 600);
    EXPECT_EQ(cell, 1);
    EXPECT_LE(far, 0.5 / 200);
    EXPECT_LE(askew, 0.5);
}

TEST_F(Page, ShowsSensorsAndEditsAsTheyAreOnEachTick) {
    write("gate.toml", R"(ticks = 40
map.rows = ["........", "........"]
wall = [{ position = [7, 1], radius = 0.1 }, { name = "gate", position = [6, 1], radius = 0.2 },
        { name = "trap", position = [5, 1], radius = 0.3, present = false }]
body = [{ name = "runner", position = [0.5, 0.5], radius = 0.25, drive = [6, 0] }]
sensor = [{ name = "mat", position = [3, 0.5], radius = 0.5 }, { position = [1, 0], radius = 0.5, rides_on = "runner" }]
command = [{ tick = 10, remove_wall = "gate" }, { tick = 20, add_wall = "trap" }, { tick = 10, cell = [2, 1], tile = "#" },
           { tick = 30, sensor = "mat", enabled = false }])");
    run("gate.toml --html p.html");
    const std::istringstream out = in_node(unpack_ + R"(
        for (const tick of [35, 10, 11, 25]) {
            const { level, sensors } = run.frameAt(tick);
            const walls = level.walls.map((wall) => wall.position[0]).join();
            console.log(walls, level.cells[10], sensors[0].name, sensors[0].state, sensors[1].position[0].toFixed(1));
        })");
    EXPECT_EQ(out.str(), "7,5 1 mat 0 5.0\n7,6 0 mat 1 2.5\n7 1 mat 1 2.6\n7,5 1 mat 2 4.0\n");
}

TEST_F(Page, ShowsAReplayWhoseBodiesComeAndGo) {
    World world;
    const BodyId first = world.create({.position = {1_fx, 0_fx}, .shape = circle(1_fx)});
    world.create({.position = {9_fx, 0_fx}, .shape = circle(1_fx)});
    world.step();
    Recorder recorder(world, {.labels = {.body_names = {"first", "second"}}});
    for (int tick = 0; tick < 9; ++tick) {
        if (tick == 2) world.destroy(first);
        if (tick == 4) world.create({.position = {5_fx, 5_fx}, .shape = circle(2_fx)});
        if (tick == 6) world.resize({1, 1}, circle(3_fx));
        if (tick == 6) world.add_sensor({.shape = circle(1_fx)});
        world.step();
        recorder.end_tick();
    }
    recorder.finish();
    const std::span<const std::byte> bytes = recorder.take_bytes();
    write("game.fxr", {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    EXPECT_EQ(shell("\"$fixstep\" verify game.fxr --html p.html").status, 0);
    const std::istringstream out = in_node(unpack_ + R"(
        for (const tick of [9, 2.5, 3, 5]) {
            const { bodies, x, sensors } = run.frameAt(tick);
            console.log(bodies.map(({ name, radius }, at) => `${name}:${radius}:${x[at]}`).join(), sensors.length);
        })");
    EXPECT_EQ(out.str(), ":2:5,second:3:9 1\nfirst:1:1,second:1:9 0\nsecond:1:9 0\n:2:5,second:1:9 0\n");
}

TEST_F(Page, KeepsNamesOutOfItsMarkupAndNeedsNoOtherFile) {
    write("<b>.toml", "body = [{ name = '</script><i>é', position = [0, 0], radius = 1 }]");
    run("'<b>.toml' --html p.html");
    for (const char* unwanted : {"<i>", "<b>", "http", "src="})
        EXPECT_EQ(read("p.html").find(unwanted), std::string::npos);
    EXPECT_EQ(in_node(unpack_ + "console.log(run.title, run.frameAt(0).bodies[0].name)").str(),
              "<b>.toml </script><i>é\n");
}

// Each doubling adds at most 2.5 of the new steps to the error, so all of them add up to less than 5 of the last.
TEST_F(Page, StaysNearATrackThatWasCoarsenedOnTheWay) {
    std::mt19937 engine(1);
    cli::Track<1> fine(4, 2), coarse(4, 2);
    std::vector<int64_t> truth;
    for (int64_t tick = 0, value = -2'000'000'000, speed = 0; tick < 5000; ++tick) {
        speed += static_cast<int64_t>(engine() % 41) - 20;
        value += speed + (tick == 2500 ? 4'000'000'000 : 0);
        truth.push_back(value);
        fine.add(tick, {value});
        coarse.add(tick, {value});
        if (tick % 1000 == 999 && tick < 4000) coarse.coarsen();
    }
    EXPECT_LT(coarse.size() * 2, fine.size());
    std::string bytes;
    coarse.append_to(bytes);
    write("track", bytes);
    std::istringstream out = in_node(R"(
        const track = new NumberReader(read('track')).track(1);
        for (let tick = 0; tick < 5000; ++tick) console.log(track.valueAt(tick, 0));)");
    for (const int64_t value : truth) {
        double shown = 0;
        ASSERT_TRUE(out >> shown);
        ASSERT_LE(std::abs(shown - static_cast<double>(value)), 5 * 256);
    }
}

}  // namespace
}  // namespace fixstep
