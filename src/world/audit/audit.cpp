#include "world/audit/audit.hpp"

namespace fixstep {

bool are_within(std::initializer_list<SlotSet> parts, const SlotSet& whole, int32_t end) {
    uint32_t strays = 0;
    for (const SlotSet& part : parts) {
        for (int32_t word = 0; word < SlotSet::words_for(end); ++word) strays |= part.words[word] & ~whole.words[word];
    }
    return strays == 0;
}

Status audit_state(Engine& engine) {
    const LevelData& level = engine.level.data();
    Status status = level.edits.audit(level.tiles, level.walls);
    if (status) status = audit_bodies(engine.bodies);
    if (status) status = engine.rules.audit(engine.bodies);
    if (status) status = audit_characters(engine);
    if (status) status = audit_sensors(engine);
    if (status) status = audit_steering(engine);
    return status ? audit_navigation(engine) : status;
}

}  // namespace fixstep
