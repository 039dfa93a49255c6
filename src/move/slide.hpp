#pragma once

#include <cstdint>
#include <span>

#include <fixstep/move/response.hpp>

#include "collide/level_data.hpp"
#include "move/track.hpp"

namespace fixstep {

/// Another body, as it means to move during this tick.
struct Neighbour {
    int32_t index = 0;
    Hull hull;
    Track track;
    Offset velocity{};
    /// It moves the sliding body out of its way. Any other neighbour that runs into it is expected to stop.
    bool pushes = false;
    /// Where both close in and the gap does not halve evenly, the sliding body takes the last raw unit.
    bool leaves_slack = true;
};

/// What there is round a sliding body besides the level.
class Company {
public:
    class Visitor {
    public:
        virtual void meet(const Neighbour& neighbour) = 0;

    protected:
        ~Visitor() = default;
    };

    /// Visits, in any order, at least the bodies whose tracks come near a leg.
    virtual void for_each_neighbour(const Probe& leg, Visitor& visitor) const = 0;
    /// Asked only about what the body would hit, and perhaps more than once.
    [[nodiscard]] virtual Response response_to(Feature feature) const = 0;
    /// Whether any neighbour might push, so that a body has to look about even while it stands.
    [[nodiscard]] virtual bool may_push() const = 0;

protected:
    ~Company() = default;
};

struct SlideRequest {
    Probe probe;  ///< The whole move.
    Offset velocity{};
    Response response = Response::slide;  ///< Without a company: to everything.
    int64_t restitution = 65536;          ///< With 16 fraction bits.
    int64_t settling_speed = 0;           ///< A bounce that closes no faster than this becomes a slide.
};

/// One contact on the way.
struct Touch {
    Corner corner;  ///< Its time may be 0.
    Feature feature;
    Vec2 normal;  ///< Of any length.
};

struct SlideResult {
    Offset end;
    Offset velocity;
    int32_t touch_count = 0;
    bool was_pushed = false;
};

/// Moves a hull as far as it can go. The whole way is clear of the level, and of each neighbour if that one also gives
/// way where it runs into this. The hull stays at its last touch once `touches`, which is not empty, is full.
SlideResult slide(const LevelData& level, const Company* company, const SlideRequest& request,
                  std::span<Touch> touches);

/// The most touches that `slide` makes use of.
inline constexpr size_t most_touches = 16;

}  // namespace fixstep
