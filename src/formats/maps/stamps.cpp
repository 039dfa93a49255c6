#include "formats/maps/stamps.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "collide/piece.hpp"
#include "formats/maps/figure.hpp"
#include "formats/wall_bounds.hpp"

namespace fixstep::formats {
namespace {

TileForm stronger(TileForm first, TileForm second) {
    return first == TileForm::solid || second == TileForm::empty ? first : second;
}

}  // namespace

Stamps::Stamps(Vec2 cell_size, Vec2 slack, const Node& root) : cell_{{}, cell_size}, slack_(slack), root_(root) {
    for (const TileKind& kind : standard_tile_kinds) store(Contents{kind.form});
}

bool Stamps::fits(const Bounds& bounds, Vec2 slack) const {
    const Bounds room{cell_.low - slack, cell_.high + slack};
    return joined(room, bounds) == room;
}

// A shape drawn by hand seldom ends on the tile's edge exactly, and what sticks out would catch passing bodies.
void Stamps::trim(WallDescription& wall) const {
    const Bounds bounds = bounds_of(wall);
    if (wall.def.shape.radius != 0_fx || fits(bounds, {}) || !fits(bounds, slack_)) return;
    const auto inside = [&](Vec2 point) { return min(max(point, cell_.low), cell_.high); };
    WallDescription trimmed =
        wall.points.empty() ? box_wall({inside(bounds.low), inside(bounds.high)}, wall.def.one_way) : wall;
    for (Vec2& point : trimmed.points) point = inside(point);
    WallDef def = trimmed.def;
    def.points = trimmed.points;
    if (check_wall(def)) wall = std::move(trimmed);
}

bool Stamps::WallOrder::operator()(const WallDescription& first, const WallDescription& second) const {
    const auto pair = [](Vec2 point) { return std::bit_cast<uint64_t>(point); };
    const auto key = [&](const WallDef& def) {
        return std::tuple(def.one_way, pair(def.position), pair(def.shape.half_size), def.shape.radius);
    };
    if (const auto order = key(first.def) <=> key(second.def); std::is_neq(order)) return std::is_lt(order);
    return std::ranges::lexicographical_compare(first.points, second.points, {}, pair, pair);
}

uint32_t Stamps::store(WallDescription wall) {
    const auto [place, is_new] = shape_places_.try_emplace(std::move(wall), static_cast<uint32_t>(shapes_.size()));
    if (is_new) {
        const bool spills = !fits(bounds_of(place->first), {});
        any_spills_ = any_spills_ || spills;
        shapes_.push_back({&place->first, spills});
    }
    return place->second;
}

Stamp Stamps::store(Contents contents) {
    std::vector<uint32_t>& shapes = contents.shapes;
    if (contents.filling == TileForm::solid)
        std::erase_if(shapes, [&](uint32_t shape) { return !shapes_[shape].spills; });
    std::ranges::sort(shapes);
    shapes.erase(std::unique(shapes.begin(), shapes.end()), shapes.end());
    const auto place = stamps_.lower_bound(contents);
    if (place != stamps_.end() && place->first == contents) return place->second;

    for (const uint32_t shape : shapes) {
        if (!root_.spend(root_.reading().pieces, 1 + std::ssize(shapes_[shape].wall->points))) return 0;
    }
    if (contents_.size() > UINT16_MAX) {
        root_.fail("the map's cells hold more than 65536 different sets of shapes");
        return 0;
    }
    const auto stored = stamps_.emplace_hint(place, std::move(contents), static_cast<Stamp>(contents_.size()));
    contents_.push_back(&stored->first);
    return stored->second;
}

Stamp Stamps::of_walls(std::span<WallDescription> walls) {
    Contents contents;
    for (WallDescription& wall : walls) {
        trim(wall);
        if (wall.points.empty() && wall.def.shape.radius == 0_fx && bounds_of(wall) == cell_) {
            contents.filling = stronger(contents.filling, wall.def.one_way ? TileForm::one_way : TileForm::solid);
        } else {
            contents.shapes.push_back(store(std::move(wall)));
        }
    }
    return store(std::move(contents));
}

Stamp Stamps::combine(Stamp first, Stamp second) {
    if (!any_spills_ && std::min(first, second) == LevelDescription::solid) return LevelDescription::solid;
    if (const auto found = combined_.find({first, second}); found != combined_.end()) return found->second;
    const Contents& more = *contents_[second];
    const int64_t size = std::ssize(contents_[first]->shapes) + std::ssize(more.shapes);
    if (!root_.spend(root_.reading().pieces, 1 + size)) return first;
    Contents both = *contents_[first];
    both.filling = stronger(both.filling, more.filling);
    both.shapes.insert(both.shapes.end(), more.shapes.begin(), more.shapes.end());
    return combined_[{first, second}] = store(std::move(both));
}

void Stamps::overlay(std::span<const Stamp> added, Stamp* stamps) {
    // Where one is empty or both are the same, their union is that of their bits. Runs of such cells take no branch.
    const auto clash = [](Stamp first, Stamp second) {
        return std::min({first, second, static_cast<Stamp>(first ^ second)});
    };
    constexpr size_t run = 32;
    for (size_t first = 0; first < added.size(); first += run) {
        const size_t end = std::min(first + run, added.size());
        if (bits_among(added.subspan(first, end - first)) == LevelDescription::empty) continue;
        Stamp any_clash = 0;
        for (size_t cell = first; cell < end; ++cell) any_clash |= clash(stamps[cell], added[cell]);
        if (any_clash == 0) {
            for (size_t cell = first; cell < end; ++cell) stamps[cell] |= added[cell];
            continue;
        }
        for (size_t cell = first; cell < end; ++cell) {
            Stamp& stamp = stamps[cell];
            stamp =
                clash(stamp, added[cell]) != 0 ? combine(stamp, added[cell]) : static_cast<Stamp>(stamp | added[cell]);
        }
    }
}

std::vector<WallDescription> Stamps::shapes(Stamp stamp, bool spilling) const {
    std::vector<WallDescription> walls;
    for (const uint32_t shape : contents_[stamp]->shapes) {
        if (shapes_[shape].spills == spilling) walls.push_back(*shapes_[shape].wall);
    }
    return walls;
}

std::vector<TileDescription> Stamps::kinds() const {
    std::vector<TileDescription> kinds;
    kinds.reserve(contents_.size());
    for (size_t index = 0; index < contents_.size(); ++index) {
        const auto stamp = static_cast<Stamp>(index);
        TileDescription& tile = kinds.emplace_back(TileDescription{{filling(stamp)}, shapes(stamp, false)});
        if (tile.parts.empty()) continue;
        if (tile.kind.form == TileForm::one_way) tile.parts.push_back(box_wall(cell_, true));
        tile.kind.form = TileForm::shaped;
    }
    return kinds;
}

}  // namespace fixstep::formats
