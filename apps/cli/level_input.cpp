#include "level_input.hpp"

#include "failure.hpp"
#include "files.hpp"

namespace fixstep::cli {

void refuse_map_options(const std::string& scene, const formats::MapOptions& options) {
    if (options != formats::MapOptions{})
        throw Failure(scene, "--solid, --scale, --world, --level and --depth are for a map; a scene has them in [map]");
}

formats::Scene load_level(const std::string& input, const formats::MapOptions& options, const std::string& output) {
    const auto resolver = [&](const std::string& path) { return read_input(path, {output}); };
    if (formats::is_map_path(input))
        return {.file = input, .level = or_fail(formats::load_map(input, resolver, options))};
    refuse_map_options(input, options);
    formats::Scene scene = or_fail(formats::load_scene(input, resolver));
    return {.file = input, .gravity = scene.gravity, .level = std::move(scene.level)};
}

}  // namespace fixstep::cli
