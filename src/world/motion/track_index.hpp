#pragma once

#include <optional>

#include "world/engine.hpp"

namespace fixstep {

inline Area track_bounds(const Engine& engine, int32_t slot) {
    return engine.motion.track(engine.bodies, slot).bounds().grown(engine.bodies.hull(slot).extent());
}

/// Records new bounds for a body's track.
void update_track_index(Engine& engine, int32_t rank);

/// The same for a body outside the tree whose track is its `step_by_rank`.
inline void index_short_step(Engine& engine, int32_t rank) {
    Motion& motion = engine.motion;
    const int32_t size = (engine.grid.size[rank] >> 2) + 1;
    for (int32_t* VectorColumns::* const axis : {&VectorColumns::x, &VectorColumns::y}) {
        const int32_t from = (engine.grid.position.*axis)[rank];
        const int32_t to = from + (motion.step_by_rank.*axis)[rank];
        const int32_t low = (motion.low.*axis)[rank] = (std::min(from, to) >> 2) - size;
        const int32_t high = (motion.high.*axis)[rank] = (std::max(from, to) >> 2) + size;
        motion.near_margin = std::max(motion.near_margin, 4 * int64_t{high - low - size + 1});
    }
    engine.grid.margin = std::max(engine.grid.margin, motion.near_margin);
}

inline bool is_in_tree(const Motion& motion, int32_t rank) { return motion.low.x[rank] > motion.high.x[rank]; }

/// A body that takes a short step, and which of the others it looks for.
struct Threatened {
    enum class Kind : uint8_t {
        any,
        ahead,       ///< It need not find those that it is not moving toward.
        overlapped,  ///< Only those ahead that it overlaps, which are taken to stand still.
    };

    int32_t rank;
    Vec2 step;
    int64_t longest;  ///< No step that counts goes further along an axis.
    Kind kind;
};

/// The first rank from `begin` whose announced short step it may run into, or else `end`.
int32_t find_threat(const Engine& engine, const Threatened& body, int32_t begin, int32_t end);

struct TrackSearch {
    Hull hull;
    const Track& track;
    std::optional<int32_t> filter;  ///< If given, only the bodies that collide with one that has it.
    void (*visit)(const void* context, int32_t rank, const Area& bounds);
    const void* context;
};

void search_tracks(const Engine& engine, const TrackSearch& search);

/// Calls `visit(rank, bounds)` once, in no fixed order, for at least the bodies whose tracks come near a hull on its
/// own.
template <class Visitor>
void for_each_track_near(const Engine& engine, const Hull& hull, const Track& track, std::optional<int32_t> filter,
                         const Visitor& visit) {
    search_tracks(engine, {hull, track, filter,
                           [](const void* context, int32_t rank, const Area& bounds) {
                               (*static_cast<const Visitor*>(context))(rank, bounds);
                           },
                           &visit});
}

}  // namespace fixstep
