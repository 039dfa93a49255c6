#pragma once

#include <cstdint>
#include <span>

#include <fixstep/world/behaviour.hpp>

#include "base/state_walker.hpp"

namespace fixstep {

/// The lists of points that behaviours share, packed end to end.
class PointLists {
public:
    void allocate(Arena& arena, int32_t max_lists, int32_t max_points);
    void walk(StateWalker& walker);
    [[nodiscard]] Status audit();

    Result<PointsId> add(std::span<const Vec2> points);
    Status remove(PointsId id);

    /// Empty if the id is stale, which no list is.
    [[nodiscard]] std::span<const Vec2> operator[](PointsId id) const {
        if (!id || id.slot >= static_cast<uint32_t>(list_end_) || lists_[id.slot].generation != id.generation)
            return {};
        return {points_ + lists_[id.slot].first, static_cast<size_t>(lists_[id.slot].count)};
    }

    /// Whether the points of a live list lie close enough together to be a path, and if not, why.
    [[nodiscard]] Status check_path(PointsId id) const;

private:
    struct List {
        int32_t first;
        int32_t count;
        int32_t longest_leg;  ///< Raw and saturating, counting the one that would close it.
        uint32_t generation;  ///< Zero if the slot is free.
    };

    static Fixed longest_leg(std::span<const Vec2> points);

    List* lists_ = nullptr;
    Vec2* points_ = nullptr;
    int32_t max_lists_ = 0;
    int32_t max_points_ = 0;
    int32_t list_end_ = 0;
    int32_t point_count_ = 0;
    uint32_t made_ = 0;
};

inline constexpr Status stale_points = {Error::stale_id, "the id names no list of points: it is empty or was removed"};

}  // namespace fixstep
