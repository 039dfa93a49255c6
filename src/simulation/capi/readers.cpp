// The C interface of the readers.

#include <algorithm>

#include <fixstep/formats/populate.hpp>

#include "capi/owned_text.hpp"
#include "simulation/capi/running_scene.hpp"

namespace fixstep::capi {

FXS_MIRROR(fxs_map_options, formats::MapOptions, solid, scale, world, level, depth);
FXS_TWIN(fxs_tally, Tally, moving, arrived, stuck);

namespace {

using formats::Loaded;

formats::Resolver resolver_of(const fxs_files& files) {
    return [&files](const std::string& path) -> Loaded<std::string> {
        fxs_byte_span contents{};
        const char* cause = files.read(files.context, path.c_str(), &contents);
        if (cause == nullptr && contents.items == nullptr && contents.count != 0) cause = "its contents are null";
        if (cause != nullptr) return formats::Problem{path, {}, cause};
        return std::string(std::string_view(static_cast<const char*>(contents.items), contents.count));
    };
}

fxs_status refuse_file(const formats::Problem& problem) { return fail(Error::invalid_argument, problem.message()); }

template <class C, class Cpp>
fxs_status read_if_given(const char* name, const C* c, Cpp& cpp) {
    Scratch unused;
    return c == nullptr ? success : from_c(name, *c, cpp, unused);
}

/// With `agents`, the path is a map's.
Loaded<formats::Scene> scene_of(const char* path, const fxs_files& files, std::optional<int32_t> agents) {
    if (!agents) return formats::load_scene(path, resolver_of(files));
    Loaded<formats::LevelDescription> level = formats::load_map(path, resolver_of(files));
    return level ? formats::populate(std::move(*level), {.agents = *agents}, path) : level.problem();
}

fxs_status start(RunningScene& running, const char* path, const fxs_files* files, std::optional<int32_t> agents,
                 const fxs_world_def* def) {
    FXS_REQUIRE(path, files, files->read);
    WorldDef settings{.max_bodies = 1};
    if (const fxs_status status = read_if_given("def", def, settings); status != FXS_OK) return status;
    Loaded<formats::Scene> scene = scene_of(path, *files, agents);
    if (!scene) return refuse_file(scene.problem());
    Loaded<Simulation> started = Simulation::start(*scene, settings);
    if (!started) return refuse_file(started.problem());
    running.scene = std::move(*scene);
    running.world.object = &running.simulation.emplace(std::move(*started)).world();
    return FXS_OK;
}

fxs_world* world_of(RunningScene& running) { return &running.world; }
Status step_scene(RunningScene& running) { return running.simulation->step(); }
Tally tally_of(const RunningScene& running) { return running.simulation->tally(); }
int32_t ticks_of(const RunningScene& running) { return running.scene.ticks; }

Result<std::string_view> name_of(const RunningScene& running, size_t index) {
    if (index < running.scene.bodies.size()) return std::string_view(running.scene.bodies[index].name);
    return Status(Error::out_of_range, "index is {}, and the scene has no such body", static_cast<int64_t>(index));
}

Result<BodyId> find_body(const RunningScene& running, std::string_view name) {
    const auto& bodies = running.scene.bodies;
    const auto found = std::ranges::find(bodies, name, &formats::SceneBody::name);
    if (found == bodies.end()) return Status(Error::invalid_argument, "the scene has no body of that name");
    return running.simulation->ids()[static_cast<size_t>(found - bodies.begin())];
}

}  // namespace

extern "C" {

fxs_map_options fxs_default_map_options() { return to_c(formats::MapOptions{}); }

fxs_status fxs_load_map(const char* path, const fxs_files* files, const fxs_map_options* options,
                        fxs_baked_level** baked) {
    FXS_REQUIRE(baked);
    *baked = nullptr;
    FXS_REQUIRE(path, files, files->read);
    formats::MapOptions settings;
    if (const fxs_status status = read_if_given("options", options, settings); status != FXS_OK) return status;
    const auto level = formats::load_map(path, resolver_of(*files), settings);
    if (!level) return refuse_file(level.problem());
    const auto bytes = formats::bake(*level, path);
    return bytes ? fxs_create_baked_level(bytes->data(), bytes->size(), baked) : refuse_file(bytes.problem());
}

fxs_status fxs_create_simulation(const char* path, const fxs_files* files, const fxs_world_def* def,
                                 fxs_simulation** simulation) {
    return Handle<fxs_simulation>::create(
        "simulation", simulation, [&](fxs_simulation* made) { return start(object_of(made), path, files, {}, def); });
}
fxs_status fxs_create_crowd_simulation(const char* path, const fxs_files* files, int32_t agents,
                                       const fxs_world_def* def, fxs_simulation** simulation) {
    return Handle<fxs_simulation>::create("simulation", simulation, [&](fxs_simulation* made) {
        return start(object_of(made), path, files, agents, def);
    });
}
void fxs_destroy_simulation(fxs_simulation* simulation) { Handle<fxs_simulation>::destroy(simulation); }

fxs_status fxs_simulation_world(fxs_simulation* simulation, fxs_world** world) {
    return FXS_ASK(world, &world_of, simulation);
}
fxs_status fxs_simulation_step(fxs_simulation* simulation) { return FXS_DO(&step_scene, simulation); }
fxs_status fxs_simulation_bodies(const fxs_simulation* simulation, fxs_body_id* bodies, size_t capacity,
                                 size_t* count) {
    FXS_REQUIRE(simulation);
    return copy_list(object_of(simulation).simulation->ids(), "bodies", bodies, capacity, count);
}
fxs_status fxs_simulation_sensors(const fxs_simulation* simulation, fxs_sensor_id* sensors, size_t capacity,
                                  size_t* count) {
    FXS_REQUIRE(simulation);
    return copy_list(object_of(simulation).simulation->sensors(), "sensors", sensors, capacity, count);
}
fxs_status fxs_simulation_body_name(const fxs_simulation* simulation, size_t index, fxs_text* name) {
    return FXS_ASK(name, &name_of, simulation, index);
}
fxs_status fxs_simulation_ticks(const fxs_simulation* simulation, int32_t* ticks) {
    return FXS_ASK(ticks, &ticks_of, simulation);
}
fxs_status fxs_simulation_find_body(const fxs_simulation* simulation, const char* name, fxs_body_id* body) {
    return FXS_ASK(body, &find_body, simulation, name);
}
fxs_status fxs_simulation_tally(const fxs_simulation* simulation, fxs_tally* tally) {
    return FXS_ASK(tally, &tally_of, simulation);
}

}  // extern "C"

}  // namespace fixstep::capi
