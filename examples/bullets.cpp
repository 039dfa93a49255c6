// A shot that covers 50 units a tick passes its owner, crosses water, glances off a thin wall and hits a small target.

#include <array>
#include <cstdio>

#include <fixstep/fixstep.hpp>

using namespace fixstep;

int main() {
    constexpr Layers ground = 1;
    constexpr Layers water = 2;
    constexpr Layers people = 4;
    constexpr Layers shots = 8;

    World world({.max_bodies = 64});
    world.add_wall({.position = {20_fx, 0_fx}, .shape = box(5_fx, 10_fx), .layer = water});
    world.add_wall({.points = std::array{Vec2{55_fx, -5_fx}, Vec2{65_fx, 5_fx}}, .layer = ground});
    world.set_response(shots, water, Response::cross);
    world.set_response(shots, ground, Response::bounce);

    const BodyId gunner = world.create({.shape = circle(0.5_fx), .layer = people});
    const BodyId target = world.create({.position = {60_fx, 70_fx}, .shape = circle(0.25_fx), .layer = people});
    const BodyId shot = world.create({.shape = circle(0.05_fx),
                                      .velocity = {3000_fx, 0_fx},
                                      .response = Response::stop,
                                      .layer = shots,
                                      .physics = {.reports_contacts = true}});
    world.set_ignored(shot, gunner);

    while (world.contains(shot) && world.tick() < 10) {
        world.step();
        for (const Event& event : world.events()) {
            const bool is_hit = event.other.body() == target;
            const char* const deed = is_hit                           ? "hits the target"
                                     : event.type == EventType::cross ? "splashes"
                                                                      : "glances";
            std::printf("tick %u: the shot %s at (%.2f, %.2f)\n", static_cast<unsigned>(world.tick()), deed,
                        to_double(event.point.x), to_double(event.point.y));
            if (is_hit) world.destroy(shot);
        }
    }
    return world.contains(shot) ? 1 : 0;
}
