#include "rollback/timeline/event_ledger.hpp"

#include <algorithm>
#include <tuple>

namespace fixstep {
namespace {

auto identity_of(const Event& event) {
    const Target& other = event.other;
    return std::tuple(event.body.slot, event.body.generation, event.user, event.type, other.kind, other.index,
                      other.generation, other.user);
}

}  // namespace

void EventLedger::note(int64_t tick, std::span<const Event> events) {
    std::vector<TimelineEvent>& told = told_of(tick);
    if (std::ranges::equal(told, events, {}, &TimelineEvent::event)) return;

    // Those of the last time count as cancelled until they are found again.
    std::swap(before_, told);
    told.clear();
    for (TimelineEvent& old : before_) old.stage = EventStage::cancelled;
    std::ranges::sort(before_, {},
                      [](const TimelineEvent& old) { return std::pair(identity_of(old.event), old.serial); });
    const uint64_t last_serial = serials_;
    for (const Event& event : events) {
        const auto alike = std::ranges::equal_range(before_, identity_of(event), {},
                                                    [](const TimelineEvent& old) { return identity_of(old.event); });
        const auto same = std::ranges::find(alike, EventStage::cancelled, &TimelineEvent::stage);
        if (same != alike.end()) same->stage = EventStage::happened;
        told.push_back({same != alike.end() ? same->serial : ++serials_, static_cast<uint32_t>(tick),
                        EventStage::happened, event});
    }
    std::ranges::copy_if(before_, std::back_inserter(news),
                         [](const TimelineEvent& old) { return old.stage == EventStage::cancelled; });
    std::ranges::copy_if(told, std::back_inserter(news),
                         [&](const TimelineEvent& event) { return event.serial > last_serial; });
}

void EventLedger::confirm(int64_t tick) {
    std::vector<TimelineEvent>& told = told_of(tick);
    for (const TimelineEvent& event : told) news.emplace_back(event).stage = EventStage::confirmed;
    told.clear();
}

}  // namespace fixstep
