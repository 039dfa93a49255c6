// The largest errors of the math that has a target, on a sample. The `math_accuracy` program tries every input.

#include <algorithm>
#include <cmath>
#include <string_view>

#include "harness.hpp"
#include "math/accuracy.hpp"

namespace fixstep::bench {
namespace {

const Group accuracy("accuracy", [] {
    std::vector<Row> rows;
    using Limit = std::pair<std::string_view, double>;
    for (const auto& [name, limit] :
         {Limit("/", 0.5), Limit("sqrt", 0.5), Limit("sin", 0.6), Limit("cos", 0.6), Limit("atan2", 0.6)}) {
        const testing::Measure& measure = *std::ranges::find(testing::measures(), name, &testing::Measure::name);
        // The reference is in floating point, and good to fewer digits than it has.
        const double error = std::round(testing::largest_error(measure, 1 << 21) * 1e5) / 1e5;
        rows.push_back({"largest error of " + std::string(name), error, limit, "raw", "the limit", 1});
    }
    return rows;
});

}  // namespace
}  // namespace fixstep::bench
