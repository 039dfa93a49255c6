#pragma once

// The pinned scenes. Together they use every feature of a world, and every platform must play them alike.
// They need only the core, and no heap.

#include <array>
#include <cstdint>

#include <fixstep/fixstep.hpp>

#include "support/digest.hpp"

namespace fixstep::pinned {

/// What a scene has in hand before a tick. Whatever the world answers goes into the tick's digest.
class Turn {
public:
    explicit Turn(World& played) : world(played), tick(played.tick()), random_(1, tick, 0) {}

    World& world;
    const uint32_t tick;

    [[nodiscard]] bool every(uint32_t period, uint32_t phase = 0) const { return tick % period == phase; }
    /// Compilers evaluate a call's arguments in different orders, so draw at most once in each call.
    Fixed between(Fixed low, Fixed high) { return random_fixed(random_, low, high); }
    Vec2 within(Vec2 low, Vec2 high) { return {between(low.x, high.x), between(low.y, high.y)}; }
    Angle any_angle() { return random_angle(random_); }

    /// For a call that the scene depends on.
    void must(Status status) {
        if (refusal_) refusal_ = status;
    }
    template <class Value>
    Value must(const Result<Value>& result) {
        must(result.status());
        return result;
    }

    void note(auto... results) { digest_.add_all(results...); }
    void note(const Target& target) {
        note(static_cast<int>(target.kind), target.index, target.generation, target.user);
    }
    void note(const Hit& hit) {
        note(hit.position, hit.point, hit.normal);
        note(hit.target);
    }

    /// Makes the tick, and returns the digest of the answers, the events and the state.
    uint64_t finish() {
        must(world.step());
        for (const Event& event : world.events()) {
            note(static_cast<int>(event.type), event.body.slot, event.body.generation, event.point, event.normal);
            note(event.other);
        }
        note(world.hash());
        return digest_.value;
    }
    /// The first failure of a call that had to succeed.
    [[nodiscard]] Status refusal() const { return refusal_; }

private:
    CounterRandom random_;
    testing::Digest digest_;
    Status refusal_;
};

struct Scene {
    const char* name;
    uint32_t ticks;
    WorldDef world;
    LevelDef level;
    /// The calls before a tick. They depend only on the world's state, so play can go on from a snapshot.
    void (*play)(Turn& turn);
};

/// The body that a new world made at this place in order.
constexpr BodyId first_in_slot(uint32_t slot) { return {slot, 1}; }

/// A picture of a map, row by row, as cells: each letter's place in `letters` is its kind.
template <size_t Size>
constexpr std::array<uint16_t, Size - 1> cells_of(const char (&picture)[Size], const char* letters) {
    std::array<uint16_t, Size - 1> cells{};
    for (size_t index = 0; index < cells.size(); ++index) {
        while (letters[cells[index]] != picture[index]) ++cells[index];
    }
    return cells;
}

extern const Scene contacts, far_corners, characters, behaviours, orders, crowd, rubble;

inline constexpr std::array scenes{&contacts, &far_corners, &characters, &behaviours, &orders, &crowd, &rubble};

}  // namespace fixstep::pinned
