#include "summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

namespace fixstep::cli {

void print_summary(const RunOptions& options, const Simulation& simulation, const Timing& timing) {
    const World& world = simulation.world();
    const Tally tally = simulation.tally();
    const double mean_ms = timing.total_ms / std::max<uint32_t>(world.tick(), 1);
    if (options.json) {
        fmt::print(R"({{"ticks": {}, "bodies": {}, "arrived": {}, "stuck": {}, "hash": "{:016x}", )"
                   R"("ms_per_tick": {:.6f}, "ms_worst": {:.6f}, "snapshot_bytes": {}, "simd": "{}"}})"
                   "\n",
                   world.tick(), world.body_count(), tally.arrived, tally.stuck, world.hash(), mean_ms, timing.worst_ms,
                   world.snapshot_size(), to_string(world.simd()));
        return;
    }

    const int threads = options.threads.value_or(1);
    fmt::print("bodies    {}\n", world.body_count());
    fmt::print("ticks     {} ({:.1f} s)\n", world.tick(), 1.0 * world.tick() / world.tick_rate());
    if (const int32_t agents = tally.moving + tally.arrived + tally.stuck; agents > 0) {
        fmt::print("arrived   {} of {}{}\n", tally.arrived, agents,
                   tally.stuck > 0 ? fmt::format(", {} stuck", tally.stuck) : "");
    }
    fmt::print("a tick    {:.3f} ms, worst {:.3f} ms ({}, {} thread{})\n", mean_ms, timing.worst_ms,
               to_string(world.simd()), threads, threads == 1 ? "" : "s");
    fmt::print("snapshot  {} bytes\n", world.snapshot_size());
    fmt::print("hash      {:016x}\n", world.hash());
    if (options.sync_test) fmt::print("sync test passed at depth {}\n", *options.sync_test);
    if (!options.record.empty()) fmt::print("replay    {}\n", std::filesystem::absolute(options.record).string());
    if (!options.trace.empty()) fmt::print("trace     {}\n", std::filesystem::absolute(options.trace).string());
    if (!options.html.empty()) fmt::print("page      {}\n", std::filesystem::absolute(options.html).string());
}

}  // namespace fixstep::cli
