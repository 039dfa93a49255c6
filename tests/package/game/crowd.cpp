// Two groups swap sides through a door. Prints how many arrived, and the hash. crowd.c does the same in C.

#include <cinttypes>
#include <cstdio>

#include <fixstep/fixstep.hpp>

int main() {
    using namespace fixstep;
    constexpr int columns = 31, rows = 12, agents = 40;
    World world;

    uint16_t cells[columns * rows] = {};
    for (int row = 0; row < rows; ++row) cells[row * columns + 15] = row < 4 || row > 7;
    world.set_tiles({.columns = columns, .rows = rows, .cells = cells});

    BodyId ids[agents];
    for (int index = 0; index < agents; ++index) {
        const int x = 2 + index / 10 * 2 + index % 2 * 21, y = 2 + index / 2 % 5 * 2;
        ids[index] = world.create({.position = {1_fx * x, 1_fx * y}, .shape = circle(0.4_fx), .max_speed = 5_fx});
        world.go_to(ids[index], {1_fx * (columns - x), 1_fx * y});
    }
    for (int tick = 0; tick < 1800; ++tick) world.step();

    int arrived = 0;
    for (const BodyId id : ids) arrived += *world.order_status(id) == OrderStatus::arrived;
    std::printf("%d arrived, hash %016" PRIx64 "\n", arrived, world.hash());
    return arrived != agents;
}
