#include "formats/maps/ldtk/levels.hpp"

#include <algorithm>

#include "formats/maps/solid_rules.hpp"
#include "formats/text.hpp"

namespace fixstep::formats {
namespace {

std::string names_of(const std::vector<Node>& nodes) {
    std::vector<std::string> names;
    for (const Node& node : nodes) note_name(names, node["identifier"].text());
    return names.empty() ? "none with a name" : listed(names);
}

/// The world or level with that name, iid or number; or none, which is a fault.
std::vector<Node> choose(const std::vector<Node>& nodes, const std::string& wanted, const std::string& what,
                         const Node& project) {
    const std::string lower = lower_case(trimmed(wanted));
    for (const Node& node : nodes) {
        if (lower_case(node["identifier"].text()) == lower || node["iid"].text() == lower) return {node};
    }
    for (size_t index = 0; index < nodes.size(); ++index) {
        if (std::to_string(index) == lower) return {nodes[index]};
    }
    project.reading().fail(
        {project.file(), {}, "there is no " + what + " " + in_quotes(wanted) + "; it has " + names_of(nodes)});
    return {};
}

// Levels at different depths lie over one another.
void keep_one_depth(std::vector<Node>& levels, std::optional<int64_t> depth, const Node& project, MapSurvey& survey) {
    if (levels.empty()) return;
    const auto depth_of = [](const Node& level) { return level["worldDepth"].whole(); };
    const auto from_ground = [&](const Node& level) { return magnitude(depth_of(level)); };
    const int64_t kept = depth.value_or(depth_of(*std::ranges::min_element(levels, {}, from_ground)));
    const size_t left_out = std::erase_if(levels, [&](const Node& level) { return depth_of(level) != kept; });
    if (levels.empty()) project.reading().fail({project.file(), {}, "no level lies at depth " + std::to_string(kept)});
    if (left_out == 0 || depth) return;
    survey.notes.push_back("These are the levels at depth " + std::to_string(kept) + ". For the other " +
                           std::to_string(left_out) + ", use --depth or --level.");
}

}  // namespace

std::vector<LdtkLevel> choose_levels(const Node& project, const MapOptions& options, Pixels cell, MapSurvey& survey) {
    std::vector<Node> worlds = project["worlds"].children().listed();
    if (worlds.empty()) worlds = {project};
    if (!options.world.empty()) worlds = choose(worlds, options.world, "world", project);
    if (worlds.empty()) return {};
    if (worlds.size() > 1)
        survey.notes.push_back("This is the first world of " + names_of(worlds) + ". For another, use --world.");
    const Node world = worlds.front();

    std::vector<Node> nodes = world.need("levels").children().listed();
    if (options.level.empty()) {
        keep_one_depth(nodes, options.depth, project, survey);
    } else {
        nodes = choose(nodes, options.level, "level", project);
    }

    // A linear layout stores no places. Its levels go end to end from the origin, each starting on a line of the grid.
    const std::string_view layout = world["worldLayout"].text();
    const Pixels direction = whole_pixels(layout == "LinearHorizontal" ? 1 : 0, layout == "LinearVertical" ? 1 : 0);
    const auto whole_cells = [&](Wide length) { return length + (cell.x - length % cell.x) % cell.x; };
    std::vector<LdtkLevel> levels;
    Pixels next;
    for (const Node& node : nodes) {
        const Pixels size = whole_pixels(node.need("pxWid").whole(0), node.need("pxHei").whole(0));
        const Pixels stored{node["worldX"].number(), node["worldY"].number()};
        levels.push_back({node, direction == Pixels{} ? stored : next, size});
        next = next + direction * Pixels{whole_cells(size.x), whole_cells(size.y)};
    }
    return levels;
}

}  // namespace fixstep::formats
