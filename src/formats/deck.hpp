#pragma once

#include <cstdint>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

namespace fixstep::formats {

/// Deals the numbers below a count in random order. The standard defines this engine's output but not `std::shuffle`'s,
/// which differs between platforms.
class Deck {
public:
    Deck(size_t count, std::mt19937_64& engine) : cards_(count), engine_(engine) {
        std::iota(cards_.begin(), cards_.end(), uint32_t{0});
    }

    [[nodiscard]] bool empty() const { return cards_.empty(); }

    uint32_t deal() {
        std::swap(cards_[static_cast<size_t>(engine_() % cards_.size())], cards_.back());
        const uint32_t card = cards_.back();
        cards_.pop_back();
        return card;
    }

private:
    std::vector<uint32_t> cards_;
    std::mt19937_64& engine_;
};

}  // namespace fixstep::formats
