// A scout finds its way round a wall, and the world is rolled back and played again.

#include <array>
#include <cstdio>

#include <fixstep/fixstep.hpp>

using namespace fixstep::literals;

int main() {
    const std::array<uint16_t, 15> cells{0, 0, 1, 0, 0,  //
                                         0, 0, 1, 0, 0,  //
                                         0, 0, 0, 0, 0};
    fixstep::World world({.max_bodies = 1000, .tick_rate = 60});
    world.set_tiles({.columns = 5, .rows = 3, .cells = cells});
    auto scout = world.create({.position = {0.5_fx, 0.5_fx}, .shape = fixstep::circle(0.4_fx), .max_speed = 5_fx});
    world.go_to(scout, {4.5_fx, 0.5_fx});

    fixstep::Snapshot snapshot;
    world.save(snapshot);
    for (int tick = 0; tick < 180; ++tick) world.step();
    const uint64_t hash = world.hash();

    world.restore(snapshot);
    for (int tick = 0; tick < 180; ++tick) world.step();

    const fixstep::Vec2 position = world.body(scout)->position;
    std::printf("The scout is at (%g, %g).\n", to_double(position.x), to_double(position.y));
    return world.hash() == hash && position == fixstep::Vec2{4.5_fx, 0.5_fx} ? 0 : 1;
}
