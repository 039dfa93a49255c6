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

/// The relative velocities that collide within a horizon form a cone round the other body, cut off at the near end by a
/// disc. A velocity leaves by the nearest part of that outline, which for bodies that meet head-on is the right-hand
/// side.
struct Cone {
    Pair offset;  ///< To the other body.
    Int distance_squared;
    Int radius;
    Pair closing;  ///< The velocity relative to it.

    /// The least change to that which leaves the cone. The depth is negative if there is that much to spare.
    Pair normal;
    Int depth;

    /// The first half of the work.
    HWY_INLINE void measure() {
        const Int clear = distance_squared - radius * radius;
        is_inside_ = clear < splat(1);
        from_disc_ = choose(is_inside_, Pair{zeros(), zeros()}, closing) - offset;
        disc_distance_ = root(dot(from_disc_, from_disc_));
        const Int side = cross(offset, closing) +
                         shift_right<8>(max(dot(closing, offset), zeros())) * splat(temperament::right_hand_bias);
        side_length_ = with_sign(root(max(clear, zeros())), side);
    }

    HWY_INLINE void find_way_out() {
        const Mask by_disc = either(is_inside_, negate(dot(from_disc_, offset)) > radius * disc_distance_);
        const Int shift = max(bit_width(distance_squared) - splat(18), zeros());
        const Pair outward =
            choose(by_disc, from_disc_, shortened(right_of(offset) * side_length_ - offset * radius, shift));
        const Int length = max(select(by_disc, disc_distance_, shift_right_short(distance_squared, shift)), splat(1));
        normal = {signed_quotient(shift_left<unit_bits>(outward.x), length),
                  signed_quotient(shift_left<unit_bits>(outward.y), length)};

        const Int in_disc = radius - disc_distance_;
        const Int parting = shift_right<unit_bits>(dot(normal, closing));
        const Int wanted = keep(is_inside_, min(part(in_disc, temperament::parting_speed), splat(4096)));
        depth = select(but_not(by_disc, is_inside_), in_disc, wanted - parting);
    }

private:
    Mask is_inside_;
    Pair from_disc_;
    Int disc_distance_;
    Int side_length_;
};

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
