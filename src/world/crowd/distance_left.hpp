// How far travelling agents still have to go.

// Highway's guard: the file is read once for each instruction set.
#if defined(FIXSTEP_WORLD_CROWD_DISTANCE_LEFT_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef FIXSTEP_WORLD_CROWD_DISTANCE_LEFT_HPP
#undef FIXSTEP_WORLD_CROWD_DISTANCE_LEFT_HPP
#else
#define FIXSTEP_WORLD_CROWD_DISTANCE_LEFT_HPP
#endif

#include "crowd/frame.hpp"
#include "world/engine.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE::crowd {

/// Along the route, roughly, in units of 4 raw.
HWY_INLINE Int distance_left(const Engine& engine, int32_t first) {
    const auto along = [&](int32_t* VectorColumns::* axis) HWY_ATTR {
        return shift_right<2>(load(engine.navigation.target.*axis + first)) -
               shift_right<2>(load(engine.bodies.position.*axis + first));
    };
    return rough_length(along(&VectorColumns::x), along(&VectorColumns::y)) +
           shift_right<2>(load(engine.navigation.beyond + first));
}

HWY_INLINE Mask members(const SlotSet& set, int32_t first) { return mask_from_bits(set.bits(first, lane_count)); }

}  // namespace fixstep::HWY_NAMESPACE::crowd
HWY_AFTER_NAMESPACE();

#endif
