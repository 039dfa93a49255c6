#pragma once

#include <fmt/core.h>

#include <chrono>
#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <fixstep/simulation.hpp>

namespace fixstep::cli {

/// One line on standard error that rewrites itself and leaves nothing behind. It shows only on a terminal.
class Progress {
public:
    Progress() = default;
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() {
        if (shown_) std::fputs("\r\x1b[K", stderr);
    }

    void update(const Simulation& simulation) {
        if (!on_terminal_ || Clock::now() - last_ < std::chrono::milliseconds(200)) return;
        last_ = Clock::now();
        shown_ = true;
        const int32_t arrived = simulation.tally().arrived;
        fmt::print(stderr, "\r\x1b[Ktick {}{}", simulation.world().tick(),
                   arrived > 0 ? fmt::format(", {} arrived", arrived) : "");
    }

private:
    using Clock = std::chrono::steady_clock;

    bool on_terminal_ = isatty(fileno(stderr)) != 0;
    bool shown_ = false;
    Clock::time_point last_ = Clock::now();
};

}  // namespace fixstep::cli
