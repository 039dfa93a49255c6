// A scene's sensors, rules and timed commands.

#include <algorithm>

#include "collide/level_data.hpp"
#include "simulation/commands.hpp"

namespace fixstep {
namespace {

// The first failure of a list of calls, all of which are made.
class FirstFailure {
public:
    void add(const Status& status) { status_ = status_ ? status : status_; }
    [[nodiscard]] const Status& status() const { return status_; }

private:
    Status status_;
};

Status obey(World& world, BodyId body, const formats::BodyCommand& command) {
    FirstFailure calls;
    if (command.teleport) calls.add(world.teleport(body, *command.teleport));
    if (command.frozen) {
        Physics physics = world.physics(body);
        physics.frozen = *command.frozen;
        calls.add(world.set_physics(body, physics));
    }
    if (command.velocity) {
        calls.add(world.set_drive(body, {}));
        calls.add(world.set_velocity(body, *command.velocity));
    }
    if (command.drive) calls.add(world.set_drive(body, command.drive));
    if (command.impulse) calls.add(world.add_impulse(body, *command.impulse));
    if (command.walk) calls.add(world.walk(body, command.walk));
    if (command.jump) calls.add(world.jump(body, *command.jump));
    if (command.drops) calls.add(world.drop_through(body));
    if (command.stops) calls.add(world.stop(body));
    if (command.holds) calls.add(world.hold(body));
    if (command.goal) {
        calls.add(world.set_drive(body, {}));
        calls.add(world.go_to(body, *command.goal));
    }
    return calls.status();
}

WallDef def_of(const formats::NamedWall& named) {
    WallDef def = named.wall.def;
    def.points = named.wall.points;
    return def;
}

// A wall is found by what it is, not by a remembered id, so that commands still work after a restore.
WallId find_standing(const Level& level, const WallDef& def) {
    const WallSet& walls = level.data().walls;
    const WallPieces pieces(def);
    WallId found;
    walls.tree.for_each_meeting(pieces[0].bounds(), [&](int32_t slot) {
        const StoredPiece& first = walls.pieces[slot];
        if (first.wall != slot || first.layer() != def.layer || first.user != def.user) return;
        size_t index = 0;
        int32_t next = slot;
        do {
            if (index == pieces.size() || walls.pieces[next].piece() != pieces[index++]) return;
            next = walls.pieces[next].next;
        } while (next != 0);
        if (index == pieces.size() && (!found || static_cast<uint32_t>(slot) < found.slot))
            found = {static_cast<uint32_t>(slot), first.generation};
    });
    return found;
}

}  // namespace

void make_room_for_contacts(const formats::Scene& scene, WorldDef& def, LevelDef& level) {
    const auto characters =
        std::ranges::count_if(scene.bodies, [](const auto& body) { return body.def.character.has_value(); });
    def.max_characters = std::max(def.max_characters, static_cast<int32_t>(characters));
    def.max_sensors = std::max(def.max_sensors, static_cast<int32_t>(scene.sensors.size()));
    if (!scene.sensors.empty() && !def.max_sensor_overlaps)
        def.max_sensor_overlaps = 4 * def.max_sensors + std::min<int32_t>(def.max_sensors, 4) * def.max_bodies;
    if (scene.rules.size() > 16 && !def.max_ignored_pairs)
        def.max_ignored_pairs = static_cast<int32_t>(scene.rules.size());
    for (const formats::NamedWall& named : scene.named_walls)
        level.max_added_pieces += static_cast<int32_t>(WallPieces::count(def_of(named)));
}

std::optional<formats::Problem> Simulation::take_script(const formats::Scene& scene) {
    for (const formats::SceneRule& rule : scene.rules) {
        const Status status = rule.ignored.empty() ? world_.set_response(rule.movers, rule.targets, rule.response)
                                                   : world_.set_ignored(ids_[rule.ignored[0]], ids_[rule.ignored[1]]);
        if (!status) return formats::Problem{scene.file, {}, status.message()};
    }
    for (const formats::SceneSensor& sensor : scene.sensors) {
        SensorDef def = sensor.def;
        if (sensor.rides_on) def.rides_on = ids_[*sensor.rides_on];
        const Result<SensorId> id = world_.add_sensor(def);
        if (!id.ok()) return formats::Problem{scene.file, sensor.place, id.status().message()};
        sensors_.push_back(id);
    }
    named_walls_ = scene.named_walls;
    commands_ = scene.commands;
    for (size_t index = 0; index < commands_.size(); ++index)
        (commands_[index].every > 0 ? repeating_ : single_).push_back(index);
    std::ranges::sort(single_, {}, [&](size_t index) { return std::pair(commands_[index].tick, index); });
    return {};
}

Status Simulation::run(const formats::SceneCommand& command) {
    FirstFailure calls;
    if (command.tile) calls.add(world_.set_tile(command.tile->column, command.tile->row, command.tile->kind));
    if (command.removed_wall) {
        const WallId wall = find_standing(world_.level(), def_of(named_walls_[*command.removed_wall]));
        if (wall) calls.add(world_.remove_wall(wall));
    }
    if (command.added_wall) {
        const WallDef def = def_of(named_walls_[*command.added_wall]);
        if (!find_standing(world_.level(), def)) calls.add(world_.add_wall(def).status());
    }
    if (const auto& sensor = command.sensor) {
        if (sensor->enabled) calls.add(world_.set_sensor_enabled(sensors_[sensor->sensor], *sensor->enabled));
        if (sensor->mirrored) calls.add(world_.set_sensor_mirrored(sensors_[sensor->sensor], *sensor->mirrored));
    }
    if (command.body) calls.add(obey(world_, ids_[command.body->body], *command.body));
    return calls.status();
}

Status Simulation::step(Profiler* profiler) {
    FirstFailure calls;
    const int64_t now = world_.tick();
    const auto due =
        std::ranges::equal_range(single_, now, {}, [&](size_t index) { return int64_t{commands_[index].tick}; });
    auto next = due.begin();
    for (const size_t index : repeating_) {
        for (; next != due.end() && *next < index; ++next) calls.add(run(commands_[*next]));
        const formats::SceneCommand& command = commands_[index];
        if (now >= command.tick && (now - command.tick) % command.every == 0) calls.add(run(command));
    }
    for (; next != due.end(); ++next) calls.add(run(commands_[*next]));
    command_status_ = calls.status();
    calls.add(world_.step(profiler));
    return calls.status();
}

bool Simulation::has_commands_left() const {
    return !single_.empty() && world_.tick() <= static_cast<uint32_t>(commands_[single_.back()].tick);
}

}  // namespace fixstep
