#pragma once

#include <cstdint>

#include <fixstep/collide/aline.hpp>
#include <fixstep/math/vec2.hpp>

namespace fixstep {

/// Names one body, wall or sensor. The generation tells it from later holders of its slot. `Id{}` names nothing.
template <class Tag>
struct Id {
    uint32_t slot = 0;
    uint32_t generation = 0;

    constexpr explicit operator bool() const { return generation != 0; }
    friend constexpr bool operator==(Id, Id) = default;
};

using BodyId = Id<struct BodyTag>;
using WallId = Id<struct WallTag>;
using SensorId = Id<struct SensorTag>;

/// A bit for each of 16 layers.
using Layers = uint16_t;
inline constexpr Layers all_layers = 0xFFFF;

enum class TargetKind : uint8_t {
    none,
    tile,
    wall,
    edge,   ///< What lies outside a walled map.
    limit,  ///< The limit of positions.
    body,   ///< A body of a world, or an obstacle or other shape given to a standalone call.
    sensor,
};

/// What was hit or found.
struct Target {
    TargetKind kind = TargetKind::none;
    Layers layer = 0;
    uint32_t index = 0;       ///< A tile's `row * columns + column`, a wall's or body's slot, an obstacle's index.
    uint32_t generation = 0;  ///< Of a wall or body.
    uint32_t user = 0;        ///< The game's own number for the tile kind, wall or body.

    [[nodiscard]] constexpr BodyId body() const {
        return kind == TargetKind::body ? BodyId{index, generation} : BodyId{};
    }
    [[nodiscard]] constexpr WallId wall() const {
        return kind == TargetKind::wall ? WallId{index, generation} : WallId{};
    }
    [[nodiscard]] constexpr SensorId sensor() const {
        return kind == TargetKind::sensor ? SensorId{index, generation} : SensorId{};
    }

    constexpr explicit operator bool() const { return kind != TargetKind::none; }
    friend constexpr bool operator==(const Target&, const Target&) = default;
};

/// The first contact of a sweep. With no contact it is false, its time is 1 and its position is the end.
struct Hit {
    Time time{};      ///< From 0 at the start to 1 at the end, rounded down.
    Vec2 position{};  ///< The moving shape's centre, clear of the target.
    Vec2 point{};     ///< Where the two touch: the middle, if they touch along a side.
    Vec2 normal{};    ///< Of length 1, out of the target.
    Target target{};
    bool crossed = false;  ///< Of a move: it passed into the target.

    constexpr explicit operator bool() const { return static_cast<bool>(target); }
    friend constexpr bool operator==(const Hit&, const Hit&) = default;
};

}  // namespace fixstep
