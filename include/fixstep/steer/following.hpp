#pragma once

// Following a path or a field that the game supplies.

#include <cstdint>
#include <span>

#include <fixstep/steer/mover.hpp>

namespace fixstep {

enum class PathMode : int32_t {
    open,            ///< Stops on the last point.
    closed,          ///< Goes on from the last point to the first.
    back_and_forth,  ///< Turns round at each end.
};

/// Points no more than 32,000 apart, joined in order.
struct Polyline {
    std::span<const Vec2> points{};
    PathMode mode = PathMode::open;
};

/// How far a mover has got. It only goes forward, so a path may cross or double back on itself.
struct PathProgress {
    int32_t leg = 0;  ///< Counted from the first point. Back and forth, the legs of the way back follow.

    friend constexpr bool operator==(PathProgress, PathProgress) = default;
};

/// The arguments for `arrive`.
struct Waypoint {
    Vec2 point{};
    Fixed beyond{};
};

/// The point of the path `look_ahead` in front of the mover, and how much further it may go before a sharp corner or
/// the end. Corners are cut by less than the look-ahead, and overrun by less than twice it. With no points, the mover's
/// own position.
[[nodiscard]] Waypoint next_waypoint(const Mover& mover, const Polyline& path, PathProgress& progress,
                                     Fixed look_ahead);

/// Arrives through the waypoints, and so stops exactly on the end of an open path.
[[nodiscard]] Vec2 follow_path(const Mover& mover, const Polyline& path, PathProgress& progress, Fixed look_ahead);

/// Bends `desired` so that the mover stays within `half_width` of the path, looking `horizon` seconds ahead. A mover
/// that is off the path goes back to it.
[[nodiscard]] Vec2 stay_on_path(const Mover& mover, Vec2 desired, const Polyline& path, Fixed half_width,
                                Fixed horizon);

/// A vector for the centre of each square cell, row by row. One of length 1 stands for top speed.
struct VectorField {
    std::span<const Vec2> vectors{};
    int32_t columns = 1;
    Vec2 origin{};  ///< The low corner of the first cell.
    Fixed cell_size = 1_fx;
};

/// Interpolates between the four nearest cells. Outside, the field continues as at its edge. An empty one gives zero.
[[nodiscard]] Vec2 sample(const VectorField& field, Vec2 position);

/// Goes with the field. It reads the field half a step ahead, so that a whirl does not throw the mover outward.
[[nodiscard]] Vec2 follow_flow(const Mover& mover, const VectorField& field);

}  // namespace fixstep
