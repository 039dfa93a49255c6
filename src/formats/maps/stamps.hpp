#pragma once

#include <cstdint>
#include <map>
#include <memory_resource>
#include <span>
#include <vector>

#include <fixstep/formats/level.hpp>

#include "formats/maps/solid_rules.hpp"
#include "formats/maps/syntax/tree.hpp"

namespace fixstep::formats {

/// All that the layers put in one cell. Equal ones share a number, which becomes that of a kind of tile.
using Stamp = uint16_t;

/// The stamp that fills a cell, or leaves it empty.
inline Stamp plain_stamp(Verdict verdict) {
    if (!verdict.is_solid()) return LevelDescription::empty;
    return verdict.one_way ? LevelDescription::one_way : LevelDescription::solid;
}

/// Each bit that is set in any of them. It is a quick bound on them all, since the compiler makes vectors of it.
template <class Number>
Number bits_among(std::span<const Number> numbers) {
    Number bits = 0;
#pragma GCC unroll 4
    for (const Number number : numbers) bits |= number;
    return bits;
}

class Stamps {
public:
    /// A shape that passes its cell by no more than `slack` is trimmed to it. Faults are given at `root`.
    Stamps(Vec2 cell_size, Vec2 slack, const Node& root);

    /// Of walls measured from a cell's low corner. It takes their points.
    Stamp of_walls(std::span<WallDescription> walls);
    /// Puts each of `added` on top of its match in `stamps`.
    void overlay(std::span<const Stamp> added, Stamp* stamps);

    /// What fills the whole cell: empty, solid or one-way.
    [[nodiscard]] TileForm filling(Stamp stamp) const { return contents_[stamp]->filling; }
    /// Its other shapes that fit the cell, or those that spill out of it.
    [[nodiscard]] std::vector<WallDescription> shapes(Stamp stamp, bool spilling) const;
    [[nodiscard]] bool any_spills() const { return any_spills_; }
    /// By stamp. What spills is not in them.
    [[nodiscard]] std::vector<TileDescription> kinds() const;

private:
    struct Contents {
        TileForm filling = TileForm::empty;
        std::vector<uint32_t> shapes{};  ///< Places in `shapes_`, in order.

        friend auto operator<=>(const Contents&, const Contents&) = default;
    };

    struct StoredShape {
        const WallDescription* wall;
        bool spills;
    };

    struct WallOrder {
        bool operator()(const WallDescription& first, const WallDescription& second) const;
    };

    [[nodiscard]] bool fits(const Bounds& bounds, Vec2 slack) const;
    void trim(WallDescription& wall) const;
    uint32_t store(WallDescription wall);
    Stamp store(Contents contents);
    Stamp combine(Stamp first, Stamp second);

    Bounds cell_;
    Vec2 slack_;
    Node root_;
    std::vector<StoredShape> shapes_;
    std::pmr::monotonic_buffer_resource nodes_{4096};
    std::pmr::map<WallDescription, uint32_t, WallOrder> shape_places_{&nodes_};
    std::vector<const Contents*> contents_;
    std::pmr::map<Contents, Stamp> stamps_{&nodes_};
    std::pmr::map<std::pair<Stamp, Stamp>, Stamp> combined_{&nodes_};
    bool any_spills_ = false;
};

}  // namespace fixstep::formats
