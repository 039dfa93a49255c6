#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fixstep/baked/marker.hpp>
#include <fixstep/collide/level_def.hpp>
#include <fixstep/formats/loaded.hpp>

namespace fixstep::formats {

/// A `WallDef` that owns its points.
struct WallDescription {
    WallDef def{};
    std::vector<Vec2> points{};
};

/// A `TileKind` that owns its parts.
struct TileDescription {
    TileKind kind{};
    std::vector<WallDescription> parts{};
    std::string color{};  ///< "#rrggbb", for the viewer. If empty, it goes by the form.
};

/// A `Property` that owns its text.
struct PropertyDescription {
    std::string name{};
    PropertyType type = PropertyType::text;
    std::string text{};
    Wide number{};
};

/// A `Marker` that owns its text, points and properties.
struct MarkerDescription {
    std::string name{};
    std::string type{};
    std::string layer{};
    std::string id{};
    Vec2 position{};
    Shape shape{};
    Angle rotation{};
    std::vector<Vec2> points{};
    std::vector<PropertyDescription> properties{};
};

/// What a Tiled or LDtk file holds for `MapOptions::solid` to choose from. Each list stops at 200 names.
struct MapSurvey {
    std::vector<std::string> layers{};
    std::vector<std::string> values{};  ///< Of IntGrid layers: the name, or the number of one that has none.
    std::vector<std::string> classes{};
    std::vector<std::string> properties{};
    std::vector<std::string> solid_layers{};  ///< Those that gave the level something solid.
    std::vector<std::string> notes{};         ///< What was left out, and rules that matched nothing.
    int64_t cells_as_walls = 0;  ///< Tiles that became walls, since they lie off the grid or outgrow a cell.
};

/// A level as read. The fields are those of `TileMap`; with no columns there is no map.
struct LevelDescription {
    /// Indices of the kinds that a description starts with.
    static constexpr uint16_t empty = 0, solid = 1, one_way = 2;

    int32_t columns = 0;
    int32_t rows = 0;
    std::vector<uint16_t> cells{};
    std::vector<TileDescription> kinds{{{TileForm::empty}}, {{TileForm::solid}}, {{TileForm::one_way}}};
    Vec2 cell_size{1_fx, 1_fx};
    Vec2 origin{};
    Edge edge = Edge::wall;
    std::vector<WallDescription> walls{};
    std::vector<MarkerDescription> markers{};
    MapSurvey survey{};
};

/// A description as the `LevelDef` that a level or a world loads. The description must outlive it.
class LevelView {
public:
    explicit LevelView(const LevelDescription& level);
    LevelView(const LevelView&) = delete;
    LevelView& operator=(const LevelView&) = delete;

    [[nodiscard]] const LevelDef& def() const { return def_; }
    [[nodiscard]] std::span<const Marker> markers() const { return markers_; }

private:
    std::vector<std::vector<WallDef>> parts_;
    std::vector<TileKind> kinds_;
    std::vector<WallDef> walls_;
    LevelDef def_;
    std::vector<std::vector<Property>> properties_;
    std::vector<Marker> markers_;
};

/// What is solid in a level, its edge aside.
struct Solids {
    int64_t cells = 0;  ///< With any solid part.
    int64_t walls = 0;
    Bounds bounds{};  ///< Zero if there is nothing.
};

[[nodiscard]] Solids measure_solids(const LevelDescription& level);

/// How to read a Tiled or LDtk file.
struct MapOptions {
    /// Replaces the usual rules for what is solid. Each is `layer:NAME`, `property:NAME[=VALUE]`, `class:NAME`,
    /// `value:NAME_OR_NUMBER`, `shapes` for all tile collision shapes, or `none` for a level of markers alone.
    std::vector<std::string> solid{};
    Wide scale = 1_fx;  ///< Units to a pixel.
    /// Of an LDtk project: a name, an iid or a number from 0. By default the first world, and its levels as they lie.
    std::string world{};
    std::string level{};
    std::optional<int32_t> depth{};  ///< Of the levels to take, where they are stacked. By default the nearest to 0.

    friend bool operator==(const MapOptions&, const MapOptions&) = default;
};

/// Whether a path has the extension of a map, in any case.
[[nodiscard]] bool is_map_path(std::string_view path);

/// Reads a map in the format that its extension names: `.tmx`, `.tmj`, `.json`, `.ldtk`, `.map` or baked `.fxl`.
Loaded<LevelDescription> load_map(const std::string& path, const Resolver& resolver, const MapOptions& options = {});

/// A copy that owns what `def` views.
[[nodiscard]] LevelDescription describe_level(const LevelDef& def);

/// The bytes that `BakedLevel` opens. `file` names the level in messages.
Loaded<std::vector<std::byte>> bake(const LevelDescription& level, const std::string& file);

/// Reads the text of a Moving AI `.map` file. `file` names it in messages.
Loaded<LevelDescription> read_moving_ai_map(std::string_view text, const std::string& file);

}  // namespace fixstep::formats
