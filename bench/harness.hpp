#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

namespace fixstep::bench {

/// One line of the report. The higher its ratio, the better for us.
struct Row {
    std::string name;
    double ours = 0;
    double peer = 0;
    std::string unit;
    std::string peer_name;
    double target = 0;  ///< The least ratio that passes; 0 where there is no target. "Within 2×" is 0.5.
    std::string note;
    bool is_cost = true;  ///< Times, bytes and ticks are costs. Of anything else, more is better.

    [[nodiscard]] double ratio() const { return is_cost ? peer / ours : ours / peer; }
};

/// Registers a group of rows, which runs when the filter is part of its name.
struct Group {
    Group(const char* name, std::function<std::vector<Row>()> run);
};

template <class Work>
double seconds_of(Work&& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Nanoseconds for one call of `work`: the median of several runs by Google Benchmark.
double nanoseconds_per_call(const std::function<void()>& work);

}  // namespace fixstep::bench
