#pragma once

#include <array>
#include <cstdint>

#include "world/engine.hpp"

namespace fixstep {

/// The body, wall or area that an agent approaches.
class Quarry {
public:
    Quarry(const Engine& engine, const Order& order, const Hull& hull);

    [[nodiscard]] bool exists() const;

    // The rest need it to exist.
    [[nodiscard]] Offset centre() const;
    [[nodiscard]] bool is_in_range(Offset position) const { return is_within(position, range_); }
    [[nodiscard]] bool is_well_in_range(Offset position) const { return is_within(position, usual_gap()); }
    /// A place within range, on the side that faces `from`.
    [[nodiscard]] Offset place_facing(Offset from) const;
    /// That place, and one on each of eight sides.
    [[nodiscard]] std::array<Vec2, 9> places(Offset from) const;

private:
    template <class Visitor>
    void for_each_piece(const Visitor& visit) const;
    [[nodiscard]] Area bounds() const;
    [[nodiscard]] bool is_within(Offset position, int64_t gap) const;
    /// A little inside the range, so that an agent is already braking as it gets there, and a nudge leaves it in range.
    [[nodiscard]] int64_t usual_gap() const {
        return range_ - std::min({range_, hull_.extent().x, hull_.extent().y}) / 2;
    }

    const Engine& engine_;
    Order order_;
    Hull hull_;
    int64_t range_;
};

}  // namespace fixstep
