// Avoidance for one vector of agents with consecutive ranks.

// Highway's guard: the file is read once for each instruction set.
#if defined(FIXSTEP_CROWD_AGENT_BLOCK_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef FIXSTEP_CROWD_AGENT_BLOCK_HPP
#undef FIXSTEP_CROWD_AGENT_BLOCK_HPP
#else
#define FIXSTEP_CROWD_AGENT_BLOCK_HPP
#endif

#include <array>

#include "crowd/half_planes.hpp"
#include "crowd/neighbours.hpp"
#include "crowd/right_of_way.hpp"
#include "crowd/wall_planes.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE::crowd {

class AgentBlock {
public:
    HWY_INLINE AgentBlock(const Crowd& crowd, const CrowdScratch::Packed& packed, int32_t first, Mask active)
        : crowd_(crowd),
          grid_(crowd.grid),
          packed_(packed),
          first_(first),
          active_(active),
          slot_(load(grid_.slot + first)),
          size_(load(grid_.size + first)),
          stance_(load(packed.stance + first)),
          mood_(gather(crowd.mood, slot_)),
          frame_(keep(active, load(packed.reach + first))),
          velocity_(frame_.velocity(load(packed.velocity + first))),
          position_(reduced<1>(Pair{load(grid_.position.x + first), load(grid_.position.y + first)})),
          right_of_way_(stance_) {}

    HWY_INLINE void run() {
        const Pair lead = reduced<8>(velocity_ * splat(temperament::search_lead));
        const Int range = (part(frame_.top, temperament::search_range) << frame_.length_shift) + shift_right<1>(size_);
        const NearestBodies<neighbour_count> nearest(
            grid_, crowd_.bodies,
            {first_, active_, lead.x << frame_.length_shift, lead.y << frame_.length_shift, range});
        // Only a frustrated agent claims or listens, and only a resting one is told to move.
        const Mask is_troubled =
            either(frustration() > splat(std::min(temperament::claim_above, temperament::listen_above)),
                   stance_ > splat(0xFFFF));
        has_dealings_ = any(both(active_, either(is_troubled, has(stance_, role::resting))));
        for (plane_count_ = 0; plane_count_ < neighbour_count && any(nearest.has(plane_count_)); ++plane_count_) {
            planes_[plane_count_] = meet(nearest.has(plane_count_), nearest.rank(plane_count_));
        }

        Pair desired = frame_.velocity(load(packed_.desired + first_));
        Int mood = (mood_ & splat(mood::frustration)) | feelings_;
        if (has_dealings_) mood = mood | right_of_way_.decide(frustration(), lot(), frame_.top, desired);
        scatter(bits_of(but_not(active_, mood == mood_)), mood, crowd_.mood);
        choose_velocity(desired, has(mood, mood::yielding));
    }

private:
    static constexpr size_t neighbour_count = 6;
    static constexpr int32_t largest_radius = 6000;

    struct Disc {
        Pair offset;
        Int radius;
    };

    [[nodiscard]] HWY_INLINE Int frustration() const { return shift_right<4>(mood_ & splat(mood::frustration)); }

    // Drawn afresh every half minute, in case the winner cannot get through at all.
    [[nodiscard]] HWY_INLINE Int lot() const {
        const auto draw = static_cast<int32_t>(crowd_.tick / static_cast<uint32_t>(30 * crowd_.tick_rate) * 7919);
        return shift_right_unsigned((slot_ + splat(draw)) * splat(static_cast<int32_t>(0x9E3779B1)), splat(17)) |
               splat(fresh + 1);
    }

    HWY_INLINE void scatter(uint32_t lanes, Int values, int32_t* column) const {
        std::array<int32_t, lane_count> each;  // NOLINT(*-member-init)
        store(each.data(), values);
        for (; lanes != 0; lanes &= lanes - 1)
            column[grid_.slot[first_ + std::countr_zero(lanes)]] = each[std::countr_zero(lanes)];
    }

    // A neighbour as a disc that the agent's centre must keep out of. For a box, the disc lies inside the part that is
    // nearest; for a giant, it is a smaller one with the same near side.
    [[nodiscard]] HWY_INLINE Disc disc_of(Mask found, Int rank, Pair their_position) const {
        Pair offset = their_position - position_;
        Int radius = grid_.survey.mean_size == grid_.survey.largest_size
                         ? size_
                         : shift_right<1>(size_ + gather(grid_.size, rank));
        if (grid_.survey.has_boxes) {
            const Int other = gather(grid_.slot, rank);
            const auto both_of = [&](const int32_t* column)
                                     HWY_ATTR { return shift_right<1>(gather(column, slot_) + gather(column, other)); };
            const Pair half{both_of(crowd_.bodies.half_size.x), both_of(crowd_.bodies.half_size.y)};
            const Int rounding = min(min(half.x, half.y), shift_right<2>(size_));
            const auto past = [&](Int centre, Int extent)
                                  HWY_ATTR { return with_sign(max(abs(centre) - extent + rounding, zeros()), centre); };
            offset = {past(offset.x, half.x), past(offset.y, half.y)};
            radius = both_of(crowd_.bodies.radius) + rounding;
        }
        offset = {keep(found, offset.x), keep(found, offset.y)};
        Disc disc{offset >> frame_.length_shift, keep(found, radius) >> frame_.length_shift};
        if (const Mask is_giant = disc.radius > splat(largest_radius); any(is_giant)) {
            const Int shift = max(bit_width(abs(offset.x) | abs(offset.y)) - splat(14), zeros());
            const Pair way = offset >> shift;
            const Int length = max(root(dot(way, way)), splat(1));
            const Int distance = clamp((((length << shift) - radius) >> frame_.length_shift) + splat(largest_radius),
                                       zeros(), splat(2 * largest_radius));
            disc.offset =
                choose(is_giant, {signed_quotient(way.x * distance, length), signed_quotient(way.y * distance, length)},
                       disc.offset);
            disc.radius = min(disc.radius, splat(largest_radius));
        }
        // Two bodies on one point part along a line that both draw alike.
        if (const Mask coincide = both(found, (disc.offset.x | disc.offset.y) == zeros()); any(coincide)) {
            const Int draw = (rank + count_from(first_)) * splat(static_cast<int32_t>(0x9E3779B1));
            const Int order = rank - count_from(first_);
            disc.offset = choose(coincide,
                                 {with_sign(shift_right<28>(draw) | splat(1), order),
                                  with_sign(shift_right<28>(shift_left<4>(draw)), order)},
                                 disc.offset);
        }
        return disc;
    }

    HWY_INLINE HalfPlane meet(Mask found, Int rank) {
        const Int their_stance = gather(packed_.stance, rank);
        const Pair their_position = reduced<1>(Pair{gather(grid_.position.x, rank), gather(grid_.position.y, rank)});
        found = but_not(found, has(their_stance, role::ghost));
        const Disc disc = disc_of(found, rank, their_position);
        const Int distance_squared = dot(disc.offset, disc.offset);
        const auto is_within = [&](Int distance)
                                   HWY_ATTR { return both(found, distance_squared < distance * distance); };

        // Bodies at rest put up with touching, but ones that overlap go on parting until they are plainly clear.
        const Mask is_resting = has(stance_, role::resting);
        const Mask overlaps = is_within(disc.radius + select(has(mood_, mood::overlapping), splat(4), splat(-4)));
        const Int radius =
            disc.radius + select(but_not(is_resting, overlaps), splat(-4), part(disc.radius, temperament::margin));
        const Escape escape = escape_from(disc.offset, distance_squared, radius,
                                          velocity_ - frame_.velocity(gather(packed_.velocity, rank)));

        Mask cooperates = has(their_stance, role::gives_way);
        Int share = splat(temperament::share_of_change) + keep(is_resting, splat(temperament::deference)) -
                    keep(has(their_stance, role::resting), splat(temperament::deference));
        if (crowd_.manners != nullptr) {
            const Int own = gather(crowd_.manners, slot_) >> splat(crowd_.manners_shift);
            const Int theirs = gather(crowd_.manners, gather(grid_.slot, rank)) >> splat(crowd_.manners_shift);
            const Mask is_hostile = both(cooperates, (own ^ theirs) > splat(7));
            found = but_not(found, but_not(both(is_hostile, is_resting), overlaps));
            cooperates = but_not(cooperates, is_hostile);
            share = share + shift_left<8>(clamp((theirs & splat(7)) - (own & splat(7)), splat(-1), splat(1)));
        }

        const Mask touches = is_within(disc.radius + part(disc.radius, temperament::touching));
        feelings_ = feelings_ | keep(overlaps, splat(mood::overlapping)) | keep(touches, splat(mood::crowded));
        const Mask may_pack = either(has(stance_ | their_stance, role::settled), both(touches, is_by_goal_));
        if (any(both(found, may_pack))) {
            const Int other = gather(grid_.slot, rank);
            const Pair goal{gather(crowd_.goal.x, slot_), gather(crowd_.goal.y, slot_)};
            const Mask same_goal =
                both(has(stance_ & their_stance, role::has_goal),
                     both(gather(crowd_.goal.x, other) == goal.x, gather(crowd_.goal.y, other) == goal.y));
            const auto from_goal = [&](Pair point) HWY_ATTR {
                const Pair way = reduced<2>(goal) - reduced<1>(point);
                return rough_length(way.x, way.y);
            };
            const Mask is_pack = but_not(both(same_goal, has(their_stance, role::settled)), overlaps);
            const Mask is_near =
                either(touches, both(has(stance_, role::settled), is_within(disc.radius + disc.radius)));
            feelings_ = feelings_ | keep(both(both(is_pack, is_near), from_goal(their_position) < from_goal(position_)),
                                         splat(mood::supported));
            feelings_ = feelings_ | keep(both(both(same_goal, may_pack), touches), splat(mood::shares_goal));
            found = but_not(found, but_not(both(same_goal, has(stance_, role::settled)), overlaps));
            cooperates = but_not(cooperates, is_pack);
        }
        if (has_dealings_) {
            right_of_way_.hear(both(cooperates, is_within(disc.radius + part(disc.radius, temperament::earshot))),
                               their_stance, disc.offset, escape.normal);
        }

        share = clamp(share, keep(escape.depth < zeros(), splat(temperament::share_of_slack)), splat(256));
        const Int change = select(cooperates, shift_right<8>(escape.depth * share), escape.depth);
        return {{keep(found, escape.normal.x), keep(found, escape.normal.y)},
                keep(found, shift_right<unit_bits>(dot(escape.normal, velocity_)) + change),
                zeros()};
    }

    // A route is clear of the level already, so only an agent that leaves it needs to mind the walls.
    HWY_INLINE std::array<HalfPlane, 2> wall_planes(uint32_t lanes) const {
        std::array<std::array<std::array<int32_t, lane_count>, 3>, 2> columns{};
        std::array<int32_t, lane_count> ranges;  // NOLINT(*-member-init)
        store(ranges.data(), part(frame_.top, 2 * 65536 / temperament::wall_approach) << frame_.length_shift);
        for (; lanes != 0; lanes &= lanes - 1) {
            const int lane = std::countr_zero(lanes);
            const int32_t slot = grid_.slot[first_ + lane];
            const std::array<WallPlane, 2> walls =
                nearest_walls(crowd_.level, crowd_.bodies.hull(slot), grid_.position.offset(first_ + lane),
                              crowd_.bodies.collides_with(slot), ranges[lane]);
            for (size_t index = 0; index < walls.size(); ++index) {
                columns[index][0][lane] = walls[index].normal_x;
                columns[index][1][lane] = walls[index].normal_y;
                columns[index][2][lane] = walls[index].gap;
            }
        }
        const auto plane = [&](const auto& column) HWY_ATTR {
            const Int gap = shift_right<1>(load(column[2].data())) >> frame_.length_shift;
            return HalfPlane{{load(column[0].data()), load(column[1].data())},
                             negate(part(gap, temperament::wall_approach)),
                             zeros()};
        };
        return {plane(columns[1]), plane(columns[0])};
    }

    HWY_INLINE void choose_velocity(Pair desired, Mask yields) {
        Pair velocity = desired * splat(1 << unit_bits);
        const Int most_force = part(frame_.top, temperament::firmest_line);
        // The nearest neighbour has the last word.
        const auto relax_neighbours = [&]() HWY_ATTR {
            for (size_t index = plane_count_; index-- > 0;) planes_[index].relax(velocity, most_force);
        };
        relax_neighbours();
        Int forces = zeros();
        for (size_t index = 0; index < plane_count_; ++index) forces = forces | planes_[index].force;
        const uint32_t hindered = bits_of(both(active_, either(yields, forces > zeros())));
        if (hindered == 0) return;

        const bool has_walls = !crowd_.level.empty();
        std::array<HalfPlane, 2> walls = has_walls ? wall_planes(hindered) : std::array<HalfPlane, 2>{};
        const auto relax_all = [&]() HWY_ATTR {
            relax_neighbours();
            if (!has_walls) return;
            for (HalfPlane& wall : walls) wall.relax(velocity, splat(1 << 14));
        };
        relax_all();

        // The more it is blocked, the less it presses on and the more it keeps right, which makes lanes and
        // roundabouts.
        const Int wanted = max(dot(desired, desired), splat(256));
        const Int lost = clamp(wanted - dot(desired, reduced<unit_bits>(velocity)), zeros(), wanted);
        const Int blocked = quotient(shift_left<4>(lost), shift_right<4>(wanted));
        const Int turn = blocked * part(blocked, temperament::turn_when_blocked) +
                         frustration() * part(frustration(), temperament::turn_when_frustrated);
        const Int ease = blocked * part(blocked, temperament::ease_when_blocked);
        velocity = choose(yields, velocity,
                          velocity + right_of(desired) * shift_right<4>(turn) - desired * shift_right<4>(ease));
        relax_all();
        relax_all();

        const Pair chosen = frame_.raw_velocity(reduced<unit_bits>(velocity + Pair{splat(1 << 11), splat(1 << 11)}));
        scatter(hindered, chosen.x, crowd_.desired.x);
        scatter(hindered, chosen.y, crowd_.desired.y);
    }

    const Crowd& crowd_;
    const BodyGrid& grid_;
    const CrowdScratch::Packed& packed_;
    int32_t first_;
    Mask active_;
    Int slot_;
    Int size_;
    Int stance_;
    Int mood_;
    Frame frame_;
    Pair velocity_;
    Pair position_;  // In units of 2 raw.
    RightOfWay right_of_way_;
    Mask is_by_goal_ = has(stance_, role::by_goal);
    bool has_dealings_ = false;
    Int feelings_ = zeros();
    size_t plane_count_ = 0;
    std::array<HalfPlane, neighbour_count> planes_;
};

}  // namespace fixstep::HWY_NAMESPACE::crowd
HWY_AFTER_NAMESPACE();

#endif
