#pragma once

#include <fixstep/base/machine.hpp>

namespace fixstep {

struct Engine;
struct ApproachCode;
struct BehaviourCode;

/// The code of the features that many games never use. A tick reaches it through these pointers alone, and the call
/// that first uses a feature sets them, so the linker drops the rest. They are no state: each stage does nothing in a
/// world that has none of its things.
struct Extras {
    using Stage = void (*)(Engine& engine);

    const ApproachCode* approaches = nullptr;
    const BehaviourCode* behaviours = nullptr;
    Stage avoid = nullptr;
    Stage settle_conflicts = nullptr;
    Stage begin_characters = nullptr;
    Stage finish_characters = nullptr;
    Stage report_contacts = nullptr;
    Stage report_sensors = nullptr;

    void use_approaches();
    void use_behaviours();
    void use_characters();
    void use_contact_reports();
    /// Between bodies.
    void use_meetings();
    void use_sensors();
    /// For state that another world made.
    void use_all();
};

FIXSTEP_FOLDED inline void run_if_used(Extras::Stage stage, Engine& engine) {
    if (stage != nullptr) stage(engine);
}

}  // namespace fixstep
