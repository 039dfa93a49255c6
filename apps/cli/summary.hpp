#pragma once

#include <fixstep/simulation.hpp>

#include "run.hpp"

namespace fixstep::cli {

/// Of the ticks alone, without loading or writing.
struct Timing {
    double total_ms = 0;
    double worst_ms = 0;
};

/// For a person, or with `--json` for a program.
void print_summary(const RunOptions& options, const Simulation& simulation, const Timing& timing);

}  // namespace fixstep::cli
