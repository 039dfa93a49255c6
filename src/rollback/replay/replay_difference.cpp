// Where two replays part.

#include "rollback/hex.hpp"
#include "rollback/replay/replay_state.hpp"

namespace fixstep {
namespace {

using Found = std::optional<Difference>;

class ReplayPair {
public:
    ReplayPair(Replay::State& first, Replay::State& second) : first_(first), second_(second) {}

    Status status;

    /// Moves both, and compares their worlds.
    template <class Move>
    Found after(const Move& move) {
        for (Replay::State* replay : {&first_, &second_}) {
            const Status moved = status ? move(*replay) : status;
            if (!can_go_on(moved)) status = moved;
        }
        Found found = status ? first_difference(first_.world, second_.world) : std::nullopt;
        if (found) found->tick = first_.tick;
        return found;
    }

    /// A call's own change is easier to trace than all that the step makes of it, so it looks before the step too.
    Found in_tick_before(uint32_t tick) {
        Found found = after([&](Replay::State& replay) { return replay.seek(tick - 1); });
        if (!found) found = after([](Replay::State& replay) { return replay.begin_tick(); });
        return found ? found : after([](Replay::State& replay) { return replay.finish_tick(); });
    }

    /// One of the machines that recorded them did not play as this one does.
    Difference from_key_frames(uint32_t tick) {
        for (const replay::KeyFrame& key_frame : first_.contents.key_frames) {
            const auto& others = second_.contents.key_frames;
            if (key_frame.tick < tick ||
                !std::ranges::binary_search(others, key_frame.tick, {}, &replay::KeyFrame::tick))
                continue;
            Found found = after([&](Replay::State& replay) { return replay.seek(key_frame.tick); });
            if (!found) break;
            found->field += " at the key frame of tick " + std::to_string(std::exchange(found->tick, tick));
            return *found;
        }
        return {tick, {}, "hash", to_hex(first_.hash(tick)), to_hex(second_.hash(tick))};
    }

private:
    Replay::State& first_;
    Replay::State& second_;
};

}  // namespace

Result<std::optional<Difference>> first_difference(Replay& first, Replay& second) {
    for (const Replay* replay : {&first, &second}) {
        if (!replay->status()) return replay->status();
    }
    const uint32_t start = std::max(first.info().first_tick, second.info().first_tick);
    const uint32_t last = std::min(first.info().last_tick, second.info().last_tick);
    if (start > last) return Status(Error::mismatch, "the replays share no tick");
    if (&first == &second) return Found();

    ReplayPair pair(first.state(), second.state());
    // Hashes of different revisions say nothing about each other.
    const bool are_alike = first.info().revision == second.info().revision;
    Found found = pair.after([&](Replay::State& replay) { return replay.seek(start); });
    for (int64_t next = start; next <= last && !found && pair.status; ++next) {
        const auto tick = static_cast<uint32_t>(next);
        if (*first.hash(tick) == *second.hash(tick)) continue;
        if (tick > start) found = pair.in_tick_before(tick);
        if (!found && are_alike) found = pair.from_key_frames(tick);
    }
    return pair.status ? Result<Found>(found) : pair.status;
}

}  // namespace fixstep
