#pragma once

#include <algorithm>
#include <cstdint>

#include <fixstep/math/fixed.hpp>

namespace fixstep {

/// Turns the time between frames into whole ticks. It counts exactly, so it never drifts.
class FixedClock {
public:
    /// Time for more than `max_ticks` in one frame is dropped, so that a slow machine does not fall ever further
    /// behind. By default that is a quarter of a second's worth.
    constexpr explicit FixedClock(int32_t tick_rate = 60, int32_t max_ticks = 0)
        : tick_rate_(std::clamp<int32_t>(tick_rate, 1, 1000)),
          max_ticks_(max_ticks > 0 ? max_ticks : tick_rate_ / 4 + 1) {}

    /// Returns how many ticks to make now. Time that runs backward counts as none.
    constexpr int32_t advance(int64_t nanoseconds) {
        constexpr int64_t day = 86'400 * one_tick;
        int64_t passed = std::clamp<int64_t>(nanoseconds, 0, day) * tick_rate_;
        const int64_t waited = std::min(owed_, passed / 8);
        owed_ -= waited;
        passed += spare_ - waited;
        spare_ = passed % one_tick;
        const auto ticks = static_cast<int32_t>(std::min<int64_t>(passed / one_tick, max_ticks_));
        dropped_ += passed / one_tick - ticks;
        return ticks;
    }

    /// Runs an eighth slower until it has lost this many ticks, in place of any that it was still to lose. Give it the
    /// timeline's greatest lead about once a second.
    constexpr void slow_down(int32_t ticks) { owed_ = std::max<int64_t>(ticks, 0) * one_tick; }

    /// How far the time is from the last tick to the next, from 0 to below 1.
    [[nodiscard]] constexpr Fixed blend() const {
        return Fixed::from_raw(static_cast<int32_t>(spare_ * 65536 / one_tick));
    }
    [[nodiscard]] constexpr int64_t dropped_ticks() const { return dropped_; }

private:
    static constexpr int64_t one_tick = 1'000'000'000;  ///< Time is kept in nanoseconds times the tick rate.

    int32_t tick_rate_;
    int32_t max_ticks_;
    int64_t spare_ = 0;
    int64_t owed_ = 0;
    int64_t dropped_ = 0;
};

}  // namespace fixstep
