// Puts what the move pass found into the bodies.

#include "base/parallel.hpp"
#include "world/motion/pairs.hpp"
#include "world/motion/stages.hpp"

namespace fixstep {
namespace {

bool is_wedged(const Engine& engine, int32_t slot, const MoveRecord& record) {
    // `finish_characters` has told already.
    if (engine.bodies.has(slot, body_flag::character)) return engine.bodies.has(slot, body_flag::wedged);
    return record.announcement.velocity == Vec2{} && is_held_fast(engine, slot);
}

// In a heap that presses on itself, each body would count on its neighbours' steps and take that back as they do, many
// times over. A pack that slides as one needs a try or two, and so never counts as jammed.
bool is_jammed(const Engine& engine, int32_t slot, const Announcement& told) {
    constexpr int hemming_neighbours = 5;
    if (told.is_short_step() && told.notes.is_hemmed_in) return true;
    if (!told.is_short_step() || told.notes.neighbour_count < hemming_neighbours || engine.steering.steered.has(slot))
        return false;
    const bool is_still_so = told.notes.was_jammed && ((static_cast<uint32_t>(slot) + engine.clock.tick) & 63) != 0;
    const Offset made = engine.motion.end.offset(slot) - engine.bodies.position.offset(slot);
    return (is_still_so || told.tries > 2) && 2 * span_of(made) < span_of(to_offset(told.notes.wanted_step));
}

// Ground is anything no steeper than 50°, whose tangent is 1.2.
bool holds_up(const MoveRecord& record, Offset up) {
    return std::ranges::any_of(record.touched(), [&](const Touched& thing) {
        const Offset normal = to_offset(thing.normal);
        return dot(normal, up) * 6 >= std::max(cross(normal, up), cross(up, normal)) * 5;
    });
}

void keep_velocities(Engine& engine, int32_t begin, int32_t end) {
    Bodies& bodies = engine.bodies;
    const Motion& motion = engine.motion;
    for_each_between(motion.slid, begin, end, [&](int32_t slot) { motion.record(slot).prefetch(); });
    constexpr int32_t lapsing = body_flag::grounded | body_flag::jammed;
    if ((motion.summary.any_flags & (lapsing | body_flag::wedged | body_flag::dropping)) != 0) {
        // A wedged body keeps its footing, and none of the velocity that it was given.
        for (int32_t slot = begin; slot < end; ++slot) {
            const int32_t is_free = (bodies.flags[slot] & body_flag::wedged) == 0 ? -1 : 0;
            bodies.flags[slot] &= ~((is_free & lapsing) | body_flag::dropping);
            bodies.velocity.x[slot] &= is_free;
            bodies.velocity.y[slot] &= is_free;
        }
    }
    const bool has_gravity = engine.clock.gravity != Vec2{};
    for (int32_t* VectorColumns::* const axis : {&VectorColumns::x, &VectorColumns::y}) {
        const int64_t up = axis == &VectorColumns::x ? motion.up.x : motion.up.y;
        for_each_between(motion.clamped[axis == &VectorColumns::x ? 0 : 1], begin, end, [&](int32_t slot) {
            (bodies.velocity.*axis)[slot] = 0;
            if (has_gravity && up * (motion.step.*axis)[slot] < 0) bodies.set_flag(slot, body_flag::grounded, true);
        });
    }
    for_each_between(motion.slid, begin, end, [&](int32_t slot) {
        const MoveRecord& record = motion.record(slot);
        bodies.velocity.set(slot, max(record.announcement.velocity, {-Fixed::max(), -Fixed::max()}));
        bodies.set_flag(slot, body_flag::wedged, is_wedged(engine, slot, record));
        bodies.set_flag(slot, body_flag::jammed, is_jammed(engine, slot, record.announcement));
        bodies.set_flag(slot, body_flag::grounded, has_gravity && holds_up(record, motion.up));
    });
    for_each_between(motion.stirred, begin, end,
                     [&](int32_t slot) { bodies.set_flag(slot, body_flag::wedged, false); });
}

}  // namespace

void finish_moves(Engine& engine) {
    Bodies& bodies = engine.bodies;
    const Motion& motion = engine.motion;
    parallel_for(motion.record_count < slots_a_task ? nullptr : engine.def.executor, bodies.end, slots_a_task,
                 [&](int32_t begin, int32_t end) {
                     for (; begin < end; begin += slots_a_task)
                         keep_velocities(engine, begin, std::min(begin + slots_a_task, end));
                 });
    for (const CharacterRow& row : engine.characters.rows())
        bodies.set_flag(row.slot(), body_flag::grounded, row.is_grounded());
    engine.clock.is_disturbed = 0;
    // A world at rest keeps its grid, unless that was refitted to the tracks.
    if (!motion.summary.has_moves && engine.characters.rows().empty() && !motion.is_indexed) return;
    parallel_for(engine.def.executor, bodies.end, 2 * slots_a_task, [&](int32_t begin, int32_t end) {
        std::copy(motion.end.x + begin, motion.end.x + end, bodies.position.x + begin);
        std::copy(motion.end.y + begin, motion.end.y + end, bodies.position.y + begin);
    });
    engine.bodies_moved();
}

}  // namespace fixstep
