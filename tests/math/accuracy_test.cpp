#include "math/accuracy.hpp"

#include <gtest/gtest.h>

namespace fixstep::testing {
namespace {

TEST(Accuracy, ASampleOfEachFunctionIsWithinItsBound) {
    for (const Measure& measure : measures()) {
        const double error = largest_error(measure, 200'000);
        EXPECT_LE(error, measure.bound) << measure.name;
        // Rounding alone errs by nearly a half, so less means that nothing was measured.
        EXPECT_GT(error, 0.4) << measure.name;
    }
}

}  // namespace
}  // namespace fixstep::testing
