#include "world/steering/point_lists.hpp"

#include <algorithm>

namespace fixstep {

void PointLists::allocate(Arena& arena, int32_t max_lists, int32_t max_points) {
    lists_ = arena.take<List>(max_lists);
    points_ = arena.take<Vec2>(max_points);
    max_lists_ = max_lists;
    max_points_ = max_points;
}

void PointLists::walk(StateWalker& walker) {
    walker.count("point_lists.end", list_end_, max_lists_);
    walker.value("point_lists.made", made_);
    walker.count("point_count", point_count_, max_points_);
    walker.rows("point_lists", lists_, list_end_);
    walker.rows("points", points_, point_count_);
}

Fixed PointLists::longest_leg(std::span<const Vec2> points) {
    Fixed longest = distance(points.back(), points.front());
    for (size_t index = 1; index < points.size(); ++index) {
        longest = max(longest, distance(points[index - 1], points[index]));
    }
    return longest;
}

Result<PointsId> PointLists::add(std::span<const Vec2> points) {
    if (points.empty()) return Status(Error::invalid_argument, "the list of points is empty");
    if (points.size() > static_cast<size_t>(max_points_ - point_count_)) {
        return Status(Error::full, "there are too many points: max_points is {}", max_points_);
    }
    const auto is_free = [](const List& list) { return list.generation == 0; };
    const auto slot = static_cast<int32_t>(std::find_if(lists_, lists_ + list_end_, is_free) - lists_);
    if (slot == max_lists_) {
        return Status(Error::full, "there is one list of points too many: max_point_lists is {}", max_lists_);
    }
    made_ = made_ % UINT32_MAX + 1;
    lists_[slot] = {point_count_, static_cast<int32_t>(points.size()), longest_leg(points).raw(), made_};
    std::ranges::copy(points, points_ + point_count_);
    point_count_ += lists_[slot].count;
    list_end_ = std::max(list_end_, slot + 1);
    return PointsId{static_cast<uint32_t>(slot), made_};
}

Status PointLists::remove(PointsId id) {
    if ((*this)[id].empty()) return stale_points;
    const List gone = lists_[id.slot];
    lists_[id.slot] = {};
    std::copy(points_ + gone.first + gone.count, points_ + point_count_, points_ + gone.first);
    point_count_ -= gone.count;
    for (List& list : std::span(lists_, lists_ + list_end_)) {
        if (list.first > gone.first) list.first -= gone.count;
    }
    return {};
}

Status PointLists::check_path(PointsId id) const {
    if (Fixed::from_raw(lists_[id.slot].longest_leg) <= 32000_fx) return {};
    return {Error::out_of_range, "the path has neighbouring points, or ends, more than 32000 apart"};
}

}  // namespace fixstep
