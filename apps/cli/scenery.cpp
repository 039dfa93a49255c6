#include "scenery.hpp"

#include <utility>

#include <fixstep/simulation.hpp>
#include <fixstep/simulation/view.hpp>

namespace fixstep::cli {
namespace {

bool look_alike(const formats::WallDescription& first, const formats::WallDescription& second) {
    return first.def.position == second.def.position && first.def.shape == second.def.shape &&
           first.def.one_way == second.def.one_way && first.points == second.points;
}

}  // namespace

void Scenery::add(const World& world, uint32_t tick) {
    for (const SensorId id : sensors_of(world)) {
        const SensorPicture sensor = picture_of(world, id);
        SensorTracks& tracks = sensors_.of(id, sensor.shape, tick, [](const Life<SensorId>& life) {
            return SensorTracks{life, position_track(life.shape, 0)};
        });
        tracks.position.add(tick, {sensor.centre.x.raw(), sensor.centre.y.raw()});
        tracks.state.add(tick, {sensor.state});
    }
    if (const uint64_t digest = edits_digest(world.level()); std::exchange(edits_, digest) != digest) {
        add_cells(world.level(), tick);
        add_walls(world.level(), tick);
    }
}

void Scenery::add_cells(const Level& level, uint32_t tick) {
    for (const int32_t cell : edited_cells(level)) {
        const auto [place, is_new] = cells_.try_emplace(cell, CellTrack{loaded_cells_[static_cast<size_t>(cell)]});
        if (is_new && tick > 0) place->second.add(0, place->second.kind);
    }
    for (auto& [cell, track] : cells_) {
        const uint16_t kind = level.tile(cell % level.columns(), cell / level.columns());
        if (kind == track.kind) continue;
        if (tick > track.since) track.add(tick - 1, track.kind);
        track.add(tick, kind);
    }
}

void Scenery::add_walls(const Level& level, uint32_t tick) {
    std::map<uint32_t, size_t> gone = std::exchange(standing_, {});
    for (const WallId id : standing_walls(level)) {
        formats::WallDescription description = describe_wall(level, id);
        if (const auto old = gone.find(id.slot);
            old != gone.end() && look_alike(walls_[old->second].description, description)) {
            standing_.insert(gone.extract(old));
        } else {
            standing_[id.slot] = walls_.size();
            walls_.push_back({std::move(description), tick});
        }
    }
    for (const auto& [slot, place] : gone) walls_[place].end_tick = tick;
}

void Scenery::append_to(std::string& bytes) {
    append_number(bytes, sensors_.all.size());
    for (SensorTracks& sensor : sensors_.all) {
        sensor.life.append_to(bytes);
        sensor.position.append_to(bytes);
        sensor.state.append_to(bytes);
    }
    append_number(bytes, cells_.size());
    for (auto& [cell, track] : cells_) {
        append_number(bytes, static_cast<uint64_t>(cell));
        track.kinds.append_to(bytes);
    }
}

}  // namespace fixstep::cli
