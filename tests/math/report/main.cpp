// Prints the accuracy table of docs/math.md, or only the rows named as arguments. Fails if a row is past its bound.

#include <algorithm>
#include <cstdio>
#include <string_view>
#include <vector>

#include "math/accuracy.hpp"

int main(int count, char** arguments) {
    constexpr uint64_t random_inputs = 30'000'000;
    const std::vector<std::string_view> names(arguments + 1, arguments + count);
    const auto measures = fixstep::testing::measures();
    for (const std::string_view name : names) {
        if (std::ranges::any_of(measures, [&](const auto& measure) { return name == measure.name; })) continue;
        std::fprintf(stderr, "There is no row named \"%.*s\".\n", static_cast<int>(name.size()), name.data());
        return 2;
    }
    bool passed = true;
    for (const auto& measure : measures) {
        if (!names.empty() && std::ranges::count(names, measure.name) == 0) continue;
        const uint64_t inputs = measure.inputs == 0 ? random_inputs : measure.inputs;
        const double error = largest_error(measure, inputs);
        passed = passed && error <= measure.bound;
        std::printf("| `%s` | %.4f | %s %llu |%s\n", measure.name, error, measure.inputs == 0 ? "random" : "all",
                    static_cast<unsigned long long>(inputs), error <= measure.bound ? "" : " past its bound");
        std::fflush(stdout);
    }
    return passed ? 0 : 1;
}
