// Areas that stop nothing, and raise events as bodies enter and leave them.

#ifndef FIXSTEP_C_SENSORS_H
#define FIXSTEP_C_SENSORS_H

#include <fixstep/c/world.h>

FXS_BEGIN

typedef struct fxs_sensor_def {
    uint32_t struct_size;
    fxs_vec2 position;  ///< The centre; or if it rides, the offset from its body's, up to 750 along each axis.
    fxs_shape shape;
    fxs_body_id rides_on;  ///< May name nothing. It does not detect that body.
    fxs_layers detects;
    fxs_bool enabled;
    fxs_bool mirrored;  ///< Negates the x of a rider's offset.
    uint32_t user;      ///< Comes back in events.
} fxs_sensor_def;
fxs_sensor_def fxs_default_sensor_def(void);

fxs_status fxs_add_sensor(fxs_world* world, const fxs_sensor_def* def, fxs_sensor_id* sensor);
/// It raises no exit events. A sensor also goes when the body that it rides on does.
fxs_status fxs_remove_sensor(fxs_world* world, fxs_sensor_id sensor);

/// All of them, by slot.
fxs_status fxs_list_sensors(const fxs_world* world, fxs_sensor_id* sensors, size_t capacity, size_t* count);
fxs_status fxs_get_sensor(const fxs_world* world, fxs_sensor_id sensor, fxs_sensor_def* def);
/// Changes it at once, without a sweep. The next tick raises the events that follow from that.
fxs_status fxs_set_sensor(fxs_world* world, fxs_sensor_id sensor, const fxs_sensor_def* def);
fxs_status fxs_set_sensor_enabled(fxs_world* world, fxs_sensor_id sensor, fxs_bool enabled);
fxs_status fxs_set_sensor_mirrored(fxs_world* world, fxs_sensor_id sensor, fxs_bool mirrored);

/// The bodies that have entered it and not yet left, by slot.
fxs_status fxs_sensed_bodies(const fxs_world* world, fxs_sensor_id sensor, fxs_body_id* found, size_t capacity,
                             size_t* count);

FXS_END

#endif
