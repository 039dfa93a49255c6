#include "harness.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cstdio>
#include <map>
#include <string_view>
#include <utility>

namespace fixstep::bench {
namespace {

std::map<std::string, std::function<std::vector<Row>()>>& groups() {
    static std::map<std::string, std::function<std::vector<Row>()>> all;
    return all;
}

class MedianReporter final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.aggregate_name == "median") nanoseconds = run.GetAdjustedRealTime();
        }
    }
    double nanoseconds = 0;
};

void print(const Row& row) {
    const double ratio = row.ratio();
    const std::string verdict =
        row.target == 0 ? "" : fmt::format("target {:.3g}: {}", row.target, ratio >= row.target ? "met" : "SHORT");
    fmt::print("{:<42} {:>9.4g} {:<5} {:>9.4g} {:<26} {:>7.2f}×  {}\n", row.name, row.ours, row.unit, row.peer,
               row.peer_name, ratio, verdict);
    if (!row.note.empty()) fmt::print("    {}\n", row.note);
    std::fflush(stdout);
}

nlohmann::ordered_json to_json(const Row& row) {
    return {{"name", row.name},
            {"ours", row.ours},
            {"peer", row.peer},
            {"peer_name", row.peer_name},
            {"ratio", row.ratio()},
            {"target", row.target == 0 ? nlohmann::ordered_json() : nlohmann::ordered_json(row.target)},
            {"met", row.target == 0 ? nlohmann::ordered_json() : nlohmann::ordered_json(row.ratio() >= row.target)},
            {"unit", row.unit},
            {"note", row.note}};
}

}  // namespace

Group::Group(const char* name, std::function<std::vector<Row>()> run) { groups()[name] = std::move(run); }

double nanoseconds_per_call(const std::function<void()>& work) {
    benchmark::RegisterBenchmark("work",
                                 [&](benchmark::State& state) {
                                     while (state.KeepRunning()) work();
                                 })
        ->MinTime(0.02)
        ->Repetitions(5);
    MedianReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    benchmark::ClearRegisteredBenchmarks();
    return reporter.nanoseconds;
}

}  // namespace fixstep::bench

int main(int count, char** arguments) {
    bool as_json = false;
    bool only_lists = false;
    std::string_view filter;
    for (const std::string_view argument : std::vector<std::string_view>(arguments + 1, arguments + count)) {
        if (argument == "--json") {
            as_json = true;
        } else if (argument == "--list") {
            only_lists = true;
        } else {
            filter = argument;
        }
    }

    auto report = nlohmann::ordered_json::array();
    std::string names;
    bool matched = false;
    for (const auto& [name, run] : fixstep::bench::groups()) {
        names += "\n  " + name;
        if (name.find(filter) == std::string::npos) continue;
        // Building the npm package takes minutes, so "plaza" does not choose "web plaza".
        if (name.starts_with("web") && !filter.empty() && !filter.starts_with("web")) continue;
        matched = true;
        if (only_lists) {
            fmt::print("{}\n", name);
            continue;
        }
        for (const auto& row : run()) {
            report.push_back(fixstep::bench::to_json(row));
            if (!as_json) fixstep::bench::print(row);
        }
    }
    if (!matched) {
        fmt::print(stderr, "No benchmark matches \"{}\". There are:{}\n", filter, names);
        return 2;
    }
    if (as_json && !only_lists) fmt::print("{}\n", report.dump(2));
    return 0;
}
