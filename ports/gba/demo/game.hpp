#pragma once

// The demo's rules. They touch no hardware, so a desktop can play the same keys and compare.

#include <array>
#include <cstdint>
#include <span>

#include <fixstep/navigate/path_grid.hpp>
#include <fixstep/world.hpp>

namespace fixstep::gba {

/// Bits of the key register.
namespace key {
inline constexpr uint32_t a = 1 << 0;
inline constexpr uint32_t b = 1 << 1;
inline constexpr uint32_t select = 1 << 2;
inline constexpr uint32_t right = 1 << 4;
inline constexpr uint32_t left = 1 << 5;
inline constexpr uint32_t up = 1 << 6;
inline constexpr uint32_t down = 1 << 7;
}  // namespace key

class Game {
public:
    struct Guard {
        BodyId body;
        int32_t daze = 0;  ///< Ticks until it recovers from a hit.
        bool sees_player = false;
    };

    /// What the game keeps beside the world. It is rewound with it.
    struct State {
        BodyId player;
        std::array<Guard, 3> guards;
        bool is_between_ticks = false;  ///< The world ticks on every other frame.
        std::array<Vec2, 4> before;     ///< Where each body was before the last tick, by slot.
        Vec2 shot;
        Vec2 shot_step;  ///< Zero if no shot is flying.
        Vec2 spark;
        int32_t spark_life = 0;
        uint32_t hits = 0;
    };

    Game();

    /// One frame: the pad walks, A shoots, and B goes back in time.
    void play(uint32_t keys);

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const State& state() const { return state_; }
    /// A body where this frame draws it.
    [[nodiscard]] Body shown(BodyId id) const;
    /// How much of the past it can go back to, from 0 to 1.
    [[nodiscard]] Fixed past() const;
    /// The bytes that the world, its level and the path grid take.
    [[nodiscard]] size_t engine_memory() const { return engine_memory_; }

private:
    [[nodiscard]] Vec2 position_of(BodyId body) const { return world_.body(body)->position; }
    void load_level();
    void walk(uint32_t keys);
    void look(Guard& guard);
    void chase(const Guard& guard);
    void face(Guard& guard);
    void shoot(bool is_firing);
    void remember();
    void rewind();

    World world_;
    PathGrid paths_;
    State state_;
    size_t engine_memory_;
    uint32_t moments_ = 0;  // How many are remembered.
    uint32_t next_moment_ = 0;
};

}  // namespace fixstep::gba
