#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <fixstep/rollback/timeline.hpp>

namespace fixstep {

/// Remembers what the game was told of each unconfirmed tick, so that it is told only what is new.
class EventLedger {
public:
    EventLedger() = default;
    explicit EventLedger(size_t ticks) : told_(ticks) {}

    std::vector<TimelineEvent> news;

    /// The tick has been made, perhaps not for the first time.
    void note(int64_t tick, std::span<const Event> events);
    void confirm(int64_t tick);

private:
    std::vector<TimelineEvent>& told_of(int64_t tick) { return told_[static_cast<size_t>(tick % std::ssize(told_))]; }

    std::vector<std::vector<TimelineEvent>> told_;
    std::vector<TimelineEvent> before_;
    uint64_t serials_ = 0;
};

}  // namespace fixstep
