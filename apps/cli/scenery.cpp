#include "scenery.hpp"

#include "recording.hpp"

namespace fixstep::cli {

Scenery::Scenery(const formats::Scene& scene) : walls_(scene.named_walls.size(), {0, 0}) {
    for (const formats::SceneSensor& sensor : scene.sensors)
        sensors_.push_back({sensor.def.shape, position_track(sensor.def.shape, 0)});
    for (const formats::SceneCommand& command : scene.commands) {
        if (command.tile) cells_.try_emplace(command.tile->row * scene.level.columns + command.tile->column, 0, 0);
    }
}

void Scenery::add(const Simulation& simulation) {
    const World& world = simulation.world();
    const uint32_t tick = world.tick();
    for (size_t index = 0; index < sensors_.size(); ++index) {
        const SensorPicture sensor = picture_of(world, simulation.sensors()[index]);
        sensors_[index].position.add(tick, {sensor.centre.x.raw(), sensor.centre.y.raw()});
        sensors_[index].state.add(tick, {sensor.state});
    }
    for (size_t index = 0; index < walls_.size(); ++index) walls_[index].add(tick, {simulation.stands(index) ? 1 : 0});
    const Level& level = world.level();
    for (auto& [cell, kind] : cells_) kind.add(tick, {*level.tile(cell % level.columns(), cell / level.columns())});
}

void Scenery::append_to(std::string& bytes) {
    for (SensorTracks& sensor : sensors_) {
        append_shape(bytes, sensor.shape);
        sensor.position.append_to(bytes);
        sensor.state.append_to(bytes);
    }
    for (Track<1>& stands : walls_) stands.append_to(bytes);
    append_number(bytes, cells_.size());
    for (auto& [cell, kind] : cells_) {
        append_number(bytes, static_cast<uint64_t>(cell));
        kind.append_to(bytes);
    }
}

}  // namespace fixstep::cli
