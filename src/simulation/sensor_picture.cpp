#include <fixstep/simulation.hpp>

namespace fixstep {

SensorPicture picture_of(const World& world, SensorId sensor) {
    const SensorDef def = world.sensor(sensor);
    SensorPicture picture{def.position, def.shape};
    if (def.rides_on) {
        if (def.mirrored) picture.centre.x = -picture.centre.x;
        picture.centre += world.body(*def.rides_on)->position;
    }
    if (def.enabled) picture.state = *world.sensed_bodies(sensor) == 0 ? SensorPicture::empty : SensorPicture::occupied;
    return picture;
}

}  // namespace fixstep
