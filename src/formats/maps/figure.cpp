#include "formats/maps/figure.hpp"

#include <array>

#include "collide/piece.hpp"
#include "formats/wall_bounds.hpp"

namespace fixstep::formats {
namespace {

/// In the order that `turn` passes them.
constexpr std::array<Pixels, 4> quadrants{
    {whole_pixels(1, 1), whole_pixels(-1, 1), whole_pixels(-1, -1), whole_pixels(1, -1)}};

constexpr uint32_t most_legs = 32;

/// From +x round to +x again, for each corner of the finest polygon.
constexpr auto directions = [] {
    std::array<Pixels, 4 * most_legs + 1> all;
    for (uint32_t index = 0; index < all.size(); ++index)
        all[index] = turn(Angle::from_raw(Angle::quarter_turn().raw() / most_legs) * index).across;
    return all;
}();

Outline box_outline(const Bounds& area, Fixed radius = {}) {
    const Offset size = to_offset(area.high) - to_offset(area.low);
    const Vec2 half_size = to_vec2({size.x / 2, size.y / 2});
    const Shape shape{half_size, radius};
    return {area.low + half_size, shape, {}, fixstep::bounds_of(shape, area.low + half_size)};
}

Outline through(std::vector<Vec2> points, bool is_closed) {
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (is_closed && points.size() > 1 && points.front() == points.back()) points.pop_back();
    Outline outline = box_outline(bounds_of(points));
    const bool has_area =
        is_closed && points.size() > 2 && check_wall({.points = points}).error() != Error::invalid_argument;
    if (!has_area) outline.shape = {};
    if (!has_area && is_closed && points.size() > 2) points.push_back(points.front());
    if (points.size() > 1) outline.points = std::move(points);
    return outline;
}

/// Whether two radii at a right angle are still those of a circle.
bool is_round(Pixels first, Pixels second) {
    const auto is_near = [&](Pixels other) { return abs(second.x - other.x) + abs(second.y - other.y) < 0.0001_wide; };
    return is_near({-first.y, first.x}) || is_near({first.y, -first.x});
}

uint32_t legs_of_a_quarter_turn(Pixels first, Pixels second) {
    const Wide reach = max(abs(first.x) + abs(first.y), abs(second.x) + abs(second.y));
    return reach <= 12_fx ? 4 : reach <= 50_fx ? 8 : reach <= 200_fx ? 16 : most_legs;
}

// A box, an ellipse and a capsule are each a core with a quarter of an ellipse at each corner.
Outline rounded_outline(const Figure& figure, const Transform& place, const Units& units) {
    const Pixels centre = halved(figure.size);
    const Pixels half{abs(centre.x), abs(centre.y)};
    Pixels radii = figure.form == FigureForm::ellipse ? half : Pixels{};
    if (figure.form == FigureForm::capsule) radii = {min(half.x, half.y), min(half.x, half.y)};
    const auto core = [&](size_t corner) { return centre + (half - radii) * quadrants[corner]; };
    std::array<Vec2, 4> corners;
    for (size_t corner = 0; corner < 4; ++corner) corners[corner] = units(place(core(corner)));

    const Pixels across = place.of_step({radii.x, {}});
    const Pixels down = place.of_step({{}, radii.y});
    const Fixed radius_in_pixels = sqrt(across.x * across.x + across.y * across.y);
    const Fixed radius = radius_in_pixels == Fixed::max() ? Fixed::max() : units({radius_in_pixels, {}}).x;
    const bool is_upright = (corners[0].y == corners[1].y && corners[1].x == corners[2].x) ||
                            (corners[0].x == corners[1].x && corners[1].y == corners[2].y);
    if (is_upright && is_round(across, down) && radius <= largest_extent) {
        const Outline outline = box_outline(bounds_of(corners), radius);
        if (min(outline.shape.extent().x, outline.shape.extent().y) > 0_fx) return outline;
    }
    if (radii == Pixels{}) return through({corners.begin(), corners.end()}, true);

    std::vector<Vec2> points;
    const uint32_t legs = legs_of_a_quarter_turn(across, down);
    points.reserve(4 * (legs + 1));
    for (uint32_t corner = 0; corner < 4; ++corner) {
        for (uint32_t leg = 0; leg <= legs; ++leg) {
            points.push_back(
                units(place(core(corner) + directions[corner * most_legs + leg * (most_legs / legs)] * radii)));
        }
    }
    return through(std::move(points), true);
}

}  // namespace

Outline outline_of(const Figure& figure, const Transform& place, const Units& units) {
    if (figure.form <= FigureForm::capsule) return rounded_outline(figure, place, units);
    std::vector<Vec2> points;
    points.reserve(figure.points.size());
    for (const Pixels point : figure.points) points.push_back(units(place(point)));
    if (points.empty()) points.push_back(units(place.offset));
    return through(std::move(points), figure.form == FigureForm::polygon);
}

void add_walls(Outline outline, const WallDef& traits, std::vector<WallDescription>& walls) {
    if (outline.shape == Shape{}) {
        for (size_t end = 1; end < outline.points.size(); ++end)
            walls.push_back({traits, {outline.points[end - 1], outline.points[end]}});
        return;
    }
    auto& [def, points] = walls.emplace_back(WallDescription{traits, std::move(outline.points)});
    if (!points.empty()) return;
    def.position = outline.position;
    def.shape = outline.shape;
}

WallDescription box_wall(const Bounds& area, bool one_way) {
    const Outline outline = box_outline(area);
    return {{.position = outline.position, .shape = outline.shape, .one_way = one_way}};
}

}  // namespace fixstep::formats
