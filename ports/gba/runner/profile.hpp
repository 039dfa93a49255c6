#pragma once

#include <cstdint>
#include <ostream>
#include <unordered_map>
#include <utility>
#include <vector>

namespace fixstep::gba {

/// The cost of each instruction, over the runs of the program's stopwatch that take at least so many cycles.
class Profile {
public:
    explicit Profile(uint64_t least_cycles) : least_cycles_(least_cycles) {}

    void add(uint32_t address, uint32_t cycles) {
        run_.emplace_back(address, cycles);
        run_cycles_ += cycles;
    }

    /// The stopwatch is not running.
    void pause() {
        if (std::exchange(run_cycles_, 0) >= least_cycles_) {
            for (const auto& [address, cycles] : run_) {
                Cost& cost = costs_[address];
                cost = {cost.cycles + cycles, cost.runs + 1};
            }
        }
        run_.clear();
    }

    /// A line for each instruction: its address, cycles and runs.
    void write(std::ostream& out) const {
        for (const auto& [address, cost] : costs_) out << address << ' ' << cost.cycles << ' ' << cost.runs << '\n';
    }

private:
    struct Cost {
        uint64_t cycles = 0;
        uint64_t runs = 0;
    };

    uint64_t least_cycles_;
    uint64_t run_cycles_ = 0;
    std::vector<std::pair<uint32_t, uint32_t>> run_;
    std::unordered_map<uint32_t, Cost> costs_;
};

}  // namespace fixstep::gba
