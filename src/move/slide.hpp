#pragma once

#include <cstdint>
#include <span>

#include <fixstep/move/response.hpp>

#include "collide/level_data.hpp"
#include "move/footing.hpp"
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
    bool one_way = false;

    [[nodiscard]] Piece piece_at(int64_t time) const {
        Piece piece = piece_of(hull, track.at(time));
        piece.one_way = one_way;
        return piece;
    }
};

/// Whether a hull lies wholly above another, given the two added and the offset between them. With no `up`, never.
constexpr bool is_above(const Hull& sum, Offset offset, Offset up) {
    return !up.is_zero() && dot(up, offset) >= (up.x != 0 ? sum.extent().x : sum.extent().y);
}

/// What there is round a sliding body besides the level.
class Company : public CastFilter {
public:
    class Visitor {
    public:
        virtual void meet(const Neighbour& neighbour) = 0;

    protected:
        ~Visitor() = default;
    };

    /// Visits, in any order, at least the bodies whose tracks come near a leg.
    virtual void for_each_neighbour(const Probe& leg, Visitor& visitor) const = 0;
    [[nodiscard]] virtual Neighbour neighbour(int32_t index) const = 0;
    [[nodiscard]] virtual Target target(int32_t index) const = 0;
    /// Asked only about what the body would hit, and perhaps more than once.
    [[nodiscard]] virtual Response response_to(Feature feature) const = 0;
    [[nodiscard]] bool is_stopped_by(Feature feature) const final { return response_to(feature) != Response::cross; }
    /// Whether any neighbour might push, so that a body has to look about even while it stands.
    [[nodiscard]] virtual bool may_push() const = 0;

    template <class Function>
    void visit_neighbours(const Probe& leg, const Function& function) const {
        struct Caller final : Visitor {
            explicit Caller(const Function& given) : call(given) {}
            void meet(const Neighbour& neighbour) override { call(neighbour); }
            const Function& call;
        } caller(function);
        for_each_neighbour(leg, caller);
    }

protected:
    ~Company() = default;
};

inline Target target_of(const LevelData& level, const Company& company, Feature feature) {
    return feature.kind() == TargetKind::body ? company.target(feature.index()) : level.target(feature);
}

/// Offers the limits of positions.
void cast_limits(const Probe& probe, FirstContact& first);

inline Status check_response(Response response) {
    if (response <= Response::cross) return {};
    return {Error::invalid_argument, "response {} is unknown", static_cast<int>(response)};
}
inline Status check_restitution(Fixed restitution) {
    if (restitution >= Fixed{} && restitution <= Fixed::from_int(1)) return {};
    return Status::with_fixed(Error::out_of_range, "restitution is {}, and must be 0 to 1", restitution.raw());
}

struct SlideRequest {
    Probe probe;  ///< The whole move.
    Offset velocity{};
    Response response = Response::slide;  ///< Without a company: to everything.
    int64_t restitution = 65536;          ///< With 16 fraction bits.
    int64_t settling_speed = 0;           ///< A bounce that closes no faster than this becomes a slide.
    const Footing* footing = nullptr;     ///< Of a character.
};

/// One contact on the way.
struct Touch {
    Corner corner;  ///< Its time may be 0.
    Feature feature;
    Vec2 normal;  ///< Of any length.
};

/// Copies the touches at which a track bends, and returns how many there are.
inline size_t copy_corners(std::span<const Touch> touches, Corner* corners) {
    size_t count = 0;
    for (const Touch& touch : touches) {
        if (touch.corner.time > 0) corners[count++] = touch.corner;
    }
    return count;
}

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
