#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>

#include <fixstep/collide/level.hpp>
#include <fixstep/move/response.hpp>

namespace fixstep {

/// One of the game's own things that may be in the way. In a hit it is a `TargetKind::body` with its index.
struct Obstacle {
    Vec2 position{};  ///< Its centre as the move begins.
    Shape shape{};
    /// How far it goes meanwhile. Nothing stops it: it pushes what is in its way, and carries a character.
    Vec2 motion{};
    Layers layer = 1;
    bool one_way = false;
    uint32_t user = 0;
};

/// What a standalone move can meet. Every obstacle is looked at, so give only those nearby if there are many.
struct Surroundings {
    const Level* level = nullptr;
    std::span<const Obstacle> obstacles{};
    /// The index of an obstacle to pass over, such as the mover's own.
    std::optional<size_t> except{};
    /// For one-way surfaces and characters. The nearest axis is used, and zero ignores one-way surfaces.
    Vec2 up{Fixed{}, Fixed::from_int(-1)};
};

/// Refers to a function `Response(const Target&)` for the length of one call. It may be asked about a target more than
/// once, in any order, and about one that is never reached.
class ResponseRule {
public:
    ResponseRule() = default;

    template <class Function>
        requires std::is_invocable_r_v<Response, const Function&, const Target&> && std::is_class_v<Function>
    ResponseRule(const Function& function)  // NOLINT(*-explicit-*): takes a lambda in place
        : function_(&function), call_([](const void* stored, const Target& target) -> Response {
              return (*static_cast<const Function*>(stored))(target);
          }) {}

    explicit operator bool() const { return call_ != nullptr; }
    [[nodiscard]] Response respond_to(const Target& target) const { return call_(function_, target); }

private:
    const void* function_ = nullptr;
    Response (*call_)(const void*, const Target&) = nullptr;
};

/// How a move ended.
struct Moved {
    Vec2 position{};
    Vec2 velocity{};
    size_t hit_count = 0;         ///< All that it hit or crossed, whether or not the buffer held them.
    bool is_buffer_full = false;  ///< The buffer was too short, and holds the earliest hits. The move is whole.
    Target crushed_by{};          ///< An obstacle that it could not get out of the way of, and now overlaps.
};

}  // namespace fixstep
