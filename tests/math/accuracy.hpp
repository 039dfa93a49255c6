#pragma once

#include <cstdint>
#include <span>

namespace fixstep::testing {

/// One row of the accuracy table in docs/math.md.
struct Measure {
    const char* name;
    double bound;     ///< The largest error allowed, in units of 1/65536.
    uint64_t inputs;  ///< How many there are, where each can be tried; otherwise 0.
    /// The error on one input against floating point of 53 bits or more. Where the inputs are too many, the index
    /// seeds a random one.
    double (*error)(uint64_t index);
};

std::span<const Measure> measures();

/// The largest error on `count` inputs, spread evenly over all of them.
double largest_error(const Measure& measure, uint64_t count);

}  // namespace fixstep::testing
