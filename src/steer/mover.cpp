#include <fixstep/steer/mover.hpp>

#include "steer/checks.hpp"

namespace fixstep {

Status validate(const SteeringLimits& limits) {
    return first_negative({
        {limits.max_speed, "max_speed is {}, and must not be negative"},
        {limits.max_acceleration, "max_acceleration is {}, and must not be negative"},
        {limits.max_turn_rate, "max_turn_rate is {}, and must not be negative"},
        {limits.max_turn_acceleration, "max_turn_acceleration is {}, and must not be negative"},
    });
}

}  // namespace fixstep
