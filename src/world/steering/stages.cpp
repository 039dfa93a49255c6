#include "world/steering/stages.hpp"

namespace fixstep {
namespace {

void prepare_tick(Engine& engine) {
    review_behaviours(engine);
    muster_formations(engine);
    if (engine.steering.behaviours.looks.any(engine.bodies.end)) engine.sorted_grid();
    gather_flocks(engine);
}

}  // namespace

const BehaviourCode behaviour_code = {prepare_tick, hand_over_plain_behaviours, blend_behaviours, drop_spent_forces,
                                      turn_and_drive};

}  // namespace fixstep
