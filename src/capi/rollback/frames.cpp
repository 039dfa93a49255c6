// The clock and interpolation.

#include "capi/rollback/mirrors.hpp"

namespace fixstep::capi {

template <>
struct Handle<fxs_interpolator> : DirectHandle<fxs_interpolator, Interpolator> {};

extern "C" {

fxs_clock fxs_make_clock(int32_t tick_rate, int32_t max_ticks) { return to_c(FixedClock(tick_rate, max_ticks)); }
fxs_status fxs_clock_advance(fxs_clock* clock, int64_t nanoseconds, int32_t* ticks) {
    return FXS_ASK(ticks, &FixedClock::advance, clock, nanoseconds);
}
fxs_status fxs_clock_slow_down(fxs_clock* clock, int32_t ticks) { return FXS_DO(&FixedClock::slow_down, clock, ticks); }
fxs_status fxs_clock_blend(const fxs_clock* clock, fxs_fixed* blend) {
    return FXS_ASK(blend, &FixedClock::blend, clock);
}
fxs_status fxs_clock_dropped_ticks(const fxs_clock* clock, int64_t* ticks) {
    return FXS_ASK(ticks, &FixedClock::dropped_ticks, clock);
}

fxs_status fxs_create_interpolator(fxs_interpolator** interpolator) {
    return Handle<fxs_interpolator>::create("interpolator", interpolator,
                                            [](fxs_interpolator* /*made*/) { return success; });
}
void fxs_destroy_interpolator(fxs_interpolator* interpolator) { Handle<fxs_interpolator>::destroy(interpolator); }

fxs_status fxs_interpolator_remember(fxs_interpolator* interpolator, const fxs_world* world) {
    return FXS_DO(&Interpolator::remember, interpolator, world);
}
fxs_status fxs_interpolator_snap(fxs_interpolator* interpolator, fxs_body_id body) {
    return FXS_DO(&Interpolator::snap, interpolator, body);
}
fxs_status fxs_get_pose(const fxs_interpolator* interpolator, const fxs_world* world, fxs_body_id body, fxs_fixed blend,
                        fxs_pose* pose) {
    return FXS_ASK(pose, &Interpolator::pose, interpolator, world, body, blend);
}
fxs_status fxs_read_poses(const fxs_interpolator* interpolator, const fxs_world* world, fxs_fixed blend,
                          fxs_pose* poses, size_t capacity, size_t* count) {
    return FXS_ASK(count, &Interpolator::read_poses, interpolator, world, blend, array(poses, capacity));
}

}  // extern "C"

}  // namespace fixstep::capi
