#include <fixstep/simulation.hpp>

#include <algorithm>

#include "formats/text.hpp"
#include "simulation/behaviours.hpp"
#include "simulation/commands.hpp"
#include "simulation/orders.hpp"

namespace fixstep {
namespace {

static_assert(formats::max_scene_bodies <= most_bodies && formats::max_scene_tick_rate == most_ticks_a_second);

Status give_aims(World& world, BodyId id, const formats::SceneBody& body) {
    if (const Status status = body.walk ? world.walk(id, body.walk) : Status(); !status) return status;
    return body.align ? world.align(id, *body.align) : Status();
}

formats::Problem refusal(const formats::Scene& scene, const formats::SceneBody& body, const Status& status) {
    return {scene.file, body.place, "body " + formats::in_quotes(body.name) + ": " + status.message()};
}

}  // namespace

formats::Loaded<Simulation> Simulation::start(const formats::Scene& scene, WorldDef def) {
    def.max_bodies = std::max(def.max_bodies, static_cast<int32_t>(scene.bodies.size()));
    def.tick_rate = scene.tick_rate;
    def.seed = scene.seed;
    def.gravity = scene.gravity;
    make_room_for_behaviours(scene, def);
    make_room_for_orders(scene, def);
    const formats::LevelView view(scene.level);
    LevelDef level = view.def();
    make_room_for_contacts(scene, def, level);
    Simulation simulation(def);
    World& world = simulation.world_;
    Status status = world.status();
    if (status) status = world.set_level(level);
    if (!status) return formats::Problem{scene.file, {}, status.message()};

    for (const formats::SceneBody& body : scene.bodies) {
        const Result<BodyId> id = world.create(body.def);
        if (!id.ok()) return refusal(scene, body, id.status());
        simulation.ids_.push_back(id);
    }
    for (size_t index = 0; index < scene.bodies.size(); ++index) {
        status = give_aims(world, simulation.ids_[index], scene.bodies[index]);
        if (!status) return refusal(scene, scene.bodies[index], status);
    }
    if (const auto problem = give_orders(simulation, scene)) return *problem;
    if (const auto problem = give_behaviours(simulation, scene)) return *problem;
    if (const auto problem = simulation.take_script(scene)) return *problem;
    return simulation;
}

Tally Simulation::tally() const {
    Tally tally;
    for (const BodyId id : ids_) {
        const OrderStatus status = world_.order_status(id);
        tally.moving += status == OrderStatus::moving || status == OrderStatus::blocked ? 1 : 0;
        tally.arrived += status == OrderStatus::arrived ? 1 : 0;
        tally.stuck += status == OrderStatus::stuck || status == OrderStatus::stopped_short ? 1 : 0;
    }
    return tally;
}

}  // namespace fixstep
