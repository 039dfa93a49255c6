// What a vector of agents with consecutive ranks sees of other bodies, in each agent's own frame.

// Highway's guard: the file is read once for each instruction set.
#if defined(FIXSTEP_CROWD_VIEWPOINT_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef FIXSTEP_CROWD_VIEWPOINT_HPP
#undef FIXSTEP_CROWD_VIEWPOINT_HPP
#else
#define FIXSTEP_CROWD_VIEWPOINT_HPP
#endif

#include "crowd/avoidance.hpp"
#include "crowd/frame.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE::crowd {

/// In a packed velocity.
inline constexpr int32_t stirs = spare_bit;

/// What an agent sees of a body.
struct Sighting {
    Pair position;  ///< In units of 2 raw.
    Int stance;
    Int velocity;  ///< Packed.

    static HWY_INLINE Sighting of(const BodyGrid& grid, const CrowdScratch& scratch, Int rank) {
        const Quartet row = gather_rows(scratch.rows, grid.slot, rank);
        return {{row[0], row[1]}, row[2], row[3]};
    }
    HWY_INLINE void show(const CrowdScratch& scratch, int32_t first) const {
        store_rows(scratch.rows + 4 * static_cast<size_t>(first), {position.x, position.y, stance, velocity});
    }
};

class Viewpoint {
public:
    HWY_INLINE Viewpoint(const Crowd& crowd, const BodyGrid& grid, const CrowdScratch& scratch, int32_t first,
                         const Sighting& own, Mask active)
        : crowd_(crowd),
          grid_(grid),
          first_(first),
          slot_(load(grid.slot + first)),
          size_(load(grid.size + first)),
          frame_(keep(active, gather(scratch.reach, slot_))),
          position_(own.position) {}

    static constexpr int32_t largest_radius = 6000;

    struct Disc {
        Pair offset;
        Int radius;
    };

    /// A neighbour as a disc that the agent's centre must keep out of. For a box it is the nearest of a capsule round
    /// the box or, from close by, a small one inside its nearest part. For a giant, it is a smaller one with the same
    /// near side.
    [[nodiscard]] HWY_INLINE Disc disc_of(Mask found, Int rank, Pair their_position) const {
        Pair offset = their_position - position_;
        Int radius = grid_.survey.mean_size == grid_.survey.largest_size
                         ? size_
                         : shift_right<1>(size_ + gather(grid_.size, rank));
        if (grid_.survey.has_boxes) {
            const Disc rounded = round_off_box(rank, offset);
            offset = rounded.offset;
            radius = rounded.radius;
        }
        offset = {keep(found, offset.x), keep(found, offset.y)};
        Disc disc{shortened(offset, frame_.length_shift), shift_right_short(keep(found, radius), frame_.length_shift)};
        if (const Mask is_giant = disc.radius > splat(largest_radius); any(is_giant))
            disc = shrunk(disc, is_giant, offset, radius);
        if (const Mask coincide = both(found, (disc.offset.x | disc.offset.y) == zeros()); any(coincide))
            disc.offset = choose(coincide, parting_line(rank), disc.offset);
        return disc;
    }

private:
    friend class AgentBlock;

    [[nodiscard]] FIXSTEP_RARE_PART Disc round_off_box(Int rank, Pair offset) const {
        const Int other = gather(grid_.slot, rank);
        const auto both_of = [&](const int32_t* column)
                                 HWY_ATTR { return shift_right<1>(gather(column, slot_) + gather(column, other)); };
        const Pair half{both_of(crowd_.bodies.half_size.x), both_of(crowd_.bodies.half_size.y)};
        const auto past_core = [&](Int rounding) HWY_ATTR {
            const auto past = [&](Int centre, Int extent)
                                  HWY_ATTR { return with_sign(max(abs(centre) - extent + rounding, zeros()), centre); };
            return Pair{past(offset.x, half.x), past(offset.y, half.y)};
        };
        const Int corner = both_of(crowd_.bodies.radius);
        const Int thickness = min(half.x, half.y);
        const Pair to_capsule = past_core(thickness);
        const Int capsule_radius = corner + thickness + shift_right<1>(thickness) - shift_right<4>(thickness);
        const Mask is_outside = rough_length(shift_right<1>(to_capsule.x), shift_right<1>(to_capsule.y)) >
                                shift_right<1>(capsule_radius + shift_right<3>(capsule_radius));
        const Int rounding = min(thickness, shift_right<2>(size_));
        return {choose(is_outside, to_capsule, past_core(rounding)),
                select(is_outside, capsule_radius, corner + rounding)};
    }

    [[nodiscard]] FIXSTEP_RARE_PART Disc shrunk(Disc disc, Mask is_giant, Pair offset, Int radius) const {
        const Int shift = max(bit_width(abs(offset.x) | abs(offset.y)) - splat(14), zeros());
        const Pair way = offset >> shift;
        const Int length = max(root(dot(way, way)), splat(1));
        const Int distance = clamp((((length << shift) - radius) >> frame_.length_shift) + splat(largest_radius),
                                   zeros(), splat(2 * largest_radius));
        disc.offset =
            choose(is_giant, {signed_quotient(way.x * distance, length), signed_quotient(way.y * distance, length)},
                   disc.offset);
        disc.radius = min(disc.radius, splat(largest_radius));
        return disc;
    }

    // Two bodies on one point part along a line that both draw alike.
    [[nodiscard]] FIXSTEP_RARE_PART Pair parting_line(Int rank) const {
        const Int draw = (rank + count_from(first_)) * splat(static_cast<int32_t>(0x9E3779B1));
        const Int order = rank - count_from(first_);
        return {with_sign(shift_right<28>(draw) | splat(1), order),
                with_sign(shift_right<28>(shift_left<4>(draw)), order)};
    }

    const Crowd& crowd_;
    const BodyGrid& grid_;
    int32_t first_;
    Int slot_;
    Int size_;
    Frame frame_;
    Pair position_;  // In units of 2 raw.
};

}  // namespace fixstep::HWY_NAMESPACE::crowd
HWY_AFTER_NAMESPACE();

#endif
