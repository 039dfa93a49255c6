#include <fixstep/world.hpp>

int main() {
    using namespace fixstep;
    World world({.tick_rate = 2});
    const BodyId ball = world.create({.shape = circle(1_fx), .velocity = {1_fx, 0_fx}});
    world.step();
    return world.body(ball)->position.x == 0.5_fx ? 0 : 1;
}
