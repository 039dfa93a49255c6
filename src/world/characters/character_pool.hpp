#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <fixstep/move/character.hpp>

#include "base/state_walker.hpp"

namespace fixstep {

struct Engine;

/// A character's definition and state, in 32-bit words.
class CharacterRow {
public:
    CharacterRow() = default;
    explicit CharacterRow(int32_t body) : slot_(body) {}

    [[nodiscard]] int32_t slot() const { return slot_; }
    [[nodiscard]] CharacterDef def() const;
    [[nodiscard]] CharacterState state() const {
        const Target ground{static_cast<TargetKind>(ground_layer_and_kind_ >> 16),
                            static_cast<Layers>(ground_layer_and_kind_), ground_index_, ground_generation_,
                            ground_user_};
        return {has(grounded),  has(on_one_way), has(on_wall), has(on_ceiling), ground,
                ground_normal_, wall_normal_,    carried_,     ticks_in_air_};
    }
    /// Whether it stood still in the last tick, and has not been told to walk otherwise.
    [[nodiscard]] bool is_held() const { return has(held); }
    [[nodiscard]] bool is_carried() const { return carried_ != Vec2{}; }
    [[nodiscard]] bool is_grounded() const { return has(grounded); }
    [[nodiscard]] std::optional<Fixed> walk_speed() const;

    void set_def(const CharacterDef& def);
    void set_state(const CharacterState& state);
    void set_held(bool value) { set(held, value); }
    void set_walk_speed(std::optional<Fixed> speed) {
        if (speed != walk_speed()) set(held, false);
        set(walks, speed.has_value());
        walk_speed_ = speed.value_or(Fixed{});
    }

private:
    enum Bit : uint8_t { top_down, walks, grounded, on_one_way, on_wall, on_ceiling, held };

    [[nodiscard]] bool has(Bit bit) const { return ((bits_ >> bit) & 1) != 0; }
    void set(Bit bit, bool value) { bits_ = (bits_ & ~(1U << bit)) | ((value ? 1U : 0U) << bit); }

    int32_t slot_ = 0;
    uint32_t bits_ = 0;
    Angle slope_limit_;
    Fixed step_height_;  // These three are negative for the default.
    Fixed snap_distance_;
    Fixed corner_nudge_;
    Fixed walk_speed_;
    uint32_t ground_layer_and_kind_ = 0;
    uint32_t ground_index_ = 0;
    uint32_t ground_generation_ = 0;
    uint32_t ground_user_ = 0;
    Vec2 ground_normal_;
    Vec2 wall_normal_;
    Vec2 carried_;
    int32_t ticks_in_air_ = 0;
};

/// The rows of the bodies that have `body_flag::character`, in order of slot.
class CharacterPool {
public:
    void allocate(Arena& arena, int32_t capacity);
    void walk(StateWalker& walker);

    [[nodiscard]] Status check_room() const;
    CharacterRow& add(int32_t slot);
    void remove(int32_t slot);

    [[nodiscard]] std::span<CharacterRow> rows() const { return {rows_, static_cast<size_t>(count_)}; }
    [[nodiscard]] CharacterRow& of(int32_t slot) const { return *place_of(slot); }

private:
    [[nodiscard]] CharacterRow* place_of(int32_t slot) const;

    CharacterRow* rows_ = nullptr;
    int32_t count_ = 0;
    int32_t capacity_ = 0;
};

/// The definition is good, and there is room if the body is not a character yet.
void set_character(Engine& engine, int32_t slot, const std::optional<CharacterDef>& def);

/// Before conflicts are settled: gives each character its step, with its platform's, and slides it along the level.
void begin_characters(Engine& engine);
/// After that, in order of slot: steps up, nudges and snaps down among the others' ends.
void finish_characters(Engine& engine);

}  // namespace fixstep
