#pragma once

// The console's registers that more than one program needs.

#include <cstdint>

/// Puts a variable in EWRAM, zeroed. Variables go in IWRAM otherwise.
#define FIXSTEP_GBA_EWRAM [[gnu::section(".sbss")]]

namespace fixstep::gba {

inline constexpr uint32_t cycles_a_frame = 280896;

template <class Word>
volatile Word& memory_at(uintptr_t address) {
    return *reinterpret_cast<volatile Word*>(address);  // NOLINT(*-int-to-ptr)
}

/// Sleeps until an enabled interrupt is raised.
inline void halt() { asm volatile("swi 2" : : : "r0", "r1", "r2", "r3", "memory"); }

/// Counts cycles on timers 2 and 3. The runner's profile covers the time that it runs.
class Stopwatch {
public:
    [[gnu::always_inline]] static void start() {
        memory_at<uint32_t>(high_timer) = (enabled | counts_overflows) << 16;
        memory_at<uint32_t>(low_timer) = enabled << 16;
    }

    [[gnu::always_inline]] static uint32_t stop() {
        memory_at<uint16_t>(low_timer + 2) = 0;
        memory_at<uint16_t>(high_timer + 2) = 0;
        return memory_at<uint16_t>(low_timer) | uint32_t{memory_at<uint16_t>(high_timer)} << 16;
    }

private:
    static constexpr uintptr_t low_timer = 0x04000108;
    static constexpr uintptr_t high_timer = 0x0400010C;
    static constexpr uint32_t enabled = 0x80;
    static constexpr uint32_t counts_overflows = 0x04;
};

/// The bytes that the whole program takes.
struct Footprint {
    uint32_t rom;
    uint32_t iwram_code;  ///< With the variables that have first values.
    uint32_t iwram_variables;
    uint32_t stack;  ///< At its deepest so far.
};
Footprint footprint();

}  // namespace fixstep::gba
