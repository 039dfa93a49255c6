#pragma once

#include <fixstep/base/status.hpp>
#include <fixstep/math/fixed.hpp>

namespace fixstep {

// A cost multiplies the length of a route over some ground. Plain ground costs 1. Costs are kept to the nearest eighth.

inline constexpr Fixed least_cost = 0.125_fx;
inline constexpr Fixed greatest_cost = 31_fx;
/// The cost of ground that no route crosses.
inline constexpr Fixed impassable = Fixed::max();

[[nodiscard]] constexpr Status check_cost(Fixed cost) {
    if (cost == impassable || (cost >= least_cost && cost <= greatest_cost)) return {};
    return Status::with_fixed(Error::out_of_range, "the cost is {}, and must be 0.125 to 31, or impassable",
                              cost.raw());
}

}  // namespace fixstep
