#include "simulation/setup.hpp"

namespace fixstep {

Status give_aims(Simulation& simulation, const formats::Scene& scene, size_t index) {
    const formats::SceneBody& body = scene.bodies[index];
    const BodyId id = simulation.ids()[index];
    if (body.walk) {
        if (const Status status = simulation.world().walk(id, body.walk); !status) return status;
    }
    return body.align ? simulation.world().align(id, *body.align) : Status();
}

}  // namespace fixstep
