#pragma once

#include <bit>
#include <cstdint>

#include "world/engine.hpp"

namespace fixstep {

/// Spreads the checks that can wait over the ticks, so that each agent has them about four times a second.
struct Rota {
    uint32_t tick;
    uint32_t mask;

    explicit Rota(const Engine& engine)
        : tick(engine.clock.tick), mask(std::bit_ceil(static_cast<uint32_t>(engine.tick_rate.value) / 4) - 1) {}

    [[nodiscard]] bool is_due(int32_t slot) const { return ((static_cast<uint32_t>(slot) + tick) & mask) == 0; }
    /// Every eighth time.
    [[nodiscard]] bool is_rarely_due(int32_t slot) const {
        return ((static_cast<uint32_t>(slot) + tick) & (mask * 8 + 7)) == 0;
    }
    [[nodiscard]] bool ends_round() const { return (tick & mask) == mask; }
};

}  // namespace fixstep
