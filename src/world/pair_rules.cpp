#include "world/pair_rules.hpp"

#include <algorithm>
#include <bit>

namespace fixstep {

void PairRules::allocate(Arena& arena, int32_t max_ignored_pairs) {
    ignored_ = arena.take<Pair>(max_ignored_pairs);
    ignored_capacity_ = max_ignored_pairs;
}

void PairRules::walk(StateWalker& walker) {
    walker.value("layers with responses", ruled_layers_);
    walker.rows("responses", targets_.data(), static_cast<int32_t>(std::bit_width(ruled_layers())));
    walker.count("ignored pair count", ignored_count_, ignored_capacity_);
    walker.rows("ignored pairs", ignored_, ignored_count_);
}

void PairRules::set_response(Layers movers, Layers targets, std::optional<Response> response) {
    for (size_t layer = 0; layer < targets_.size(); ++layer) {
        const uint32_t bit = uint32_t{1} << layer;
        if ((ruled_layers_ & bit) == 0) targets_[layer] = {};
        if ((movers & bit) == 0) continue;
        for (uint32_t& mask : targets_[layer]) mask &= ~uint32_t{targets};
        if (response) targets_[layer][static_cast<size_t>(*response)] |= targets;
        ruled_layers_ = targets_[layer] == std::array<uint32_t, 4>{} ? ruled_layers_ & ~bit : ruled_layers_ | bit;
    }
}

Layers PairRules::movers_not_sliding_on(Layers targets) const {
    uint32_t movers = 0;
    for (uint32_t rest = ruled_layers_; rest != 0; rest &= rest - 1) {
        const auto [slides, stops, bounces, crosses] = targets_[static_cast<size_t>(std::countr_zero(rest))];
        if (((stops | bounces | crosses) & targets) != 0) movers |= rest & (0 - rest);
    }
    return static_cast<Layers>(movers);
}

std::optional<Response> PairRules::look_up(Layers mover, Layers target) const {
    for (const Response response : {Response::slide, Response::stop, Response::bounce, Response::cross}) {
        for (uint32_t rest = mover & ruled_layers_; rest != 0; rest &= rest - 1) {
            if ((targets_[std::countr_zero(rest)][static_cast<size_t>(response)] & target) != 0) return response;
        }
    }
    return {};
}

bool PairRules::is_ignored(int32_t first, int32_t second) const {
    return std::binary_search(ignored_, ignored_ + ignored_count_,
                              Pair{std::min(first, second), std::max(first, second)});
}

Status PairRules::set_ignored(Bodies& bodies, int32_t first, int32_t second, bool ignored) {
    if (first == second) return {Error::invalid_argument, "a pair needs two bodies, and both ids name body {}", first};
    if (is_ignored(first, second) == ignored) return {};
    const Pair pair{std::min(first, second), std::max(first, second)};
    Pair* const end = ignored_ + ignored_count_;
    Pair* const place = std::lower_bound(ignored_, end, pair);
    if (!ignored) {
        std::copy(place + 1, end, place);
        --ignored_count_;
        return {};
    }
    if (ignored_count_ == ignored_capacity_)
        return {Error::full, "there is no room for the pair: max_ignored_pairs is {}", ignored_capacity_};
    std::copy_backward(place, end, end + 1);
    *place = pair;
    ++ignored_count_;
    for (const int32_t slot : {first, second}) bodies.set_flag(slot, body_flag::may_be_ignored, true);
    return {};
}

void PairRules::forget(const Bodies& bodies, int32_t slot) {
    if (!bodies.has(slot, body_flag::may_be_ignored)) return;
    const auto names_slot = [slot](Pair pair) { return pair.low == slot || pair.high == slot; };
    ignored_count_ = static_cast<int32_t>(std::remove_if(ignored_, ignored_ + ignored_count_, names_slot) - ignored_);
}

}  // namespace fixstep
