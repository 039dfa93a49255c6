#pragma once

#include <string>
#include <string_view>
#include <vector>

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
};

/// A description as the `LevelDef` that a level or a world loads. The description must outlive it.
class LevelView {
public:
    explicit LevelView(const LevelDescription& level);
    LevelView(const LevelView&) = delete;
    LevelView& operator=(const LevelView&) = delete;

    [[nodiscard]] const LevelDef& def() const { return def_; }

private:
    std::vector<std::vector<WallDef>> parts_;
    std::vector<TileKind> kinds_;
    std::vector<WallDef> walls_;
    LevelDef def_;
};

/// Whether a path has the extension of a map, in any case, whether or not there is a reader for it.
[[nodiscard]] bool is_map_path(std::string_view path);

/// Reads a map in the format that its extension names.
Loaded<LevelDescription> load_map(const std::string& path, const Resolver& resolver);

/// Reads the text of a Moving AI `.map` file. `file` names it in messages.
Loaded<LevelDescription> read_moving_ai_map(std::string_view text, const std::string& file);

}  // namespace fixstep::formats
