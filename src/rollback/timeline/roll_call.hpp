#pragma once

#include <cstdint>
#include <vector>

#include "world/bodies.hpp"

namespace fixstep {

/// Tells which bodies a rollback made or removed.
class RollCall {
public:
    std::vector<BodyId> made;
    std::vector<BodyId> removed;

    void before(const Bodies& bodies) {
        known_.resize(static_cast<size_t>(bodies.end));
        for (int32_t slot = 0; slot < bodies.end; ++slot) known_[static_cast<size_t>(slot)] = entry_of(bodies, slot);
    }

    void after(const Bodies& bodies) {
        known_.resize(std::max(known_.size(), static_cast<size_t>(bodies.end)));
        for (uint32_t slot = 0; slot < known_.size(); ++slot) {
            const Entry now = entry_of(bodies, static_cast<int32_t>(slot));
            if (now == known_[slot]) continue;
            if (known_[slot].generation != 0) removed.push_back({slot, known_[slot].generation});
            if (now.generation != 0) made.push_back({slot, now.generation});
        }
    }

private:
    struct Entry {
        uint32_t generation = 0;  ///< Zero for a free slot.
        int32_t user = 0;

        friend bool operator==(Entry, Entry) = default;
    };

    static Entry entry_of(const Bodies& bodies, int32_t slot) {
        return slot < bodies.end && bodies.alive.has(slot) ? Entry{bodies.id(slot).generation, bodies.user[slot]}
                                                           : Entry{};
    }

    std::vector<Entry> known_;
};

}  // namespace fixstep
