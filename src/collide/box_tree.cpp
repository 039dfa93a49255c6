#include "collide/box_tree.hpp"

#include <utility>

namespace fixstep {
namespace {

int64_t girth(const Area& area) { return area.high.x - area.low.x + area.high.y - area.low.y; }

}  // namespace

void BoxTree::allocate(Arena& arena, int32_t capacity) {
    nodes_ = arena.take<Node>(2 * static_cast<uint64_t>(capacity));
    capacity_ = capacity;
}

void BoxTree::clear() {
    root_ = none;
    free_branch_ = none;
    branches_used_ = 0;
}

void BoxTree::insert(int32_t item, const Area& bounds, bool kept_elsewhere) {
    nodes_[item] = {to_bounds(bounds), none, {none, none}, 0, kept_elsewhere};
    if (empty()) {
        root_ = item;
        return;
    }
    const int32_t sibling = best_sibling(to_area(nodes_[item].bounds));
    const int32_t branch =
        free_branch_ != none ? std::exchange(free_branch_, nodes_[free_branch_].parent) : capacity_ + branches_used_++;
    replace(sibling, branch);
    nodes_[branch].children = {sibling, item};
    nodes_[sibling].parent = branch;
    nodes_[item].parent = branch;
    repair_from(branch);
}

void BoxTree::remove(int32_t item) {
    const int32_t branch = nodes_[item].parent;
    if (branch == none) {
        root_ = none;
        return;
    }
    const auto& children = nodes_[branch].children;
    const int32_t sibling = children[children[0] == item ? 1 : 0];
    replace(branch, sibling);
    nodes_[branch].parent = std::exchange(free_branch_, branch);
    repair_from(nodes_[sibling].parent);
}

// Descends into the child that would grow least.
int32_t BoxTree::best_sibling(const Area& bounds) const {
    const auto cost = [&](int32_t index) {
        const Area area = to_area(nodes_[index].bounds);
        const int64_t joined = girth(area.joined(bounds));
        return std::pair(joined - girth(area), joined);
    };
    int32_t index = root_;
    while (index >= capacity_) {
        const auto& children = nodes_[index].children;
        index = children[cost(children[1]) < cost(children[0]) ? 1 : 0];
    }
    return index;
}

void BoxTree::replace(int32_t old_node, int32_t new_node) {
    const int32_t parent = nodes_[old_node].parent;
    nodes_[new_node].parent = parent;
    if (parent == none) {
        root_ = new_node;
    } else {
        auto& children = nodes_[parent].children;
        children[children[0] == old_node ? 0 : 1] = new_node;
    }
}

void BoxTree::refit(int32_t branch) {
    Node& node = nodes_[branch];
    const Node& first = nodes_[node.children[0]];
    const Node& second = nodes_[node.children[1]];
    node.bounds = {min(first.bounds.low, second.bounds.low), max(first.bounds.high, second.bounds.high)};
    node.height = static_cast<int16_t>(1 + std::max(first.height, second.height));
    node.is_kept_elsewhere = first.is_kept_elsewhere && second.is_kept_elsewhere;
}

// Refits up to the root. Where one child is much the taller, its own taller child trades places with the short one.
void BoxTree::repair_from(int32_t branch) {
    const auto taller_side = [&](int32_t index) {
        const auto& children = nodes_[index].children;
        return nodes_[children[1]].height > nodes_[children[0]].height ? 1 : 0;
    };
    for (; branch != none; branch = nodes_[branch].parent) {
        const int side = taller_side(branch);
        const int32_t tall = nodes_[branch].children[side];
        int32_t& shorter = nodes_[branch].children[1 - side];
        if (nodes_[tall].height > nodes_[shorter].height + 1) {
            int32_t& grandchild = nodes_[tall].children[taller_side(tall)];
            std::swap(nodes_[grandchild].parent, nodes_[shorter].parent);
            std::swap(grandchild, shorter);
            refit(tall);
        }
        refit(branch);
    }
}

}  // namespace fixstep
