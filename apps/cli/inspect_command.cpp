#include "inspect_command.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <fixstep/math/text.hpp>

#include "level_input.hpp"
#include "output.hpp"

namespace fixstep::cli {
namespace {

nlohmann::ordered_json numbers_of(std::initializer_list<Vec2> pairs) {
    auto list = nlohmann::ordered_json::array();
    for (const Vec2 pair : pairs) {
        for (const Fixed value : {pair.x, pair.y}) list.push_back(nlohmann::ordered_json::parse(to_string(value)));
    }
    return list;
}

nlohmann::ordered_json report_of(const formats::MarkerDescription& marker) {
    // An ordered object looks through all its keys to add one, and a marker may have very many.
    auto properties = nlohmann::json::object();
    for (const auto& [name, type, text, number] : marker.properties) {
        properties[name] = type == PropertyType::text      ? nlohmann::json(text)
                           : type == PropertyType::boolean ? nlohmann::json(number != Wide{})
                                                           : nlohmann::json::parse(to_string(number));
    }
    auto points = nlohmann::ordered_json::array();
    for (const Vec2 point : marker.points) points.push_back(numbers_of({point}));
    return {{"name", marker.name},
            {"class", marker.type},
            {"layer", marker.layer},
            {"id", marker.id},
            {"position", numbers_of({marker.position})},
            {"size", numbers_of({marker.shape.extent() * 2})},
            {"points", points},
            {"properties", properties}};
}

void print_level_as_json(const formats::LevelDescription& level, const formats::Solids& solids) {
    auto markers = nlohmann::ordered_json::array();
    for (const formats::MarkerDescription& marker : level.markers) markers.push_back(report_of(marker));
    const nlohmann::ordered_json report{{"solid_cells", solids.cells},
                                        {"walls", solids.walls},
                                        {"bounds", numbers_of({solids.bounds.low, solids.bounds.high})},
                                        {"columns", level.columns},
                                        {"rows", level.rows},
                                        {"cell_size", numbers_of({level.cell_size})},
                                        {"origin", numbers_of({level.origin})},
                                        {"layers", level.survey.layers},
                                        {"solid_layers", level.survey.solid_layers},
                                        {"notes", level.survey.notes},
                                        {"markers", markers}};
    fmt::print("{}\n", report.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace));
}

void print_line(std::string_view title, const std::string& text) { print_safely(fmt::format("{:<12}{}", title, text)); }

void print_level(const formats::LevelDescription& level, const formats::Solids& solids) {
    if (level.columns > 0) {
        print_line("Grid",
                   fmt::format("{} by {} cells of {} by {}, from {}", level.columns, level.rows,
                               to_string(level.cell_size.x), to_string(level.cell_size.y), to_string(level.origin)));
    }
    print_line("Solid", fmt::format("{} cells and {} walls, from {} to {}", solids.cells, solids.walls,
                                    to_string(solids.bounds.low), to_string(solids.bounds.high)));
    const formats::MapSurvey& survey = level.survey;
    for (const auto& [title, names] : {std::pair{"Solid in", &survey.solid_layers},
                                       {"Layers", &survey.layers},
                                       {"Values", &survey.values},
                                       {"Classes", &survey.classes},
                                       {"Properties", &survey.properties}}) {
        if (!names->empty()) print_line(title, fmt::format("{}", fmt::join(*names, ", ")));
    }
    constexpr size_t most_listed = 20;
    for (const formats::MarkerDescription& marker :
         std::span(level.markers).first(std::min(level.markers.size(), most_listed))) {
        const Vec2 size = marker.shape.extent() * 2;
        print_line(
            size == Vec2{} ? "Spawn point" : "Sensor",
            fmt::format("{} at {}{}", marker.name.empty() ? marker.type : marker.name, to_string(marker.position),
                        size == Vec2{} ? "" : ", " + to_string(size.x) + " by " + to_string(size.y)));
    }
    if (level.markers.size() > most_listed)
        print_line("", fmt::format("and {} more, which --json lists", level.markers.size() - most_listed));
    for (const std::string& note : survey.notes) print_line("Note", note);
}

}  // namespace

int inspect(const InspectOptions& options) {
    const formats::Scene scene = load_level(options.input, options.map, options.html);
    Outputs(scene, "", options.html).finish();
    (options.json ? print_level_as_json : print_level)(scene.level, formats::measure_solids(scene.level));
    if (!options.json && !options.html.empty()) print_line("Page", options.html);
    return 0;
}

}  // namespace fixstep::cli
