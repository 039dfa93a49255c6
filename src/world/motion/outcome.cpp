#include "world/motion/outcome.hpp"

namespace fixstep {

Outcome MoveRecord::read(Vec2 end) const {
    const Announcement& told = announcement;
    Outcome outcome{end, told.velocity, told.touch_count, told.tries, told.force, told.push_depth};
    read_touches(end, outcome.touches);
    return outcome;
}

size_t MoveRecord::read_touches(Vec2 end, std::span<Touch, touches_a_tick> touches) const {
    const Announcement& told = announcement;
    for (size_t index = 0; index < told.touch_count; ++index) {
        touches[index] = {told.is_short_step() ? Corner{end, 0} : told.corners[index], things[index].feature,
                          things[index].normal};
    }
    return told.touch_count;
}

void MoveRecord::write(const Outcome& outcome, uint16_t round, Announcement& told) {
    told.velocity = outcome.velocity;
    told.force = outcome.force;
    told.push_depth = outcome.push_depth;
    told.round = round;
    told.tries = outcome.tries;
    uint8_t first_bend = 0;
    for (size_t index = 0; index < outcome.touch_count; ++index) {
        const Touch& touch = outcome.touches[index];
        told.corners[index] = touch.corner;
        things[index] = {touch.feature, touch.normal};
        first_bend += touch.corner.time == 0 ? 1 : 0;
    }
    told.touch_count = outcome.touch_count;
    told.first_bend = first_bend;
}

}  // namespace fixstep
