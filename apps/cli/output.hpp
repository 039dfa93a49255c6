#pragma once

#include <memory>

#include <fixstep/simulation.hpp>

#include "files.hpp"

namespace fixstep::cli {

/// Watches a run and writes a file about it.
class Output {
public:
    virtual ~Output() = default;
    /// Called before the first step and after each one.
    virtual void record(const Simulation& simulation) = 0;
    virtual void finish() {}
};

// The scene and the file must outlive the output.

/// CSV, with a row for each body on each tick.
std::unique_ptr<Output> make_trace(const formats::Scene& scene, OutputFile& file);
/// The viewer with the run inside it.
std::unique_ptr<Output> make_page(const formats::Scene& scene, OutputFile& file);

}  // namespace fixstep::cli
