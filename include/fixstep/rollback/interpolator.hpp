#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <fixstep/world.hpp>

namespace fixstep {

struct Pose {
    BodyId id{};
    Vec2 position{};
    Angle heading{};

    friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

/// Where to draw bodies between ticks: `blend` of the way from where they were to where they are, from 0 to 1.
/// Headings turn the short way round. It is no part of the simulation.
class Interpolator {
public:
    /// Call this just before each `step`. Then a body that was teleported, or is new, does not streak.
    void remember(const World& world);
    /// Draws the body where it is until the next `remember`: for one that was teleported after the step.
    void snap(BodyId body);

    [[nodiscard]] Result<Pose> pose(const World& world, BodyId body, Fixed blend) const;
    /// Gives the bodies by slot, as many as fit, and returns `world.body_count()`.
    size_t read_poses(const World& world, Fixed blend, std::span<Pose> poses) const;

private:
    std::vector<Pose> before_;  ///< By slot.
};

}  // namespace fixstep
