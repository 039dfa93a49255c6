#pragma once

// What the ROMs tell the runner: lines of "KIND NAME VALUE". The same programs run on a desktop, where they time
// nothing, and must print the same hashes there.

#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <tuple>

#include <fixstep/base/status.hpp>

#ifdef __GBA__
#include "runtime/hardware.hpp"
#else
#define FIXSTEP_GBA_EWRAM
#endif

namespace fixstep::gba {

/// `printf` would add to the size that is being measured.
inline void print(std::string_view text) { std::ignore = write(STDOUT_FILENO, text.data(), text.size()); }

inline void report(std::string_view kind, std::string_view name, uint32_t value) {
    std::array<char, 10> digits{};
    const std::string_view number(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
    for (const std::string_view part : {kind, {" "}, name, {" "}, number, {"\n"}}) print(part);
}

inline void report_hash(std::string_view name, uint64_t hash) {
    report("hash", name, static_cast<uint32_t>(hash ^ (hash >> 32)));
}

inline void require(const Status& status) {
    if (status) return;
    std::array<char, 128> message{};
    status.write_message(message);
    print(message.data());
    _exit(EXIT_FAILURE);
}

template <class Work>
[[gnu::always_inline]] inline uint32_t cycles_of(const Work& work) {
#ifdef __GBA__
    Stopwatch::start();
    work();
    return Stopwatch::stop();
#else
    work();
    return 0;
#endif
}

class Tally {
public:
    void add(uint32_t cycles) {
        total_ += cycles;
        worst_ = std::max(worst_, cycles);
        ++count_;
    }

    void report_as(std::string_view name) const {
        report("mean", name, static_cast<uint32_t>((total_ + count_ - 1) / count_));
        report("worst", name, worst_);
    }

private:
    uint64_t total_ = 0;
    uint32_t worst_ = 0;
    uint32_t count_ = 0;
};

/// `ewram` is what the world and its level asked for.
inline void report_memory([[maybe_unused]] size_t ewram) {
#ifdef __GBA__
    const Footprint used = footprint();
    report("bytes", "rom", used.rom);
    report("bytes", "iwram_code", used.iwram_code);
    report("bytes", "iwram_variables", used.iwram_variables);
    report("bytes", "stack", used.stack);
    report("bytes", "ewram", ewram);
#endif
}

}  // namespace fixstep::gba
