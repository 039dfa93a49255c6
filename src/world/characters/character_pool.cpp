#include "world/characters/character_pool.hpp"

#include <algorithm>

namespace fixstep {

CharacterDef CharacterRow::def() const {
    const auto given = [](Fixed distance) { return distance < Fixed{} ? std::nullopt : std::optional(distance); };
    return {slope_limit_, given(step_height_), given(snap_distance_), given(corner_nudge_), has(top_down)};
}

void CharacterRow::set_def(const CharacterDef& def) {
    constexpr Fixed usual = Fixed::from_int(-1);
    slope_limit_ = def.slope_limit;
    step_height_ = def.step_height.value_or(usual);
    snap_distance_ = def.snap_distance.value_or(usual);
    corner_nudge_ = def.corner_nudge.value_or(usual);
    set(top_down, def.top_down);
}

void CharacterRow::set_state(const CharacterState& state) {
    set(grounded, state.grounded);
    set(on_one_way, state.on_one_way);
    set(on_wall, state.on_wall);
    set(on_ceiling, state.on_ceiling);
    ground_layer_and_kind_ = state.ground.layer | (static_cast<uint32_t>(state.ground.kind) << 16);
    ground_index_ = state.ground.index;
    ground_generation_ = state.ground.generation;
    ground_user_ = state.ground.user;
    ground_normal_ = state.ground_normal;
    wall_normal_ = state.wall_normal;
    carried_ = state.carried;
    ticks_in_air_ = state.ticks_in_air;
}

std::optional<Fixed> CharacterRow::walk_speed() const { return has(walks) ? std::optional(walk_speed_) : std::nullopt; }

void CharacterPool::allocate(Arena& arena, int32_t capacity) {
    rows_ = arena.take<CharacterRow>(capacity);
    capacity_ = capacity;
}

void CharacterPool::walk(StateWalker& walker) {
    walker.count("character count", count_, capacity_);
    walker.rows("characters", rows_, count_);
}

Status CharacterPool::check_room() const {
    if (count_ < capacity_) return {};
    return {Error::full, "there is one character too many: max_characters is {}", capacity_};
}

CharacterRow* CharacterPool::place_of(int32_t slot) const {
    if (count_ == 0) return rows_;
    // No two rows have one slot, so where most bodies are characters this leaves few to search.
    const int32_t first = std::clamp<int32_t>(count_ - 1 - (rows_[count_ - 1].slot() - slot), 0, count_ - 1);
    const int32_t last = std::clamp<int32_t>(slot - rows_[0].slot(), 0, count_);
    return std::ranges::lower_bound(rows_ + first, rows_ + last, slot, {},
                                    [](const CharacterRow& row) { return row.slot(); });
}

CharacterRow& CharacterPool::add(int32_t slot) {
    CharacterRow* const place = place_of(slot);
    std::copy_backward(place, rows_ + count_, rows_ + count_ + 1);
    ++count_;
    return *place = CharacterRow(slot);
}

void CharacterPool::remove(int32_t slot) {
    CharacterRow* const place = place_of(slot);
    std::copy(place + 1, rows_ + count_, place);
    --count_;
}

}  // namespace fixstep
