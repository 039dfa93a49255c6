#include "replay_commands.hpp"

#include <fmt/core.h>

#include <fixstep/rollback.hpp>

#include "failure.hpp"
#include "output.hpp"
#include "threads.hpp"

namespace fixstep::cli {
namespace {

constexpr size_t largest_replay = size_t{2} << 30;

/// A replay and the bytes that it plays from.
class ReplayFile {
public:
    explicit ReplayFile(std::string name, const ReplayDef& def = {})
        : path(std::move(name)), bytes_(read(path)), replay(std::as_bytes(std::span(bytes_)), def) {
        require(replay.status());
    }
    ReplayFile(const ReplayFile&) = delete;

    /// Any error but a desync is a `Failure`.
    void require(const Status& status) const {
        if (!status && status.error() != Error::desync) throw Failure(path, status.message());
    }

    void print_notes() const {
        const ReplayInfo& info = replay.info();
        if (!info.is_whole) print_safely(fmt::format("{} was cut short, and ends at tick {}", path, info.last_tick));
        if (info.revision == simulation_revision) return;
        print_safely(fmt::format("{} is of simulation revision {}, and this release has revision {}", path,
                                 info.revision, simulation_revision));
    }

    const std::string path;

private:
    static std::string read(const std::string& name) {
        std::string bytes = or_fail(read_file_up_to(name, largest_replay));
        if (bytes.size() > largest_replay) throw Failure(name, "is larger than 2 GB, the most that this command plays");
        return bytes;
    }

    const std::string bytes_;

public:
    Replay replay;
};

/// What the outputs need to know of a replay that stands at its start.
formats::Scene scene_of(const ReplayFile& file, const Status& verdict) {
    const Replay& replay = file.replay;
    formats::Scene scene{.file = file.path + (verdict ? "" : " (not as recorded)"),
                         .tick_rate = replay.world().tick_rate(),
                         .gravity = replay.world().gravity(),
                         .level = formats::describe_level(replay.level())};
    for (const std::string& name : replay.info().labels.body_names) scene.bodies.push_back({name});
    return scene;
}

void write_outputs(const VerifyOptions& options, ReplayFile& file, const Status& verdict) {
    Replay& replay = file.replay;
    file.require(replay.seek(replay.info().first_tick));
    const formats::Scene scene = scene_of(file, verdict);
    const uint64_t level = level_hash(replay.world());
    Outputs outputs(scene, options.trace, options.html);
    for (outputs.record(replay.world()); replay.tick() < replay.info().last_tick; outputs.record(replay.world())) {
        file.require(replay.step());
        if (level_hash(replay.world()) == level) continue;
        fmt::print("The game set another level in tick {}, so the page and the trace end there\n", replay.tick() - 1);
        break;
    }
    outputs.finish();
}

}  // namespace

void print_difference(const Difference& difference, std::span<const std::string> body_names) {
    std::string body;
    if (const std::optional<uint32_t> slot = difference.body) {
        body = fmt::format(", body {}", *slot);
        if (*slot < body_names.size() && !body_names[*slot].empty()) body += fmt::format(" \"{}\"", body_names[*slot]);
    }
    print_safely(fmt::format("tick {}{}, {}: {} against {}", difference.tick, body, difference.field, difference.first,
                             difference.second));
}

int verify(const VerifyOptions& options) {
    refuse_shared_files({{"the replay", options.replay}, {"the trace", options.trace}, {"the page", options.html}});
    const std::unique_ptr<Executor> executor = make_executor(options.threads.value_or(1));
    ReplayFile file(options.replay, {.simd = options.simd, .executor = executor.get()});
    const Status verdict = file.replay.verify();
    file.require(verdict);
    file.print_notes();
    const ReplayInfo& info = file.replay.info();
    if (verdict) {
        fmt::print("All {} ticks play as recorded, and end on hash {:016x}\n", info.last_tick - info.first_tick,
                   file.replay.world().hash());
    } else {
        print_safely(file.path + ": " + verdict.message());
    }
    if (!options.trace.empty() || !options.html.empty()) write_outputs(options, file, verdict);
    return verdict ? 0 : found_difference;
}

int diff(const DiffOptions& options) {
    ReplayFile first(options.first);
    ReplayFile second(options.second);
    const Result<std::optional<Difference>> found = first_difference(first.replay, second.replay);
    if (!found.ok()) throw Failure(options.first + " and " + options.second, found.status().message());
    first.print_notes();
    second.print_notes();
    const ReplayInfo& one = first.replay.info();
    const ReplayInfo& other = second.replay.info();
    if (*found) {
        print_difference(**found, one.labels.body_names);
        return found_difference;
    }
    fmt::print("They are the same from tick {} to tick {}\n", std::max(one.first_tick, other.first_tick),
               std::min(one.last_tick, other.last_tick));
    if (one.first_tick == other.first_tick && one.last_tick == other.last_tick) return 0;
    fmt::print("The first holds ticks {} to {}, and the second {} to {}\n", one.first_tick, one.last_tick,
               other.first_tick, other.last_tick);
    return found_difference;
}

}  // namespace fixstep::cli
