#pragma once

// What behaviours are told about the world round a body.

#include <array>
#include <optional>
#include <span>

#include "world/steering/stages.hpp"

namespace fixstep {

using NearestBodies = std::array<Observed, 16>;

/// The bodies on `layers` whose outlines are nearest to the centre of this one, and within `reach` of it.
std::span<const Observed> nearest_bodies(const Engine& engine, int32_t slot, Fixed reach, Layers layers,
                                         NearestBodies& found);

/// The thing whose hiding spot is nearest and free, as a circle.
std::optional<Observed> nearest_cover(const Engine& engine, int32_t slot, const Mover& mover,
                                      const behaviour::Hide& hide);

/// Feels the level with a body's shape, grown by a margin where there is room for it.
class LevelFeeler final : public Feeler {
public:
    LevelFeeler(const Engine& engine, int32_t slot, Fixed margin);
    [[nodiscard]] Fixed clear_share(Vec2 from, Vec2 to) const override;

private:
    const LevelData& level_;
    Hull hull_;
    Layers layers_;
};

}  // namespace fixstep
