// A hero runs right, jumps at each wall and pit, and picks up a coin. The units are pixels, and y points down.

#include <array>
#include <cstdio>
#include <string_view>
#include <vector>

#include <fixstep/fixstep.hpp>

using namespace fixstep;

namespace {

constexpr std::array<std::string_view, 6> rows{
    "........................",  //
    "........................",  //
    "........................",  //
    "..........##............",  //
    "....../#####............",  //
    "################..######",
};

Status load_level(World& world) {
    const std::array slope{Vec2{0_fx, 16_fx}, Vec2{16_fx, 0_fx}, Vec2{16_fx, 16_fx}};
    const std::array parts{WallDef{.points = slope}};
    const std::array<TileKind, 3> kinds{
        {{TileForm::empty}, {TileForm::solid}, {.form = TileForm::shaped, .parts = parts}}};
    std::vector<uint16_t> cells;
    for (const std::string_view row : rows) {
        for (const char cell : row) cells.push_back(static_cast<uint16_t>(std::string_view(".#/").find(cell)));
    }
    return world.set_tiles(
        {.columns = 24, .rows = 6, .cells = cells, .kinds = kinds, .cell_size = {16_fx, 16_fx}, .edge = Edge::open});
}

}  // namespace

int main() {
    World world({.max_bodies = 16, .gravity = {0_fx, 900_fx}});
    if (const Status status = load_level(world); !status) {
        std::puts(status.message().c_str());
        return 1;
    }
    const BodyId hero =
        world.create({.position = {24_fx, 72_fx}, .shape = box(5_fx, 8_fx), .character = CharacterDef{}});
    const SensorId coin = world.add_sensor({.position = {360_fx, 72_fx}, .shape = circle(4_fx)});
    world.walk(hero, 100_fx);

    while (world.tick() < 600) {
        const CharacterState state = world.character(hero);
        const Vec2 ahead = world.body(hero)->position + Vec2{4_fx, 0_fx};
        const bool sees_pit = !*world.ray(ahead, ahead + Vec2{0_fx, 64_fx}, {.except = hero});
        if (state.grounded && (state.on_wall || sees_pit)) {
            std::printf("tick %3u: jump at a %s\n", static_cast<unsigned>(world.tick()), sees_pit ? "pit" : "wall");
            world.jump(hero, 240_fx);
        }
        world.step();
        for (const Event& event : world.events()) {
            if (event.type != EventType::sensor_enter || event.other.sensor() != coin) continue;
            std::printf("tick %3u: got the coin\n", static_cast<unsigned>(world.tick()));
            return 0;
        }
    }
    std::puts("the hero never got the coin");
    return 1;
}
