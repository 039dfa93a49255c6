#include "world/extras.hpp"

#include "world/motion/stages.hpp"
#include "world/navigation/agent.hpp"
#include "world/steering/stages.hpp"

namespace fixstep {

void Extras::use_approaches() { approaches = &approach_code; }
void Extras::use_behaviours() { behaviours = &behaviour_code; }
void Extras::use_contact_reports() { report_contacts = fixstep::report_contacts; }
void Extras::use_sensors() { report_sensors = fixstep::report_sensors; }

void Extras::use_characters() {
    begin_characters = fixstep::begin_characters;
    finish_characters = fixstep::finish_characters;
}

void Extras::use_meetings() {
    avoid = fixstep::avoid;
    settle_conflicts = fixstep::settle_conflicts;
}

void Extras::use_all() {
    use_approaches();
    use_behaviours();
    use_characters();
    use_contact_reports();
    use_meetings();
    use_sensors();
}

void World::use_characters() { engine().extras.use_characters(); }
void World::use_contact_reports() { engine().extras.use_contact_reports(); }
void World::use_meetings() { engine().extras.use_meetings(); }

}  // namespace fixstep
