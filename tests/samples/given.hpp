#pragma once

// What the manual's C++ samples suppose that the game has, for tools/check_samples.py. docs/NAME.md is compiled in
// `given::NAME_page`, and sees the names in `given` too.

#include <tbb/parallel_for.h>

#include <cstdio>
#include <map>

#include <fixstep/fixstep.hpp>
#include <fixstep/simulation.hpp>

namespace given {

using namespace fixstep;

extern World world;
extern Level level;
extern BodyId scout, knight, wolf, sheep;
extern Vec2 start, goal, position, from, to;
extern std::vector<uint16_t> cells;
extern std::map<std::string, std::string> assets;
int report(const std::string& message);

namespace characters_page {
extern int stick;
extern bool jump_pressed, down_pressed;
extern std::vector<Obstacle> platforms;
}  // namespace characters_page

namespace collision_page {
extern Vec2 other_from, other_to;
extern std::vector<Vec2> points;
extern std::vector<Obstacle> things;
extern uint32_t coin;
extern bool faces_left, is_swinging;
}  // namespace collision_page

namespace levels_page {
extern formats::Resolver read_file;
extern std::span<const std::byte> bytes;
extern std::span<std::byte> scratch, level_block;
}  // namespace levels_page

namespace math_page {
extern const struct EngineQuaternion {
    double x, y, z, w;
} q;
extern std::vector<Vec2> velocities, directions;
}  // namespace math_page

namespace navigation_page {
extern WallId gate;
extern int32_t walker_class;
extern uint8_t grass, water;
extern std::vector<Fixed> costs;
extern std::vector<Cell> cells, goals;
}  // namespace navigation_page

namespace rollback_page {
using Buttons = uint16_t;
extern Buttons buttons;
extern int32_t me, other;
extern int64_t nanoseconds_since_last_frame;
extern std::vector<std::byte> buffer;
extern std::vector<Pose> poses;
Buttons read_buttons();
void obey(World& world, int32_t player, Buttons buttons);
std::optional<std::vector<std::byte>> receive();
void send(std::span<const std::byte> packet);
}  // namespace rollback_page

namespace replays_page {
extern Inputs inputs;
extern std::vector<std::byte> bytes;
void append_to_file(std::span<const std::byte> bytes);
int complain(const std::string& message);
void draw(const World& world);
}  // namespace replays_page

}  // namespace given
