#pragma once

#include <list>
#include <memory>
#include <vector>

#include <fixstep/formats/scene.hpp>
#include <fixstep/world.hpp>

#include "files.hpp"

namespace fixstep::cli {

/// Watches a run and writes a file about it.
class Output {
public:
    virtual ~Output() = default;
    /// Called before the first step and after each one.
    virtual void record(const World& world) = 0;
    virtual void finish() {}
};

// The scene and the file must outlive the output. The scene names the bodies that the world starts with, by slot.

/// CSV, with a row for each body on each tick.
std::unique_ptr<Output> make_trace(const formats::Scene& scene, OutputFile& file);
/// The viewer with the run inside it.
std::unique_ptr<Output> make_page(const formats::Scene& scene, OutputFile& file);
/// A replay, from the world as it is now. The world must outlive it too.
std::unique_ptr<Output> make_replay(const formats::Scene& scene, World& world, OutputFile& file);

/// Empty for a body that has only its number.
[[nodiscard]] std::vector<std::string> body_names(const formats::Scene& scene);

/// All that a command was asked to write. An empty path asks for nothing.
class Outputs {
public:
    Outputs(const formats::Scene& scene, const std::string& trace, const std::string& page);
    void add_replay(const formats::Scene& scene, World& world, const std::string& path);

    void record(const World& world);
    /// No old file is replaced until all are complete.
    void finish();

private:
    std::list<OutputFile> files_;
    std::vector<std::unique_ptr<Output>> outputs_;
};

}  // namespace fixstep::cli
