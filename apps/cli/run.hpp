#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <fixstep/base/simd.hpp>
#include <fixstep/formats/level.hpp>

namespace fixstep::cli {

struct RunOptions {
    std::string input;
    formats::MapOptions map;
    std::optional<int32_t> agents, goals, ticks, threads, sync_test;
    std::optional<uint32_t> seed;
    Simd simd = Simd::best;
    std::string trace, html, record;
    bool json = false;
};

/// `fixstep run`. Returns the exit status, or throws a `Failure`.
int run(const RunOptions& options);

}  // namespace fixstep::cli
