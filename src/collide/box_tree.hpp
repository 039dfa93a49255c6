#pragma once

#include <array>
#include <cstdint>

#include "base/arena.hpp"
#include "collide/offset.hpp"

namespace fixstep {

/// Finds numbered items by their bounds, whatever their sizes. Its shape depends on the order of insertion, so callers
/// must not let the order of visits reach a result.
class BoxTree {
public:
    void allocate(Arena& arena, int32_t capacity);
    void clear();

    /// A search may pass over the items that are `kept_elsewhere`.
    void insert(int32_t item, const Area& bounds, bool kept_elsewhere = false);
    void remove(int32_t item);

    [[nodiscard]] bool empty() const { return root_ == none; }

    /// Calls `visit(item)` for each item whose bounds, and those of the branches above it, pass `accept(area)`.
    template <class Accept, class Visitor>
    void search(const Accept& accept, const Visitor& visit, bool skips_kept = false) const {
        if (empty()) return;
        std::array<int32_t, 96> stack;  // NOLINT(*-member-init): far deeper than a balanced tree gets
        size_t depth = 0;
        stack[depth++] = root_;
        while (depth > 0) {
            const int32_t index = stack[--depth];
            const Node& node = nodes_[index];
            if ((skips_kept && node.is_kept_elsewhere) || !accept(to_area(node.bounds))) continue;
            if (index < capacity_) {
                visit(index);
            } else {
                stack[depth++] = node.children[0];
                stack[depth++] = node.children[1];
            }
        }
    }

    template <class Visitor>
    void for_each_meeting(const Area& area, const Visitor& visit, bool skips_kept = false) const {
        search([&](const Area& bounds) { return bounds.meets(area); }, visit, skips_kept);
    }

private:
    static constexpr int32_t none = -1;

    struct Node {
        Bounds bounds;
        int32_t parent;  ///< Of a free branch: the next free one.
        std::array<int32_t, 2> children;
        int16_t height;
        bool is_kept_elsewhere;  ///< Of a branch: all its items are.
    };

    [[nodiscard]] int32_t best_sibling(const Area& bounds) const;
    void replace(int32_t old_node, int32_t new_node);
    void refit(int32_t branch);
    void repair_from(int32_t branch);

    Node* nodes_ = nullptr;  ///< Item i is node i. Branches follow the items.
    int32_t capacity_ = 0;
    int32_t root_ = none;
    int32_t free_branch_ = none;
    int32_t branches_used_ = 0;
};

}  // namespace fixstep
