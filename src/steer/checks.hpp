#pragma once

#include <initializer_list>

#include <fixstep/base/status.hpp>
#include <fixstep/math/fixed.hpp>
#include <fixstep/steer/mover.hpp>

namespace fixstep {

struct CheckedValue {
    Fixed value;
    const char* cause;
};

inline Status first_negative(std::initializer_list<CheckedValue> values) {
    for (const auto& [value, cause] : values) {
        if (value < Fixed()) return Status::with_fixed(Error::invalid_argument, cause, value.raw());
    }
    return {};
}

inline Status check_limits(const SteeringLimits& limits) {
    const Fixed least =
        min(min(limits.max_speed, limits.max_acceleration), min(limits.max_turn_rate, limits.max_turn_acceleration));
    if (least >= Fixed()) return {};
    return first_negative({
        {limits.max_speed, "max_speed is {}, and must not be negative"},
        {limits.max_acceleration, "max_acceleration is {}, and must not be negative"},
        {limits.max_turn_rate, "max_turn_rate is {}, and must not be negative"},
        {limits.max_turn_acceleration, "max_turn_acceleration is {}, and must not be negative"},
    });
}

}  // namespace fixstep
