#include <fixstep/steer/mover.hpp>

#include "steer/checks.hpp"

namespace fixstep {

Status validate(const SteeringLimits& limits) { return check_limits(limits); }

}  // namespace fixstep
