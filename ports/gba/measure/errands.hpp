#pragma once

// The scene that ticks are timed on. Bodies run errands among rubble: every two seconds each is sent to a new place,
// and every second it is given a new heading, so none rests for long.

#include <array>
#include <optional>
#include <span>

#include <fixstep/world.hpp>

namespace fixstep::gba {

template <int32_t Count, bool Meet>
class Errands {
public:
    static constexpr int32_t ticks = 240;
    static constexpr WorldDef world_def{.max_bodies = Count, .navigation = {.finds_routes = false}};

    Errands(World& world, uint32_t seed) : world_(world), random_(seed, 0, 0) {
        for (uint16_t& cell : cells_) cell = below(10) == 0 ? 1 : 0;
    }

    [[nodiscard]] LevelDef level() const {
        return {.tiles = {.columns = columns, .rows = rows, .cells = cells_, .cell_size = {tile, tile}},
                .max_added_pieces = 0,
                .max_tile_edits = 0};
    }

    Status populate() {
        for (BodyId& body : bodies_) {
            const int32_t cell = free_cell();
            cells_[cell] = 1;
            const Result<BodyId> made = world_.create({.position = centre_of(cell),
                                                       .shape = circle(0.35_fx * tile),
                                                       .layer = 2,
                                                       .collides_with = Meet ? 3 : 1,
                                                       .max_speed = 3 * tile});
            if (!made.ok()) return made.status();
            body = made;
        }
        return {};
    }

    struct Order {
        BodyId body;
        Angle heading;
        std::optional<Vec2> goal;
    };

    std::span<const Order> next_orders() {
        size_t count = 0;
        for (int32_t index = 0; index < Count; ++index) {
            const uint32_t phase = world_.tick() == 0 ? 0 : (world_.tick() + index * 120 / Count) % 120;
            if (phase % 60 != 0) continue;
            Order& order = orders_[count++] = {bodies_[index], random_angle(random_)};
            if (phase == 0) order.goal = centre_of(free_cell());
        }
        return {orders_.data(), count};
    }

    void give(const Order& order) {
        world_.align(order.body, order.heading);
        if (order.goal) world_.go_to(order.body, *order.goal);
    }

private:
    // The 48 bodies have as much room each as in the rubble workload.
    static constexpr int32_t columns = 18;
    static constexpr int32_t rows = 18;
    static constexpr Fixed tile = 16_fx;

    int32_t below(int32_t limit) { return random_int(random_, 0, limit - 1); }

    int32_t free_cell() {
        while (true) {
            if (const int32_t cell = below(columns * rows); cells_[cell] == 0) return cell;
        }
    }

    static Vec2 centre_of(int32_t cell) {
        return Vec2{tile * (cell % columns), tile * (cell / columns)} + Vec2{tile, tile} / 2;
    }

    World& world_;
    CounterRandom random_;
    std::array<uint16_t, columns * rows> cells_{};
    std::array<BodyId, Count> bodies_{};
    std::array<Order, Count> orders_{};
};

}  // namespace fixstep::gba
