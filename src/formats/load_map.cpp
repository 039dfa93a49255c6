// Chooses the reader for a map.

#include <algorithm>
#include <array>

#include "formats/map_readers.hpp"
#include "formats/maps/syntax/tree.hpp"
#include "formats/text.hpp"

namespace fixstep::formats {
namespace {

constexpr std::array<std::string_view, 4> editors_extensions{".tmx", ".tmj", ".json", ".ldtk"};

bool is_from_an_editor(std::string_view path) {
    return std::ranges::count(editors_extensions, extension_of(path)) != 0;
}

bool chooses_levels(const MapOptions& options) {
    return !options.world.empty() || !options.level.empty() || options.depth;
}

Problem refuse_choice_of_levels(const std::string& path) {
    return {path, {}, "world, level and depth are for LDtk projects"};
}

// Both editors can save as .json, so the contents decide.
Loaded<LevelDescription> load_from_editor(const std::string& path, const Resolver& resolver,
                                          const MapOptions& options) {
    if (options.scale <= Wide{}) return Problem{path, {}, "the scale must be above 0"};
    Reading reading{resolver};
    const std::unique_ptr<Tree> tree = open_tree(path, reading);
    if (!tree) return reading.problem.value_or(Problem{});
    const Node root = root_of(*tree);
    if (root["levels"] || root["worlds"]) return read_ldtk(root, options);
    if (root.is_xml() ? root.key() != "map" : !root["layers"])
        return Problem{path, {}, "this is no Tiled map or LDtk project"};
    return chooses_levels(options) ? refuse_choice_of_levels(path) : read_tiled(root, options);
}

}  // namespace

bool has_own_units(std::string_view path) { return is_from_an_editor(path) || extension_of(path) == ".fxl"; }

bool is_map_path(std::string_view path) {
    return has_own_units(path) || extension_of(path) == ".map" || extension_of(path) == ".ldtkl";
}

Loaded<LevelDescription> load_map(const std::string& path, const Resolver& resolver, const MapOptions& options) {
    if (is_from_an_editor(path)) return load_from_editor(path, resolver, options);
    const std::string extension = extension_of(path);
    if (extension == ".ldtkl")
        return Problem{path, {}, "this is one level; give its .ldtk project, and choose it with --level"};
    if (!is_map_path(path)) return Problem{path, {}, "a map's name ends in .tmx, .tmj, .json, .ldtk, .map or .fxl"};
    if (chooses_levels(options)) return refuse_choice_of_levels(path);
    if (!options.solid.empty() || options.scale != 1_fx)
        return Problem{path, {}, "solid and scale are for Tiled and LDtk files"};
    if (extension == ".fxl") return load_baked(path, resolver);
    const Loaded<std::string> text = fetch_text(path, resolver);
    if (!text) return text.problem();
    return read_moving_ai_map(*text, path);
}

}  // namespace fixstep::formats
