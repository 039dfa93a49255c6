#include <fixstep/rollback/interpolator.hpp>

#include "world/body_reading.hpp"
#include "world/engine.hpp"

namespace fixstep {
namespace {

Pose pose_of(const Bodies& bodies, int32_t slot) {
    return {bodies.id(slot), bodies.position[slot], Angle::from_raw(static_cast<uint32_t>(bodies.heading[slot]))};
}

Pose blended(std::span<const Pose> before, const Pose& now, Fixed blend) {
    if (now.id.slot >= before.size() || before[now.id.slot].id != now.id) return now;
    const Pose& old = before[now.id.slot];
    blend = clamp(blend, Fixed{}, Fixed::from_int(1));
    return {now.id, lerp(old.position, now.position, blend), lerp(old.heading, now.heading, blend)};
}

}  // namespace

void Interpolator::remember(const World& world) {
    const Bodies& bodies = world.engine().bodies;
    before_.resize(static_cast<size_t>(bodies.end));
    for (int32_t slot = 0; slot < bodies.end; ++slot)
        before_[static_cast<size_t>(slot)] = bodies.alive.has(slot) ? pose_of(bodies, slot) : Pose{};
}

void Interpolator::snap(BodyId body) {
    if (body.slot < before_.size() && before_[body.slot].id == body) before_[body.slot] = {};
}

Result<Pose> Interpolator::pose(const World& world, BodyId body, Fixed blend) const {
    const Bodies& bodies = world.engine().bodies;
    const Result<int32_t> slot = bodies.find(body);
    return slot.ok() ? Result<Pose>(blended(before_, pose_of(bodies, slot), blend)) : slot.status();
}

size_t Interpolator::read_poses(const World& world, Fixed blend, std::span<Pose> poses) const {
    const Bodies& bodies = world.engine().bodies;
    return fill_by_slot(bodies, poses, [&](int32_t slot) { return blended(before_, pose_of(bodies, slot), blend); });
}

}  // namespace fixstep
