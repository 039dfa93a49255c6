// The velocities that keep clear of one neighbour or wall, and the nearest that keeps clear of all.

// Highway's guard: the file is read once for each instruction set.
#if defined(FIXSTEP_CROWD_HALF_PLANES_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef FIXSTEP_CROWD_HALF_PLANES_HPP
#undef FIXSTEP_CROWD_HALF_PLANES_HPP
#else
#define FIXSTEP_CROWD_HALF_PLANES_HPP
#endif

#include "crowd/frame.hpp"
#include "crowd/temperament.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE::crowd {

/// Normals have 12 fraction bits.
inline constexpr int unit_bits = 12;

/// The least change to the velocity of one body relative to another that keeps them apart for a horizon.
struct Escape {
    Pair normal;
    Int depth;  ///< Negative if there is that much to spare.
};

/// The velocities that collide form a cone round the other body, cut off at the near end by a disc. A velocity leaves
/// by the nearest part of that outline, which for bodies that meet head-on is the right-hand side.
HWY_INLINE Escape escape_from(Pair offset, Int distance_squared, Int radius, Pair closing) {
    const Int clear = distance_squared - radius * radius;
    const Mask is_inside = clear < splat(1);
    const Pair from_disc = choose(is_inside, Pair{negate(offset.x), negate(offset.y)}, closing - offset);
    const Int disc_distance = root(dot(from_disc, from_disc));
    const Mask by_disc = either(is_inside, negate(dot(from_disc, offset)) > radius * disc_distance);

    const Int side = cross(offset, closing) +
                     shift_right<8>(max(dot(closing, offset), zeros())) * splat(temperament::right_hand_bias);
    const Pair from_side = right_of(offset) * with_sign(root(max(clear, zeros())), side) - offset * radius;
    const Int shift = max(bit_width(distance_squared) - splat(18), zeros());
    const Pair outward = choose(by_disc, from_disc, from_side >> shift);
    const Int length = max(select(by_disc, disc_distance, distance_squared >> shift), splat(1));
    const Pair normal{signed_quotient(shift_left<unit_bits>(outward.x), length),
                      signed_quotient(shift_left<unit_bits>(outward.y), length)};

    const Int parting = shift_right<unit_bits>(dot(normal, closing));
    const Int depth = radius - disc_distance;
    return {normal, select(but_not(by_disc, is_inside), depth,
                           keep(is_inside, part(depth, temperament::parting_speed)) - parting)};
}

/// Allows the velocities whose part along `normal` is at least `least`. With a zero normal it allows all.
struct HalfPlane {
    Pair normal;
    Int least;
    Int force;  ///< How far it has moved the velocity so far.

    /// One step of Hildreth's method. Repeated over all the planes, it finds the nearest velocity that they allow; and
    /// since each force is bounded, a fair compromise where they allow none. `velocity` has 12 fraction bits.
    HWY_INLINE void relax(Pair& velocity, Int most_force) {
        const Int along = shift_right<unit_bits>(dot(normal, reduced<unit_bits>(velocity)));
        const Int wanted = clamp(force + least - along, zeros(), most_force);
        velocity = velocity + normal * (wanted - force);
        force = wanted;
    }
};

}  // namespace fixstep::HWY_NAMESPACE::crowd
HWY_AFTER_NAMESPACE();

#endif
