#pragma once

#include <cstdint>
#include <span>

#include <fixstep/world/event.hpp>

#include "world/bodies.hpp"

namespace fixstep {

/// The events of one tick. Passes add to it from one thread, in order of slot.
class EventQueue {
public:
    void allocate(Arena& arena, int32_t capacity) {
        events_ = arena.take<Event>(capacity);
        capacity_ = capacity;
    }

    void clear() { raised_ = 0; }

    void add(const Event& event) {
        if (raised_ < capacity_) events_[raised_] = event;
        ++raised_;
    }

    void add(EventType type, const Bodies& bodies, int32_t slot, const Target& other = {}) {
        add({type, bodies.id(slot), static_cast<uint32_t>(bodies.user[slot]), other, bodies.position[slot]});
    }

    [[nodiscard]] std::span<const Event> view() const {
        return {events_, static_cast<size_t>(std::min(raised_, capacity_))};
    }

    [[nodiscard]] Status status() const {
        if (raised_ <= capacity_) return {};
        return {Error::full, "the tick raised {} events, and those past max_events were lost", raised_};
    }

private:
    Event* events_ = nullptr;
    int32_t capacity_ = 0;
    int32_t raised_ = 0;
};

}  // namespace fixstep
