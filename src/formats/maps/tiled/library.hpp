#pragma once

// Tilesets, templates and objects, which refer to one another.

#include <forward_list>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "formats/maps/figure.hpp"
#include "formats/maps/solid_rules.hpp"

namespace fixstep::formats {

struct Tile;
struct Tileset;

/// What a gid names.
struct TileUse {
    static constexpr uint32_t flipped_across = 1U << 31, flipped_down = 1U << 30, flipped_diagonally = 1U << 29;
    /// The fourth bit turns hexagonal tiles, and may be left set in any map.
    static constexpr uint32_t number_bits = (1U << 28) - 1;

    uint32_t gid = 0;
    const Tileset* tileset = nullptr;  ///< Null if the gid is 0, or the map has none for it.
    const Tile* tile = nullptr;        ///< Null if the tileset says nothing of this one.
};

/// With whatever its template gives it.
struct Object {
    std::string_view name{};
    std::string_view type{};
    Pixels position{};
    Angle rotation{};
    Figure figure{};
    bool is_text = false;
    TileUse use{};
    Traits traits{};
    Properties properties{};  ///< Its own alone.
    const Object* base = nullptr;
};

struct Tile {
    std::string_view type{};
    Pixels size{};
    Traits traits{};
    Properties properties{};
    std::vector<Object> shapes{};
};

struct Tileset {
    Pixels tile_size{};
    Pixels offset{};
    std::optional<Pixels> alignment{};       ///< Of tile objects, in shares of their size.
    std::optional<Pixels> isometric_cell{};  ///< If its shapes are drawn on an isometric grid.
    bool fits_grid = false;
    bool keeps_aspect = false;
    std::map<uint32_t, Tile> tiles{};
};

/// The tilesets of a map or a template, by first gid.
using Tilesets = std::map<uint32_t, const Tileset*>;

TileUse find_tile(const Tilesets& tilesets, uint32_t gid);
/// The first number from that one on whose tileset says anything of it, or else the largest.
uint32_t next_described_tile(const Tilesets& tilesets, uint32_t number);

/// Reads each file once, and keeps all that objects and tiles point to.
class Library {
public:
    explicit Library(SolidRules& rules) : rules_(rules) {}

    void add_tileset(const Node& reference, Tilesets& tilesets);
    Object read_object(const Node& node, const Tilesets& tilesets);

private:
    /// Null after a fault.
    template <class Item>
    const Item* open(const Node& reference, std::map<std::string, const Item*>& opened,
                     const Item* (Library::*read)(const Node&));
    const Tileset* read_tileset(const Node& node);
    const Object* read_template(const Node& root);
    void read_tile(const Node& node, Tile& tile);
    void read_figure(const Node& node, Object& object);

    SolidRules& rules_;
    std::vector<std::unique_ptr<Tree>> trees_;
    std::forward_list<Tileset> tilesets_;
    std::forward_list<Object> templates_;
    std::forward_list<std::vector<Pixels>> point_lists_;
    /// By path. One that is still being read is null.
    std::map<std::string, const Tileset*> tileset_files_;
    std::map<std::string, const Object*> template_files_;
    size_t depth_ = 0;
};

}  // namespace fixstep::formats
