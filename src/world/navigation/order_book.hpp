#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <fixstep/world/orders.hpp>

#include "base/state_walker.hpp"

namespace fixstep {

enum class OrderKind : uint8_t { point, nearest, body, wall, area };

struct Order {
    OrderKind kind = OrderKind::point;
    Fixed range{};
    /// An area's corners, or in the first two a point, an id, or the number of a list of goals.
    std::array<int32_t, 4> values{};

    [[nodiscard]] Vec2 point(int which = 0) const {
        return {Fixed::from_raw(values[2 * which]), Fixed::from_raw(values[2 * which + 1])};
    }
    template <class SomeId>
    [[nodiscard]] SomeId id() const {
        return {static_cast<uint32_t>(values[0]), static_cast<uint32_t>(values[1])};
    }
    [[nodiscard]] bool is_approach() const { return kind >= OrderKind::body; }
};

/// Each agent's queue of orders, in one pool. A running `go_to` is no more than a goal, so it takes no entry.
class OrderBook {
public:
    SlotSet owners;  ///< The agents with an entry.

    void allocate(Arena& arena, int32_t bodies, int32_t max_orders, int32_t max_goal_lists);
    void walk(StateWalker& walker, int32_t end, int32_t capacity);
    [[nodiscard]] Status audit(int32_t end);

    /// Whether `add` would succeed, after `clear(slot)` if the order replaces the others.
    [[nodiscard]] Status check_room(int32_t slot, bool replaces, std::span<const Vec2> goals) const;
    /// `goals` are those of a `nearest` order.
    void add(int32_t slot, Order order, std::span<const Vec2> goals);
    void clear(int32_t slot) {
        while (owners.has(slot)) remove_first(slot);
    }

    // These four are for owners.
    [[nodiscard]] Order first(int32_t slot) const { return order_at(firsts_[slot]); }
    void start_first(int32_t slot) { entries_[firsts_[slot]].header |= is_running; }
    /// An approach that has got within range is kept, as it says where the agent may stand.
    void meet_first(int32_t slot) { entries_[firsts_[slot]].header |= is_met; }
    void remove_first(int32_t slot);

    [[nodiscard]] bool has_running(int32_t slot) const {
        return owners.has(slot) && (entries_[firsts_[slot]].header & is_running) != 0;
    }
    [[nodiscard]] bool has_unmet(int32_t slot) const {
        return has_running(slot) && (entries_[firsts_[slot]].header & is_met) == 0;
    }
    [[nodiscard]] bool has_queued(int32_t slot) const {
        return owners.has(slot) && (!has_running(slot) || next_of(firsts_[slot]) != none);
    }
    [[nodiscard]] int32_t count(int32_t slot) const {
        int32_t count = 0;
        for (int32_t entry = owners.has(slot) ? firsts_[slot] : none; entry != none; entry = next_of(entry)) ++count;
        return count;
    }
    [[nodiscard]] std::span<const Vec2> goals_of(const Order& order) const;

private:
    static constexpr int32_t none = (1 << 24) - 1;
    static constexpr uint32_t is_running = uint32_t{1} << 31;
    static constexpr uint32_t is_met = uint32_t{1} << 30;

    struct Entry {
        uint32_t header;  ///< The next entry in 24 bits, the kind, and the two flags.
        Fixed range;
        std::array<int32_t, 4> values;
    };
    struct GoalList {
        int32_t users;
        int32_t count;
        std::array<Vec2, most_goals> goals;
    };
    struct Counts {
        int32_t entries = 0;  ///< No entry from here on has been used.
        int32_t first_free = none;
        int32_t lists = 0;
    };

    [[nodiscard]] int32_t next_of(int32_t entry) const { return static_cast<int32_t>(entries_[entry].header & none); }
    [[nodiscard]] Order order_at(int32_t index) const;
    /// The list with these goals, or else one that is not in use but by `leaving`'s orders, or else `list_capacity_`.
    [[nodiscard]] int32_t list_for(std::span<const Vec2> goals, int32_t leaving) const;

    int32_t* firsts_ = nullptr;
    Entry* entries_ = nullptr;
    GoalList* lists_ = nullptr;
    int32_t entry_capacity_ = 0;
    int32_t list_capacity_ = 0;
    Counts used_;
};

}  // namespace fixstep
