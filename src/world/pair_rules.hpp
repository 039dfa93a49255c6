#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "world/bodies.hpp"

namespace fixstep {

/// Exceptions to what bodies do when they meet: responses by layer, and pairs that ignore each other.
class PairRules {
public:
    void allocate(Arena& arena, int32_t max_ignored_pairs);
    void walk(StateWalker& walker);
    [[nodiscard]] Status audit(const Bodies& bodies) const;

    void set_response(Layers movers, Layers targets, std::optional<Response> response);
    Status set_ignored(Bodies& bodies, int32_t first, int32_t second, bool ignored);
    /// The body is about to be destroyed.
    void forget(const Bodies& bodies, int32_t slot);

    [[nodiscard]] Layers ruled_layers() const { return static_cast<Layers>(ruled_layers_); }
    [[nodiscard]] bool has_responses_for(Layers mover) const { return (ruled_layers_ & mover) != 0; }

    /// The layers that have a rule to do other than slide on any of `targets`.
    [[nodiscard]] Layers movers_not_sliding_on(Layers targets) const;

    /// What a body does on meeting something on the layers `target`. Where rules disagree, the earliest response wins.
    [[nodiscard]] Response response(const Bodies& bodies, int32_t slot, Layers target) const {
        const auto own = static_cast<Response>(bodies.flags[slot] & body_flag::response);
        return has_responses_for(bodies.layer(slot)) ? look_up(bodies.layer(slot), target).value_or(own) : own;
    }

    /// Whether two bodies take any notice of each other.
    [[nodiscard]] bool interact(const Bodies& bodies, int32_t first, int32_t second) const {
        if (!accept_each_other(bodies.filter[first], bodies.filter[second])) return false;
        return (bodies.flags[first] & bodies.flags[second] & body_flag::may_be_ignored) == 0 ||
               !is_ignored(first, second);
    }

    /// If either would cross the other, both do.
    [[nodiscard]] bool cross(const Bodies& bodies, int32_t first, int32_t second) const {
        return response(bodies, first, bodies.layer(second)) == Response::cross ||
               response(bodies, second, bodies.layer(first)) == Response::cross;
    }

    /// Whether two bodies get in each other's way.
    [[nodiscard]] bool block(const Bodies& bodies, int32_t first, int32_t second) const {
        return interact(bodies, first, second) && !cross(bodies, first, second);
    }

private:
    struct Pair {
        int32_t low;
        int32_t high;

        friend constexpr auto operator<=>(Pair, Pair) = default;
    };

    [[nodiscard]] std::optional<Response> look_up(Layers mover, Layers target) const;
    [[nodiscard]] bool is_ignored(int32_t first, int32_t second) const;

    uint32_t ruled_layers_ = 0;
    /// For each mover's layer and each response, the layers that get that response.
    std::array<std::array<uint32_t, 4>, 16> targets_{};
    Pair* ignored_ = nullptr;  ///< In order.
    int32_t ignored_count_ = 0;
    int32_t ignored_capacity_ = 0;
};

}  // namespace fixstep
