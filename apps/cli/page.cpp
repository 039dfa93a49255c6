// The page holds its run as base64 of a zlib stream, so no name from a scene is ever part of its markup.
// ports/web/src/recording/recording.ts reads it.

#include <zlib.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

#include "output.hpp"
#include "recording.hpp"
#include "scenery.hpp"

extern const char fixstep_page_template[];

namespace fixstep::cli {
namespace {

using nlohmann::json;

json describe(Vec2 point) { return {to_double(point.x), to_double(point.y)}; }

json describe(const formats::WallDescription& wall) {
    json corners = json::array();
    for (const Vec2 point : wall.points) corners.push_back(describe(point));
    return {{"position", describe(wall.def.position)},
            {"halfSize", describe(wall.def.shape.half_size)},
            {"radius", to_double(wall.def.shape.radius)},
            {"points", corners},
            {"oneWay", wall.def.one_way}};
}

json describe(const std::vector<formats::WallDescription>& walls) {
    json list = json::array();
    for (const formats::WallDescription& wall : walls) list.push_back(describe(wall));
    return list;
}

json describe(const std::vector<formats::MarkerDescription>& markers) {
    json list = json::array();
    for (const formats::MarkerDescription& marker : markers) {
        list.push_back(describe(formats::WallDescription{{marker.position, marker.shape}, marker.points}));
        list.back()["name"] = marker.name.empty() ? marker.type : marker.name;
    }
    return list;
}

json describe_level(const formats::LevelDescription& level, const json& walls) {
    constexpr std::array forms{"empty", "solid", "oneWay", "shaped"};
    json kinds = json::array();
    for (const auto& [kind, parts, color] : level.kinds) {
        kinds.push_back({{"form", forms[static_cast<size_t>(kind.form)]}, {"parts", describe(parts)}});
        if (!color.empty()) kinds.back()["color"] = color;
    }
    return {{"columns", level.columns},
            {"rows", level.rows},
            {"kinds", kinds},
            {"cellSize", describe(level.cell_size)},
            {"origin", describe(level.origin)},
            {"walledIn", level.edge == Edge::wall},
            {"markers", describe(level.markers)},
            {"walls", walls}};
}

json describe_bounds(Bounds bounds, const formats::LevelDescription& level) {
    const auto include = [&](Vec2 low, Vec2 high) { bounds = {min(bounds.low, low), max(bounds.high, high)}; };
    if (level.columns > 0) {
        include(level.origin, level.origin + Vec2{level.cell_size.x * level.columns, level.cell_size.y * level.rows});
    }
    for (const auto& [def, points] : level.walls) {
        if (points.empty()) include(def.position - def.shape.extent(), def.position + def.shape.extent());
        for (const Vec2 point : points) include(def.position + point, def.position + point);
    }
    for (const formats::MarkerDescription& marker : level.markers)
        include(marker.position - marker.shape.extent(), marker.position + marker.shape.extent());
    if (bounds.low.x > bounds.high.x) bounds = {};
    return {to_double(bounds.low.x), to_double(bounds.low.y), to_double(bounds.high.x), to_double(bounds.high.y)};
}

std::vector<Bytef> deflated(const std::string& bytes) {
    const auto length = static_cast<uLong>(bytes.size());
    uLongf size = compressBound(length);
    std::vector<Bytef> packed(size);
    if (compress(packed.data(), &size, reinterpret_cast<const Bytef*>(bytes.data()), length) != Z_OK) {
        throw std::bad_alloc();
    }
    packed.resize(size);
    return packed;
}

std::string to_base64(const std::vector<Bytef>& bytes) {
    constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (size_t first = 0; first < bytes.size(); first += 3) {
        const size_t count = std::min<size_t>(3, bytes.size() - first);
        uint32_t bits = 0;
        for (size_t index = 0; index < count; ++index) bits |= uint32_t{bytes[first + index]} << (16 - 8 * index);
        for (size_t index = 0; index < 4; ++index) text += index > count ? '=' : letters[bits >> (18 - 6 * index) & 63];
    }
    return text;
}

class Page final : public Output {
public:
    Page(const formats::Scene& scene, OutputFile& file) : scene_(scene), file_(file), scenery_(scene.level.cells) {}

    void record(const World& world) override {
        recording_.add(world, ticks_);
        scenery_.add(world, ticks_++);
    }

    void finish() override {
        std::string bytes = header().dump(-1, ' ', false, json::error_handler_t::replace) + '\n';
        for (const uint16_t cell : scene_.level.cells) append_number(bytes, cell);
        recording_.append_to(bytes);
        scenery_.append_to(bytes);

        constexpr std::string_view slot = "{recording}";
        std::string page = fixstep_page_template;
        file_.write(page.replace(page.find(slot), slot.size(), to_base64(deflated(bytes))));
    }

private:
    [[nodiscard]] json header() const {
        json sensors = json::array();
        for (const formats::SceneSensor& sensor : scene_.sensors) sensors.push_back(sensor.name);
        // A level may be shown without a run.
        json lasting_walls = ticks_ == 0 ? describe(scene_.level.walls) : json::array();
        json passing_walls = json::array();
        for (const auto& [description, first_tick, end_tick] : scenery_.walls()) {
            if (first_tick == 0 && end_tick >= ticks_) {
                lasting_walls.push_back(describe(description));
            } else {
                passing_walls.emplace_back(describe(description))
                    .update({{"firstTick", first_tick}, {"endTick", end_tick}});
            }
        }
        return {{"title", std::filesystem::path(scene_.file).filename().string()},
                {"tickRate", scene_.tick_rate},
                {"lastTick", std::max<uint32_t>(ticks_, 1) - 1},
                {"bounds", describe_bounds(recording_.bounds(), scene_.level)},
                {"level", describe_level(scene_.level, lasting_walls)},
                {"gravity", describe(scene_.gravity)},
                {"passingWalls", passing_walls},
                {"sensors", sensors},
                {"names", body_names(scene_)}};
    }

    const formats::Scene& scene_;
    OutputFile& file_;
    Recording recording_;
    Scenery scenery_;
    uint32_t ticks_ = 0;  ///< That were recorded.
};

}  // namespace

std::unique_ptr<Output> make_page(const formats::Scene& scene, OutputFile& file) {
    return std::make_unique<Page>(scene, file);
}

}  // namespace fixstep::cli
