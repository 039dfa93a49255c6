#include <fixstep/rollback/sync_test.hpp>

#include <algorithm>
#include <deque>
#include <string>
#include <vector>

#include <fixstep/math/text.hpp>

#include "rollback/state_copy.hpp"
#include "rollback/unheard.hpp"

namespace fixstep {
namespace {

std::string describe_event(std::span<const Event> events, size_t index) {
    if (index >= events.size()) return "none";
    const Event& event = events[index];
    return "type " + std::to_string(static_cast<int>(event.type)) + " of body " + std::to_string(event.body.slot) +
           " at " + to_string(event.point);
}

}  // namespace

class SyncTest::State {
public:
    State(World& world, Game& game, int32_t depth) : world_(world), game_(game), depth_(static_cast<size_t>(depth)) {
        if (depth < 1 || depth > deepest_sync_test)
            status_ = {Error::out_of_range, "the sync test's depth is {}, and must be 1 to 1000", depth};
        if (status_) status_ = world.status();
    }

    std::optional<Difference> difference;

    Status advance(const Inputs& inputs) {
        if (!status_) return status_;
        if (ticks_.empty()) world_.save(start_);
        Tick tick;
        if (ticks_.size() == depth_) {
            tick = std::move(ticks_.front());
            ticks_.pop_front();
            std::swap(start_, tick.after);
        }
        game_.play_tick(world_, inputs);
        tick.inputs = inputs;
        tick.input_bytes.assign(inputs.bytes.begin(), inputs.bytes.end());
        tick.events.assign(world_.events().begin(), world_.events().end());
        world_.save(tick.after);
        ticks_.push_back(std::move(tick));
        return status_ = play_again();
    }

private:
    struct Tick {
        Inputs inputs;
        std::vector<std::byte> input_bytes;
        std::vector<Event> events;
        Snapshot after;
    };

    Status play_again() {
        const Unheard unheard(world_);
        if (!world_.restore(start_)) {
            // No tick from before a new level can be made again.
            ticks_.clear();
            return {};
        }
        for (Tick& tick : ticks_) {
            tick.inputs.bytes = tick.input_bytes;
            game_.play_tick(world_, tick.inputs);
            difference = compare_with(tick);
            if (!difference) continue;
            world_.restore(ticks_.back().after);
            return {Error::desync, "playing again after a rollback gave another result at tick {}", difference->tick};
        }
        return {};
    }

    std::optional<Difference> compare_with(const Tick& tick) {
        world_.save(again_);
        if (again_ != tick.after) {
            const StateCopy later(world_);
            if (!world_.restore(tick.after)) return Difference{later.tick, {}, "level", "the same", "another"};
            return first_difference(StateCopy(world_), later);
        }
        const std::span<const Event> events = world_.events();
        if (std::ranges::equal(tick.events, events)) return {};
        const auto index = static_cast<size_t>(std::ranges::mismatch(tick.events, events).in2 - events.begin());
        return Difference{world_.tick(),
                          {},
                          "events[" + std::to_string(index) + ']',
                          describe_event(tick.events, index),
                          describe_event(events, index)};
    }

    World& world_;
    Game& game_;
    size_t depth_;
    Status status_;
    Snapshot start_;  ///< Of the first of `ticks_`.
    Snapshot again_;
    std::deque<Tick> ticks_;
};

SyncTest::SyncTest(World& world, Game& game, int32_t depth) : state_(std::make_unique<State>(world, game, depth)) {}
SyncTest::SyncTest(SyncTest&& other) noexcept = default;
SyncTest& SyncTest::operator=(SyncTest&& other) noexcept = default;
SyncTest::~SyncTest() = default;

Status SyncTest::advance(const Inputs& inputs) { return state_->advance(inputs); }
const std::optional<Difference>& SyncTest::difference() const { return state_->difference; }

}  // namespace fixstep
