// An LDtk project holds worlds, which hold levels, which each have an instance of every layer.

#include <algorithm>
#include <map>

#include "formats/map_readers.hpp"
#include "formats/maps/ldtk/levels.hpp"
#include "formats/maps/level_builder.hpp"
#include "formats/text.hpp"

namespace fixstep::formats {
namespace {

Pixels pair_of(const Node& list) {
    const std::vector<Node> items = list.children().listed();
    if (items.size() == 2) return {items[0].number(), items[1].number()};
    if (list) list.fail(std::string(list.key()) + " must be a pair of numbers");
    return {};
}

Pixels square_cell(const Node& side) {
    const int64_t pixels = side.whole(1, max_cell_pixels);
    return whole_pixels(pixels, pixels);
}

bool is_int_grid(const Node& layer) { return layer["__type"].text() == "IntGrid"; }

/// That of the coarsest IntGrid layer, whose lines the others are likeliest to share.
Pixels usual_cell(const Node& project) {
    Pixels cell;
    for (const Node& layer : project["defs"]["layers"].children()) {
        if (is_int_grid(layer)) cell = std::max(cell, square_cell(layer.need("gridSize")));
    }
    if (cell != Pixels{}) return cell;
    return project["defaultGridSize"] ? square_cell(project["defaultGridSize"]) : whole_pixels(16, 16);
}

class LdtkReader {
public:
    LdtkReader(const Node& project, const MapOptions& options)
        : project_(project),
          reading_(project.reading()),
          options_(options),
          builder_(project, usual_cell(project), options) {}

    Loaded<LevelDescription> read() {
        for (const Node& layer : project_["defs"]["layers"].children()) {
            if (is_int_grid(layer)) read_values(layer);
        }
        const std::vector<LdtkLevel> levels =
            choose_levels(project_, options_, usual_cell(project_), builder_.survey());
        for (const auto& [level, corner, size] : levels) builder_.grid().cover(corner, corner + size, level);
        for (const LdtkLevel& level : levels) {
            if (reading_.ok()) read_level(level);
        }
        return builder_.finish();
    }

private:
    /// Where a layer of one level lies.
    struct Layer {
        std::string_view name;
        Traits traits;
        Pixels corner;
        Pixels cell;
    };

    void read_values(const Node& definition) {
        SolidRules& rules = builder_.rules();
        const std::string_view name = definition["identifier"].text();
        const Traits layer = rules.of_layer(name);
        std::map<int64_t, std::string_view> groups;
        for (const Node& group : definition["intGridValuesGroups"].children()) {
            // Many values may share a group, so its name is kept short.
            groups[group["uid"].whole()] = group["identifier"].text().substr(0, 200);
        }
        std::map<uint32_t, Stamp>& stamps = named_values_[name];
        uint32_t number = 0;
        for (const Node& value : definition["intGridValues"].children()) {
            number = value["value"] ? static_cast<uint32_t>(value["value"].whole(0)) : number + 1;
            const std::string_view group = groups[value["groupUid"].whole()];
            stamps[number] = plain_stamp(rules.judge(rules.of_value(number, value["identifier"].text(), group, layer)));
        }
    }

    void read_level(const LdtkLevel& level) {
        std::unique_ptr<Tree> own_file;
        if (const Node path = level.node["externalRelPath"]; path && !level.node["layerInstances"]) {
            own_file = open_tree(path, path_of(path));
            if (!own_file) return;
        }
        for (const Node& instance : (own_file ? root_of(*own_file) : level.node).need("layerInstances").children()) {
            if (!is_int_grid(instance) && instance["__type"].text() != "Entities") continue;
            const std::string_view name = instance["__identifier"].text();
            const Pixels offset{instance["__pxTotalOffsetX"].number(), instance["__pxTotalOffsetY"].number()};
            const Layer layer{name, builder_.rules().of_layer(name), level.corner + offset,
                              square_cell(instance["__gridSize"])};
            if (is_int_grid(instance)) read_cells(instance, layer);
            for (const Node& entity : instance["entityInstances"].children()) read_entity(entity, layer);
        }
    }

    void read_cells(const Node& instance, const Layer& layer) {
        const Sheet sheet{layer.corner, square_cell(instance.need("__gridSize")),
                          static_cast<int32_t>(instance.need("__cWid").whole(0, max_map_side)),
                          static_cast<int32_t>(instance.need("__cHei").whole(0, max_map_side))};
        const Node list = instance["intGridCsv"];
        if (!list) instance.fail("intGridCsv is missing; save the project with LDtk 1.0 or later");
        if (list.kind() != NodeKind::cells || std::ssize(list.cells()) != sheet.cell_count())
            list.fail("intGridCsv must hold " + std::to_string(sheet.cell_count()) +
                      " whole numbers, one for each cell");
        if (!list.spend(reading_.cells, sheet.cell_count())) return;

        const auto named = named_values_.find(layer.name);
        const auto stamp_of = [&](uint32_t number) {
            if (named != named_values_.end() && named->second.contains(number)) return named->second[number];
            return plain_stamp(builder_.rules().judge(builder_.rules().of_value(number, {}, {}, layer.traits)));
        };
        Palette palette(sheet.cell_count(), {stamp_of});
        builder_.add_cells(sheet, 0, list.cells(), palette, layer.name, instance);
    }

    void add_field(const std::string& name, const Node& value, const Layer& layer, Properties& properties) {
        if (!value || !value.spend(reading_.text, std::ssize(name))) return;
        if (value["entityIid"]) return add_property(name, value["entityIid"], NodeKind::text, properties);
        if (value["cx"]) {
            const Pixels cell = Pixels{value["cx"].number(), value["cy"].number()} + Pixels{0.5_fx, 0.5_fx};
            const Vec2 centre = builder_.units()(layer.corner + cell * layer.cell);
            properties.push_back({member_name(name, "x"), PropertyType::number, {}, centre.x});
            properties.push_back({member_name(name, "y"), PropertyType::number, {}, centre.y});
        } else if (value.kind() < NodeKind::record) {
            add_property(name, value, value.kind(), properties);
        } else {
            size_t index = 0;
            for (const Node& member : value.children()) {
                if (!reading_.ok()) return;
                const std::string key =
                    value.kind() == NodeKind::list ? std::to_string(index++) : std::string(member.key());
                add_field(member_name(name, key), member, layer, properties);
            }
        }
    }

    void read_entity(const Node& entity, const Layer& layer) {
        if (!reading_.ok()) return;
        const std::string_view type = entity["__identifier"].text();
        std::string_view name = type;
        Properties properties;
        for (const Node& field : entity["fieldInstances"].children()) {
            const std::string key(field["__identifier"].text());
            const Node value = field["__value"];
            if (lower_case(key) == "name" && value.kind() == NodeKind::text && !value.text().empty())
                name = value.text();
            add_field(key, value, layer, properties);
        }
        for (const Node& tag : entity["__tags"].children())
            properties.push_back({std::string(tag.text()), PropertyType::boolean, {}, 1_fx});

        const Pixels size{entity["width"].number(), entity["height"].number()};
        const Pixels corner = layer.corner + pair_of(entity.need("px")) - pair_of(entity["__pivot"]) * size;
        Outline outline = builder_.outline({.size = size}, shift(corner), entity);
        SolidRules& rules = builder_.rules();
        if (const Verdict verdict = rules.judge(rules.of_thing(type, properties)) | rules.judge(layer.traits);
            verdict.is_solid()) {
            std::vector<WallDescription> walls;
            add_walls(outline, {.one_way = verdict.one_way}, walls);
            builder_.add_walls(std::move(walls), layer.name);
        }
        builder_.add_marker({name, type, layer.name, entity["iid"].text()}, std::move(outline), {}, {&properties},
                            entity);
    }

    Node project_;
    Reading& reading_;
    const MapOptions& options_;
    LevelBuilder builder_;
    std::map<std::string_view, std::map<uint32_t, Stamp>> named_values_;  ///< By layer.
};

}  // namespace

Loaded<LevelDescription> read_ldtk(const Node& project, const MapOptions& options) {
    return LdtkReader(project, options).read();
}

}  // namespace fixstep::formats
