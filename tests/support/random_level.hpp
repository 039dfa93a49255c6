#pragma once

#include <cstdlib>
#include <deque>
#include <random>
#include <vector>

#include "support/oracle.hpp"

namespace fixstep::testing {

/// How many cases a property test runs: `quick`, times FIXSTEP_THOROUGH if that is set.
inline int64_t case_count(int64_t quick) {
    const char* const factor = std::getenv("FIXSTEP_THOROUGH");
    return quick * (factor == nullptr ? 1 : std::atoll(factor));
}

/// The seed of a property test's first case: 0, or FIXSTEP_SEED.
inline uint64_t first_seed() {
    const char* const seed = std::getenv("FIXSTEP_SEED");
    return seed == nullptr ? 0 : static_cast<uint64_t>(std::atoll(seed));
}

inline Vec2 from_raw(int64_t x, int64_t y) {
    return {Fixed::from_raw(static_cast<int32_t>(x)), Fixed::from_raw(static_cast<int32_t>(y))};
}

/// A seeded level of 12×12 cells with tiles, slopes, boxes, segments, acute wedges and concave polygons, in tile units
/// or pixels, near the origin or in a far corner. Half are on a coarse lattice, where exact fits and ties are common.
class RandomLevel {
public:
    static constexpr int side = 12;

    explicit RandomLevel(uint64_t seed)
        : random_(seed), unit_(seed % 2 == 0 ? 65536 : 16 * 65536), on_lattice_(seed % 4 < 2) {
        const int64_t far = 32000 * int64_t{65536};
        const std::array<int64_t, 3> corners{-4 * unit_, -far, far - side * unit_};
        origin_ = from_raw(corners[seed / 4 % 3], corners[seed / 12 % 3]);
        add_tiles();
        for (int64_t wall = between(0, 5); wall > 0; --wall) add_wall();
        def = {.tiles = {side, side, cells_, kinds_, from_raw(unit_, unit_), origin_,
                         seed % 5 == 0 ? Edge::open : Edge::wall},
               .walls = walls_};
        if (def.tiles.edge == Edge::wall)
            add_polygon(origin_, points({{0, 0}, {side * unit_, 0}, {side * unit_, side * unit_}, {0, side * unit_}}),
                        false);
    }

    LevelDef def;
    std::vector<oracle::Solid> solids;

    int64_t between(int64_t low, int64_t high) {
        return low + static_cast<int64_t>(random_() % static_cast<uint64_t>(high - low + 1));
    }

    Vec2 position() { return origin_ + from_raw(length(0, side * 8), length(0, side * 8)); }

    /// Boxes, circles, capsules and rounded boxes, often exactly a cell wide.
    Shape shape() {
        const int64_t form = between(0, 3);
        const int64_t radius = form == 0 ? 0 : length(1, 4);
        const auto half = [&](bool used) {
            return used ? (between(0, 2) == 0 ? unit_ / 2 - radius : length(1, 4)) : 0;
        };
        return {from_raw(half(form % 3 == 0), half(form != 1)), Fixed::from_raw(static_cast<int32_t>(radius))};
    }

    /// From raw 1 up to `2^bits`, evenly over the orders of magnitude, and often along an axis or a diagonal.
    oracle::Point motion(int bits) {
        const int64_t most = between(0, 1) == 0 ? int64_t{1} << between(0, bits) : std::min(unit_, int64_t{1} << bits);
        const auto part = [&] { return on_lattice_ && most == unit_ ? length(-8, 8) : between(-most, most); };
        const int64_t x = part();
        const std::array<oracle::Point, 6> choices{{{x, 0}, {0, x}, {x, x}, {x, -x}, {x, part()}, {part(), x}}};
        return choices[static_cast<size_t>(std::min<int64_t>(between(0, 8), 5))];
    }

    [[nodiscard]] bool is_clear(const Shape& shape, Vec2 position) const {
        return !oracle::overlaps_any(oracle::placed(shape, position), solids) &&
               std::ranges::none_of(polygons_,
                                    [&](const auto& polygon) { return oracle::is_inside(position, polygon); });
    }

private:
    // In eighths of a cell.
    int64_t length(int64_t low, int64_t high) {
        return on_lattice_ ? between(low, high) * unit_ / 8 : between(low * unit_ / 8, high * unit_ / 8);
    }

    std::span<const Vec2> points(std::initializer_list<oracle::Point> list) {
        std::vector<Vec2>& kept = point_lists_.emplace_back();
        for (const oracle::Point point : list) kept.push_back(from_raw(point.x, point.y));
        if (between(0, 1) == 0) std::ranges::reverse(kept);
        return kept;
    }

    void add_polygon(Vec2 offset, std::span<const Vec2> corners, bool is_filled = true) {
        std::vector<Vec2> moved;
        for (const Vec2 corner : corners) moved.push_back(offset + corner);
        for (size_t index = 0; index < moved.size(); ++index)
            solids.push_back(oracle::segment(moved[index], moved[(index + 1) % moved.size()]));
        if (is_filled && moved.size() > 2) polygons_.push_back(moved);
    }

    void add_tiles() {
        parts_ = {{{.points = points({{0, unit_}, {unit_, 0}, {unit_, unit_}})},
                   {.points = points({{0, unit_ / 2}, {unit_, unit_}, {0, unit_}})}}};
        kinds_ = {{},
                  {TileForm::solid},
                  {.form = TileForm::shaped, .parts = {parts_.data(), 1}},
                  {.form = TileForm::shaped, .parts = {&parts_[1], 1}}};
        for (int cell = 0; cell < side * side; ++cell) {
            const int64_t roll = between(0, 29);
            cells_.push_back(static_cast<uint16_t>(roll < 4 ? 1 : (roll < 6 ? roll - 2 : 0)));
            const Vec2 corner = origin_ + from_raw(cell % side * unit_, cell / side * unit_);
            const Vec2 half = from_raw(unit_ / 2, unit_ / 2);
            if (cells_.back() == 1) solids.push_back(oracle::placed({half}, corner + half));
            if (cells_.back() > 1) add_polygon(corner, kinds_[cells_.back()].parts[0].points);
        }
    }

    void add_wall() {
        const Vec2 centre = origin_ + from_raw(length(24, 72), length(24, 72));
        const int64_t a = length(4, 20);
        const int64_t b = length(1, 20);
        const int64_t c = length(1, 3);
        const int64_t form = between(0, 3);
        if (form == 0) {
            walls_.push_back({centre, shape()});
            solids.push_back(oracle::placed(walls_.back().shape, centre));
            return;
        }
        // A segment, a thin spike, or an arrowhead with an acute notch.
        walls_.push_back({centre,
                          {},
                          form == 1   ? points({{-a, -b}, {a, c}})
                          : form == 2 ? points({{-a, -b}, {a, b}, {a, b + c}})
                                      : points({{-a, 0}, {a, -b}, {-a + c, 0}, {a, b}})});
        add_polygon(centre, walls_.back().points);
    }

    std::mt19937_64 random_;
    int64_t unit_;
    bool on_lattice_;
    Vec2 origin_;
    std::vector<uint16_t> cells_;
    std::vector<TileKind> kinds_;
    std::array<WallDef, 2> parts_;
    std::vector<WallDef> walls_;
    std::deque<std::vector<Vec2>> point_lists_;
    std::vector<std::vector<Vec2>> polygons_;
};

}  // namespace fixstep::testing
