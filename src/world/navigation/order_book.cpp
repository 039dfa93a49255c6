#include "world/navigation/order_book.hpp"

#include <algorithm>

namespace fixstep {
namespace {

constexpr int32_t nobody = -1;

constexpr OrderKind kind_in(uint32_t header) { return static_cast<OrderKind>((header >> 24) & 15); }

}  // namespace

void OrderBook::allocate(Arena& arena, int32_t bodies, int32_t max_orders, int32_t max_goal_lists) {
    owners.allocate(arena, bodies);
    firsts_ = arena.take<int32_t>(bodies);
    entries_ = arena.take<Entry>(entry_capacity_ = max_orders);
    lists_ = arena.take<GoalList>(list_capacity_ = max_goal_lists);
}

void OrderBook::walk(StateWalker& walker, int32_t end, int32_t capacity) {
    walker.set("has orders", owners, end, capacity);
    walker.rows("first order", firsts_, owners, end);
    walker.count("order count", used_.entries, entry_capacity_);
    walker.value("first free order", used_.first_free);
    walker.count("goal list count", used_.lists, list_capacity_);
    walker.rows("orders", entries_, used_.entries);
    walker.rows("goal lists", lists_, used_.lists);
}

int32_t OrderBook::list_for(std::span<const Vec2> goals, int32_t leaving) const {
    int32_t free = used_.lists;
    for (int32_t list = used_.lists - 1; list >= 0; --list) {
        if (std::ranges::equal(goals, std::span(lists_[list].goals).first(lists_[list].count))) return list;
        int32_t users = lists_[list].users;
        for (int32_t entry = leaving == nobody ? none : firsts_[leaving]; entry != none; entry = next_of(entry)) {
            if (kind_in(entries_[entry].header) == OrderKind::nearest && entries_[entry].values[0] == list) --users;
        }
        if (users == 0) free = list;
    }
    return free;
}

Status OrderBook::check_room(int32_t slot, bool replaces, std::span<const Vec2> goals) const {
    const bool frees_some = replaces && owners.has(slot);
    if (!frees_some && used_.first_free == none && used_.entries == entry_capacity_) {
        return {Error::full, "there is one order too many: max_orders is {}", entry_capacity_};
    }
    if (!goals.empty() && list_for(goals, frees_some ? slot : nobody) == list_capacity_) {
        return {Error::full, "there is one list of goals too many: max_goal_lists is {}", list_capacity_};
    }
    return {};
}

void OrderBook::add(int32_t slot, Order order, std::span<const Vec2> goals) {
    if (order.kind == OrderKind::nearest) {
        const int32_t index = order.values[0] = list_for(goals, nobody);
        GoalList& list = lists_[index];
        list = {index == used_.lists ? 1 : list.users + 1, static_cast<int32_t>(goals.size()), {}};
        std::ranges::copy(goals, list.goals.begin());
        used_.lists = std::max(used_.lists, index + 1);
    }
    const int32_t entry = used_.first_free == none ? used_.entries++ : used_.first_free;
    if (entry == used_.first_free) used_.first_free = next_of(entry);
    entries_[entry] = {static_cast<uint32_t>(order.kind) << 24 | none, order.range, order.values};

    if (!owners.has(slot)) {
        owners.add(slot);
        firsts_[slot] = entry;
        return;
    }
    int32_t last = firsts_[slot];
    while (next_of(last) != none) last = next_of(last);
    entries_[last].header ^= static_cast<uint32_t>(none ^ entry);
}

Order OrderBook::order_at(int32_t index) const {
    const Entry& entry = entries_[index];
    return {kind_in(entry.header), entry.range, entry.values};
}

void OrderBook::remove_first(int32_t slot) {
    const int32_t entry = firsts_[slot];
    if (kind_in(entries_[entry].header) == OrderKind::nearest) --lists_[entries_[entry].values[0]].users;
    firsts_[slot] = next_of(entry);
    owners.set(slot, firsts_[slot] != none);
    entries_[entry] = {static_cast<uint32_t>(used_.first_free), {}, {}};
    used_.first_free = entry;
}

std::span<const Vec2> OrderBook::goals_of(const Order& order) const {
    const GoalList& list = lists_[order.values[0]];
    return std::span(list.goals).first(list.count);
}

}  // namespace fixstep
