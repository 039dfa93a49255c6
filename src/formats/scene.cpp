#include <fixstep/formats/scene.hpp>

#include "formats/scene_tables.hpp"
#include "formats/text.hpp"

namespace fixstep::formats {

Loaded<Scene> load_scene(const std::string& path, const Resolver& resolver, std::optional<uint32_t> seed) {
    const Loaded<std::string> text = fetch_text(path, resolver);
    if (!text) return text.problem();
    if (trimmed(*text).empty()) return Problem{path, {}, "the file is empty"};

    Scene scene{.file = path};
    const auto problem = read_document(*text, path, [&](Table& top) {
        top.read_whole("tick_rate", scene.tick_rate, 1, max_scene_tick_rate);
        top.read_whole("ticks", scene.ticks, 0, INT32_MAX);
        top.read("stop_when_settled", scene.stop_when_settled);
        top.read_whole("seed", scene.seed, 0, UINT32_MAX);
        top.read("gravity", scene.gravity);
        scene.seed = seed.value_or(scene.seed);

        top.each_table("terrain", [&](Table& table) { read_terrain(table, scene); });
        top.each_table("movement", [&](Table& table) { read_movement(table, scene); });
        top.each_table("tile", [&](Table& table) { read_tile(table, scene); });
        top.read_table("map", [&](Table& table) { read_map(table, scene, resolver); });
        top.each_table("wall", [&](Table& table) { read_wall(table, scene); });
        Names names(scene);
        top.each_table("body", [&](Table& table) { read_body(table, scene, names); });
        read_groups(top, scene);

        top.each_table("sensor", [&](Table& table) { read_sensor(table, scene, names); });
        top.each_table("rule", [&](Table& table) { read_rule(table, scene, names); });
        top.each_table("command", [&](Table& table) { read_command(table, scene, names); });
    });
    if (problem) return *problem;
    return scene;
}

}  // namespace fixstep::formats
