#pragma once

// Small maps in, and levels out as text that is easy to check by eye.

#include <fixstep/collide/level.hpp>

#include "formats/reading.hpp"
#include "formats/wall_bounds.hpp"
#include "map_files.hpp"

namespace fixstep::formats {

using map_files::tmj;
using map_files::tmx;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// The text says whether it is XML or JSON, and Tiled's or LDtk's.
inline Loaded<LevelDescription> try_map(const std::string& text, const MapOptions& options = {}, Files others = {}) {
    others["maps/m.json"] = text;
    return load_map("maps/m.json", resolver_of(std::move(others)), options);
}

inline std::string text_of(const Bounds& area) {
    return "[" + to_string(area.low.x) + "," + to_string(area.high.x) + "]x[" + to_string(area.low.y) + "," +
           to_string(area.high.y) + "]";
}

inline std::string solid_area(const Loaded<LevelDescription>& level) {
    return level ? text_of(measure_solids(*level).bounds) : message_of(level);
}

/// A letter for each cell, and a slash between rows.
inline std::string picture(const Loaded<LevelDescription>& level) {
    if (!level) return message_of(level);
    std::string text;
    for (size_t cell = 0; cell < level->cells.size(); ++cell) {
        if (cell > 0 && cell % static_cast<size_t>(level->columns) == 0) text += '/';
        text += ".#-s"[static_cast<size_t>(level->kinds[level->cells[cell]].kind.form)];
    }
    return text;
}

inline std::vector<std::string> wall_areas(const Loaded<LevelDescription>& level) {
    if (!level) return {message_of(level)};
    std::vector<std::string> areas;
    for (const WallDescription& wall : level->walls) areas.push_back(text_of(bounds_of(wall)));
    return areas;
}

inline std::string properties_text(const MarkerDescription& marker) {
    std::string all;
    for (const auto& [name, type, text, number] : marker.properties) {
        all.append(all.empty() ? "" : " ").append(name).append("=");
        all += type == PropertyType::text     ? "'" + text + "'"
               : type == PropertyType::number ? to_string(number)
               : number == 0_fx               ? "no"
                                              : "yes";
    }
    return all;
}

/// All that a game gets, to compare two levels by.
inline std::vector<std::byte> baked_form(const Loaded<LevelDescription>& level) {
    return accepted(bake(accepted(level), "level"));
}

/// A TMX map of four cells by four, with one layer of objects.
inline std::string with_objects(const std::string& objects, const std::string& before = "",
                                const std::string& layer = "Walls") {
    return tmx(4, 4, {}, "csv", before + "<objectgroup name='" + layer + "'>" + objects + "</objectgroup>");
}

inline std::string tileset_of(const std::string& tiles,
                              const std::string& attributes = "tilewidth='16' tileheight='16'") {
    return "<tileset firstgid='1' " + attributes + ">" + tiles + "</tileset>";
}

inline std::string shaped_tile(int id, const std::string& objects) {
    return "<tile id='" + std::to_string(id) + "'><objectgroup>" + objects + "</objectgroup></tile>";
}

inline std::string flag(const std::string& name, const std::string& value = "true") {
    return "<properties><property name='" + name + "' type='bool' value='" + value + "'/></properties>";
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (size_t at = text.find(from); at != text.npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

}  // namespace fixstep::formats
