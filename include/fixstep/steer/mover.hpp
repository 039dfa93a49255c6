#pragma once

#include <algorithm>
#include <cstdint>

#include <fixstep/base/integer.hpp>
#include <fixstep/base/status.hpp>
#include <fixstep/math.hpp>

namespace fixstep {

/// Ticks a second, prepared so that steering never divides by it. A number outside 1 to 1,000 counts as the nearest.
class TickRate {
public:
    static constexpr int32_t highest = 1000;

    // NOLINTNEXTLINE(*-explicit-*): reads as `.tick_rate = 60`
    constexpr TickRate(int32_t per_second = 60)
        : divisor_(std::clamp<int32_t>(per_second, 1, highest)),
          longest_step_(INT32_MAX / divisor_.value),
          angle_per_rate_(static_cast<uint32_t>((uint64_t{1} << 40) / 360) / static_cast<uint32_t>(divisor_.value)) {}

    [[nodiscard]] constexpr int32_t per_second() const { return divisor_.value; }
    [[nodiscard]] constexpr const Divisor& divisor() const { return divisor_; }
    /// The longest raw distance that a `Fixed` speed covers in one tick.
    [[nodiscard]] constexpr int32_t longest_step() const { return longest_step_; }
    /// The raw angle that one raw unit of turn rate covers in one tick, with 24 fraction bits.
    [[nodiscard]] constexpr uint32_t angle_per_rate() const { return angle_per_rate_; }

    /// One tick's share of an amount a second, rounded as a world rounds it.
    [[nodiscard]] constexpr Fixed step(Fixed rate) const {
        return Fixed::from_raw(divisor_.divide_rounded(rate.raw()));
    }
    [[nodiscard]] constexpr Vec2 step(Vec2 velocity) const { return {step(velocity.x), step(velocity.y)}; }
    /// One tick's turn at so many degrees a second, rounded toward zero.
    [[nodiscard]] constexpr Angle turn(Fixed turn_rate) const {
        const auto size = Angle::from_raw(static_cast<uint32_t>(magnitude(turn_rate.raw()) * angle_per_rate_ >> 24));
        return turn_rate.raw() < 0 ? -size : size;
    }

private:
    Divisor divisor_;
    int32_t longest_step_;
    uint32_t angle_per_rate_;
};

/// What steering may ask of a body. None is negative, and an acceleration of `Fixed::max()` is unlimited.
struct SteeringLimits {
    Fixed max_speed = 2_fx;                ///< Units a second.
    Fixed max_acceleration = 8_fx;         ///< Units a second, each second.
    Fixed max_turn_rate = 360_fx;          ///< Degrees a second.
    Fixed max_turn_acceleration = 720_fx;  ///< Degrees a second, each second.

    friend constexpr bool operator==(const SteeringLimits&, const SteeringLimits&) = default;
};

/// Names the limit that is negative. The functions that return no status read such a limit as zero.
[[nodiscard]] Status validate(const SteeringLimits& limits);

/// All that a behaviour knows about the thing that it steers.
struct Mover {
    Vec2 position{};
    Vec2 velocity{};
    Angle heading{};
    Fixed turn_rate{};  ///< Degrees a second.
    Fixed radius{};     ///< Read only by the behaviours that avoid things.
    SteeringLimits limits{};
    TickRate tick_rate{};
};

/// Something to chase, flee or avoid.
struct Observed {
    Vec2 position{};
    Vec2 velocity{};
    Angle heading{};
    Fixed turn_rate{};
    Fixed radius{};
};

/// What an angular behaviour asks for: the heading to have at the end of this tick, and how fast that is turning.
struct Aim {
    Angle heading{};
    Fixed turn_rate{};

    friend constexpr bool operator==(Aim, Aim) = default;
};

/// The textbook's parameters, for a softer start and finish. They only ever lower the top speed, so the landing stays
/// exact. Radii are units for Arrive and degrees for Align, and zero turns a part off.
struct Ease {
    Fixed slow_radius{};     ///< Inside it, the speed falls in step with the distance.
    Fixed target_radius{};   ///< Inside it, the speed falls no further. At least a 64th of the slow radius.
    Fixed time_to_target{};  ///< Seconds over which speeding up is spread.

    friend constexpr bool operator==(Ease, Ease) = default;
};

}  // namespace fixstep
