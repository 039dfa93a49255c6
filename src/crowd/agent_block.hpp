// Avoidance for one vector of agents with consecutive ranks.

// Highway's guard: the file is read once for each instruction set.
#if defined(FIXSTEP_CROWD_AGENT_BLOCK_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef FIXSTEP_CROWD_AGENT_BLOCK_HPP
#undef FIXSTEP_CROWD_AGENT_BLOCK_HPP
#else
#define FIXSTEP_CROWD_AGENT_BLOCK_HPP
#endif

#include <array>
#include <span>

#include "collide/tile_lanes.hpp"
#include "crowd/half_planes.hpp"
#include "crowd/neighbours.hpp"
#include "crowd/right_of_way.hpp"
#include "crowd/viewpoint.hpp"
#include "crowd/wall_planes.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE::crowd {

class AgentBlock : Viewpoint {
public:
    HWY_INLINE AgentBlock(const Crowd& crowd, const BodyGrid& grid, const CrowdScratch& scratch, int32_t first,
                          const Sighting& own, Mask active)
        : Viewpoint(crowd, grid, scratch, first, own, active),
          scratch_(scratch),
          active_(active),
          stance_(own.stance),
          mood_(gather(crowd.mood, slot_)),
          velocity_(frame_.velocity(own.velocity)),
          right_of_way_(stance_),
          unrest_(own.velocity) {}

    /// Returns the agents that acted.
    HWY_INLINE Mask run() {
        const Int share =
            select(has(stance_, role::bound_for_bend), splat(temperament::queue_lead), splat(temperament::search_lead));
        const auto ahead = [&](Int speed) HWY_ATTR {
            return shift_right<8>(clamp(speed, negate(frame_.top), frame_.top) * share);
        };
        const Pair lead{ahead(velocity_.x), ahead(velocity_.y)};
        const Int range = (part(frame_.top, temperament::search_range) << frame_.length_shift) + shift_right<1>(size_);
        const NearestBodies nearest(
            grid_, crowd_.bodies,
            {scratch_.centres, first_, active_, lead.x << frame_.length_shift, lead.y << frame_.length_shift, range});
        // Only a frustrated agent claims or listens, and only a resting one is told to move.
        const Mask is_troubled =
            either(frustration() > splat(std::min(temperament::claim_above, temperament::listen_above)),
                   stance_ > splat(0xFFFF));
        has_dealings_ = any(both(active_, either(is_troubled, has(stance_, role::resting))));

        for (size_t index = 0; index < neighbour_count && any(nearest.has(index)); index += batch_size)
            meet(nearest, index);
        active_ = both(active_, has(unrest_, stirs));
        if (!any(active_)) return active_;

        Int mood = (mood_ & splat(mood::frustration)) | feelings_;
        if (plane_count_ == 0 && !has_dealings_ && all(mood == mood_)) return active_;
        Pair desired = frame_.velocity(gather(scratch_.desired, slot_));
        if (has_dealings_ && right_of_way_.is_disputed())
            mood = right_of_way_.decide(mood, gather(crowd_.role, slot_), lot(), frame_.top, desired);
        scatter(bits_of(but_not(active_, mood == mood_)), mood, crowd_.mood);
        const Mask loosens =
            any(frustration() > splat(temperament::jammed_above)) ? loosen_jam(mood, desired) : no_lanes();
        choose_velocity(desired, mood, either(loosens, has(mood, mood::yielding)));
        return active_;
    }

private:
    static constexpr size_t neighbour_count = NearestBodies::room;
    // Each stage is a long chain of dependent steps, so wide lanes run it for all neighbours before the next begins.
    static constexpr size_t batch_size = lane_count == 1 ? 1 : neighbour_count;

    // How the agent deals with a neighbour.
    struct Terms {
        Mask counts;
        Mask cooperates;
        Mask is_rival;  // It may claim the right of way against this one, or hear its claim.
        Int extra_share;
    };

    struct Encounter : Terms {
        Int rank;
        Sighting seen;
        bool matters;  // To any agent. If not, the rest is not worked out.
        Int radius;    // Without the margin.
        Cone cone;
    };

    [[nodiscard]] HWY_INLINE Int frustration() const { return shift_right<4>(mood_ & splat(mood::frustration)); }

    // Bits that differ from agent to agent, and from one round of drawing to the next.
    [[nodiscard]] HWY_INLINE Int draw(uint32_t round) const {
        return (slot_ + splat(static_cast<int32_t>(round * 7919))) *
               splat(static_cast<int32_t>((0x9E3779B1 + round * 0x3C6EF372)));
    }

    // Drawn afresh every half minute, in case the winner cannot get through at all.
    [[nodiscard]] FIXSTEP_RARE_PART Int lot() const {
        return shift_right_logical<17>(draw(crowd_.tick / static_cast<uint32_t>(30 * crowd_.tick_rate))) |
               splat(fresh + 1);
    }

    // An arch across a door holds for ever, since bodies pass on no force. So now and then all who are quite at a
    // standstill draw back together, each a little to one side, and the arch does not form again.
    FIXSTEP_RARE_PART Mask loosen_jam(Int mood, Pair& desired) const {
        const auto rate = static_cast<uint32_t>(crowd_.tick_rate);
        if (crowd_.tick % (3 * rate) > rate / 2) return no_lanes();
        const Mask is_jammed = both(frustration() > splat(temperament::jammed_above),
                                    (mood & splat(mood::crowded | mood::claim)) == splat(mood::crowded));
        const Int side = shift_right<24>(draw(crowd_.tick / (3 * rate)));
        desired =
            choose(is_jammed, reduced<8>(right_of(desired) * side - desired * splat(temperament::loosening)), desired);
        return is_jammed;
    }

    HWY_INLINE void scatter(uint32_t lanes, Int values, int32_t* column) const {
        if (lane_count == 1) return lanes != 0 ? store(column + least_lane(slot_), values) : void();
        std::array<int32_t, lane_count> each;  // NOLINT(*-member-init)
        store(each.data(), values);
        for (; lanes != 0; lanes &= lanes - 1)
            column[grid_.slot[first_ + std::countr_zero(lanes)]] = each[std::countr_zero(lanes)];
    }

    HWY_INLINE void meet(const NearestBodies& nearest, size_t first) {
        std::array<Encounter, batch_size> batch;  // NOLINT(*-member-init)
        size_t found = 1;
        while (found < batch_size && any(nearest.has(first + found))) ++found;
        for (size_t index = 0; index < found; ++index)
            batch[index].seen = Sighting::of(grid_, scratch_, nearest.rank(first + index));
        for (size_t index = 0; index < found; ++index)
            batch[index].matters = observe(nearest.has(first + index), nearest.rank(first + index), batch[index]);
        if (batch_size == 1 ? !batch[0].matters : !any(both(active_, has(unrest_, stirs)))) return;
        const auto for_each_that_matters = [&](const auto& stage) HWY_ATTR {
            for (size_t index = 0; index < found; ++index) {
                if (batch_size == 1 || batch[index].matters) stage(batch[index]);
            }
        };
        for_each_that_matters([](Encounter& met) HWY_ATTR { met.cone.measure(); });
        for_each_that_matters([](Encounter& met) HWY_ATTR { met.cone.find_way_out(); });
        for_each_that_matters([&](Encounter& met) HWY_ATTR { planes_[plane_count_++] = take_share(met); });
    }

    // Returns whether it counts for any agent.
    HWY_INLINE bool observe(Mask found, Int rank, Encounter& met) {
        const Sighting& seen = met.seen;
        met.counts = but_not(found, has(met.seen.stance, role::ghost));
        if (crowd_.exceptions.block != nullptr) met.counts = but_not(met.counts, passes_through(met.counts, rank));
        met.cooperates = has(met.seen.stance, role::gives_way);
        unrest_ = unrest_ | keep(met.counts, seen.velocity);

        Disc disc = disc_of(met.counts, rank, seen.position);
        // The side of a long box can lie far past the range, where squares would overflow.
        met.counts = but_not(met.counts, max(abs(disc.offset.x), abs(disc.offset.y)) > splat(2 * largest_radius));
        disc.offset = {keep(met.counts, disc.offset.x), keep(met.counts, disc.offset.y)};
        const Int distance_squared = dot(disc.offset, disc.offset);
        // A frustrated agent reckons with a little of what both desire, so that a standing crowd starts together.
        // Between one at rest and one that waits to get past, it is for the first to see that coming.
        const Int hope = hn::IfThenZeroElse(has(seen.stance, role::resting), hope_);
        const Pair closing =
            velocity_ - frame_.velocity(seen.velocity) + reduced<11>((way_of(stance_) - way_of(seen.stance)) * hope);
        const Int wide = disc.radius * splat(temperament::wide_berth);
        // With several lanes, this branch and the next are too often mispredicted to pay.
        if (const Mask is_far = distance_squared > wide * wide; lane_count > 1 || any(is_far)) {
            const Mask draws_near = both(dot(disc.offset, closing) > zeros(),
                                         abs(cross(disc.offset, closing)) < wide * rough_length(closing.x, closing.y));
            met.counts = but_not(met.counts, but_not(is_far, draws_near));
        }
        if (lane_count == 1 && !any(met.counts)) return false;

        const auto is_within = [&](Int distance)
                                   HWY_ATTR { return both(met.counts, distance_squared < distance * distance); };
        // Bodies at rest put up with touching, but ones that overlap go on parting until they are plainly clear.
        const Mask is_resting = has(stance_, role::resting);
        const Mask overlaps = is_within(disc.radius + select(has(mood_, mood::overlapping), splat(4), splat(-4)));
        const Mask touches = is_within(disc.radius + part(disc.radius, temperament::touching));
        const Int margin = select(overlaps, shift_right<5>(disc.radius) + splat(4),
                                  select(is_resting, splat(-4), part(disc.radius, temperament::margin)));
        feelings_ = feelings_ | keep(overlaps, splat(mood::overlapping)) | keep(touches, splat(mood::crowded));
        met.rank = rank;
        met.radius = disc.radius;
        met.cone.offset = disc.offset;
        met.cone.distance_squared = distance_squared;
        met.cone.radius = disc.radius + margin;
        met.cone.closing = closing;
        met.extra_share = keep(is_resting, splat(temperament::deference)) -
                          keep(has(met.seen.stance, role::resting), splat(temperament::deference));
        met.is_rival = both(met.counts, met.cooperates);

        Terms& terms = met;
        if (crowd_.manners != nullptr) terms = with_manners(terms, rank, overlaps);
        const Mask may_pack =
            both(met.counts, hn::Not(((stance_ | met.seen.stance) & splat(role::settled | role::by_goal)) == zeros()));
        if (any(may_pack)) {
            const Mask is_near =
                either(touches, both(has(stance_, role::settled), is_within(disc.radius + disc.radius)));
            terms = within_pack(terms, rank, disc.radius, but_not(may_pack, overlaps), is_near);
        }
        return true;
    }

    [[nodiscard]] FIXSTEP_RARE_PART Mask passes_through(Mask found, Int rank) const {
        const Int other = gather(grid_.slot, rank);
        const Mask is_excepted = has(gather(crowd_.role, slot_) | gather(crowd_.role, other), role::excepted);
        std::array<int32_t, lane_count> others;  // NOLINT(*-member-init)
        store(others.data(), other);
        uint32_t passes = 0;
        for (uint32_t rest = bits_of(both(found, is_excepted)); rest != 0; rest &= rest - 1) {
            const int lane = std::countr_zero(rest);
            if (!crowd_.exceptions.block(crowd_.exceptions.context, grid_.slot[first_ + lane], others[lane]))
                passes |= uint32_t{1} << lane;
        }
        return mask_from_bits(passes);
    }

    [[nodiscard]] FIXSTEP_RARE_PART Terms with_manners(Terms met, Int rank, Mask overlaps) const {
        const Int own = gather(crowd_.manners, slot_) >> splat(crowd_.manners_shift);
        const Int theirs = gather(crowd_.manners, gather(grid_.slot, rank)) >> splat(crowd_.manners_shift);
        const Mask is_hostile = both(met.cooperates, (own ^ theirs) > splat(7));
        met.counts = but_not(met.counts, but_not(both(is_hostile, has(stance_, role::resting)), overlaps));
        met.cooperates = but_not(met.cooperates, is_hostile);
        met.extra_share =
            met.extra_share + shift_left<9>(clamp((theirs & splat(7)) - (own & splat(7)), splat(-1), splat(1)));
        met.is_rival = both(met.counts, met.cooperates);
        return met;
    }

    // Within a pack, the settled stand firm and the rest find places round them.
    FIXSTEP_RARE_PART Terms within_pack(Terms met, Int rank, Int radius, Mask may_pack, Mask is_near) {
        // Goals too near for both to be reached count as one. Most are told apart by x alone.
        const Int other = gather(grid_.slot, rank);
        const Int clash = shift_right<1>((radius - shift_right<4>(radius)) << frame_.length_shift);
        const Int goal_x = gather(crowd_.goal.x, slot_);
        const Int across = shift_right<2>(goal_x) - shift_right<2>(gather(crowd_.goal.x, other));
        if (!any(both(may_pack, abs(across) < clash))) return met;
        const Sighting seen = Sighting::of(grid_, scratch_, rank);
        const Pair goal{goal_x, gather(crowd_.goal.y, slot_)};
        const Int down = shift_right<2>(goal.y) - shift_right<2>(gather(crowd_.goal.y, other));
        const Mask goals_clash = rough_length(across, down) < clash;
        const Mask same_goal = both(both(may_pack, has(stance_ & seen.stance, role::has_goal)), goals_clash);
        const auto from_goal = [&](Pair point) HWY_ATTR {
            const Pair way = reduced<2>(goal) - reduced<1>(point);
            return rough_length(way.x, way.y);
        };
        const Mask stands_firm = both(same_goal, has(seen.stance, role::settled));
        const Mask supports = both(both(stands_firm, is_near), from_goal(seen.position) < from_goal(position_));
        feelings_ = feelings_ | keep(supports, splat(mood::supported)) |
                    keep(both(same_goal, is_near), splat(mood::shares_goal));
        met.counts = but_not(met.counts, both(same_goal, has(stance_, role::settled)));
        met.cooperates = but_not(met.cooperates, stands_firm);
        met.is_rival = but_not(met.is_rival, same_goal);
        return met;
    }

    // In a queue the one behind does the giving way, so the front can never lock into an arch. Of two that are nearly
    // level, the one with further to go counts as ahead: else those at the sides would be left until last.
    [[nodiscard]] FIXSTEP_RARE_PART Int share_in_queue(Int rank, Int stance, Pair offset, Int radius) const {
        const Int further =
            gather(crowd_.distance_left, gather(grid_.slot, rank)) - gather(crowd_.distance_left, slot_);
        const Int most = part(radius, temperament::queue_jump);
        const Int ahead = dot(offset, way_of(stance_) + way_of(stance)) +
                          clamp(shift_right<1>(further) >> frame_.length_shift, negate(most), most);
        return with_sign(splat(temperament::precedence), ahead);
    }

    HWY_INLINE HalfPlane take_share(const Encounter& met) {
        const Cone& cone = met.cone;
        const Int alignment = dot(way_of(stance_), way_of(met.seen.stance));
        meets_traffic_ = either(meets_traffic_, both(met.counts, alignment < splat(-temperament::oncoming_below)));
        if (has_dealings_) {
            const Int earshot = met.radius + part(met.radius, temperament::earshot);
            right_of_way_.hear(both(met.is_rival, cone.distance_squared < earshot * earshot), met.seen.stance,
                               cone.offset, cone.normal);
        }
        const Mask queues = both(has(stance_ & met.seen.stance, role::bound_for_bend),
                                 alignment > splat(-temperament::same_queue_above));
        const Int lagging =
            any(queues) ? keep(queues, share_in_queue(met.rank, met.seen.stance, cone.offset, met.radius)) : zeros();
        const Int of_change = clamp(own_share_ + lagging + met.extra_share, zeros(), splat(256));
        const Int of_slack = own_slack_ + clamp(negate(met.extra_share), zeros(), splat(256));
        const Int change = select(
            met.cooperates, shift_right<8>(cone.depth * select(cone.depth < zeros(), of_slack, of_change)), cone.depth);
        return {{keep(met.counts, cone.normal.x), keep(met.counts, cone.normal.y)},
                keep(met.counts, shift_right<unit_bits>(dot(cone.normal, velocity_)) + change),
                zeros()};
    }

    [[nodiscard]] HWY_INLINE Int wall_range() const {
        return part(frame_.top, 2 * 65536 / temperament::wall_approach) << frame_.length_shift;
    }

    [[nodiscard]] HWY_INLINE bool may_be_by_walls() const {
        const LevelData& level = crowd_.level;
        if (lane_count > 1 || !level.walls.tree.empty()) return !level.empty();
        // Its position has lost a bit, and what lies just out of range is looked at too.
        const Int reach = size_ + wall_range() + splat(2);
        return !level.tiles.empty() &&
               !is_in_the_open(level.tiles, position_.x + position_.x, position_.y + position_.y, reach,
                               shift_right_logical<16>(load(grid_.filter + first_)));
    }

    // A route is clear of the level already, so only an agent that leaves it needs to mind the walls.
    FIXSTEP_RARE_PART std::array<HalfPlane, 2> wall_planes(uint32_t lanes) const {
        std::array<std::array<std::array<int32_t, lane_count>, 3>, 2> columns{};
        std::array<int32_t, lane_count> ranges;  // NOLINT(*-member-init)
        store(ranges.data(), wall_range());
        for (; lanes != 0; lanes &= lanes - 1) {
            const int lane = std::countr_zero(lanes);
            const int32_t slot = grid_.slot[first_ + lane];
            const std::array<WallPlane, 2> walls =
                nearest_walls(crowd_.level, crowd_.bodies.shape(slot), grid_.position[first_ + lane],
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

    // The more it is blocked, the less it presses on and the more it keeps right, which makes lanes and roundabouts. A
    // queue that all goes one way presses straight on. The result has 12 fraction bits.
    [[nodiscard]] HWY_INLINE Pair swerve(Pair desired, Pair allowed, Int mood) const {
        const Int wanted = max(dot(desired, desired), splat(256));
        const Int blocked =
            quotient(shift_left<4>(clamp(wanted - dot(desired, allowed), zeros(), wanted)), shift_right<4>(wanted));
        const auto by_trouble = [&](int32_t when_blocked, int32_t when_frustrated) HWY_ATTR {
            return blocked * part(blocked, when_blocked) + frustration() * part(frustration(), when_frustrated);
        };
        const Mask queues = has(stance_, role::bound_for_bend);
        const Int open_turn = by_trouble(temperament::turn_when_blocked, temperament::turn_when_frustrated);
        const Int opposition = keep((mood & splat(mood::claim)) > zeros(), splat(temperament::turn_when_disputed)) +
                               keep(both(queues, meets_traffic_), splat(temperament::turn_in_traffic));
        Int turn = hn::IfThenZeroElse(but_not(queues, meets_traffic_), open_turn) + frustration() * opposition;
        const Mask is_at_standstill = frustration() > splat(temperament::standstill_above);
        // By its goal, a turn would only take it round and round, unless it is at a standstill and must get there.
        turn = keep(either((stance_ & splat(role::by_goal | role::resting)) == zeros(),
                           both(has(stance_, role::has_goal), is_at_standstill)),
                    turn);
        // A pack is skirted on whichever side the agent is passing already, so that it fills out on both. One that can
        // get no further presses straight in, until it touches the settled.
        turn = select(has(mood, mood::shares_goal),
                      with_sign(hn::IfThenZeroElse(is_at_standstill, open_turn), cross(desired, velocity_)), turn);
        const Int ease =
            select(queues, negate(by_trouble(temperament::urge_when_blocked, temperament::urge_when_frustrated)),
                   by_trouble(temperament::ease_when_blocked, temperament::ease_when_frustrated));
        return right_of(desired) * shift_right<4>(turn) - desired * shift_right<4>(ease);
    }

    // One that is getting on in the open takes only part of a change at once, which smooths its way. One that traffic
    // would sweep along backward drags its feet, so that the stream parts round it.
    [[nodiscard]] HWY_INLINE Pair steadied(Pair velocity) const {
        const Int inertia = shift_right<4>((splat(256) - frustration()) * splat(temperament::inertia));
        velocity = velocity + (velocity_ - reduced<unit_bits>(velocity)) *
                                  hn::IfThenZeroElse(has(stance_, role::bound_for_bend), inertia);
        const Pair way = way_of(stance_);
        const Int excess =
            negate(dot(way, reduced<unit_bits>(velocity))) - part(frame_.top, way_length * temperament::swept_back);
        return velocity +
               way * (keep(meets_traffic_, max(excess, zeros())) * splat((1 << unit_bits) / (way_length * way_length)));
    }

    HWY_INLINE void choose_velocity(Pair desired, Int mood, Mask yields) {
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

        const bool has_walls = may_be_by_walls();
        std::array<HalfPlane, 2> walls;  // NOLINT(*-member-init)
        if (has_walls) walls = wall_planes(hindered);
        for (int round = 0; round < 3; ++round) {
            if (round == 1)
                velocity = choose(yields, velocity, velocity + swerve(desired, reduced<unit_bits>(velocity), mood));
            relax_neighbours();
            if (!has_walls) continue;
            for (HalfPlane& wall : walls) wall.relax(velocity, splat(1 << 14));
        }

        velocity = choose(either(both(yields, has(stance_, role::bound_for_bend)), has(stance_, role::resting)),
                          velocity, steadied(velocity));

        const Pair chosen = frame_.raw_velocity(reduced<unit_bits>(velocity + Pair{splat(1 << 11), splat(1 << 11)}));
        scatter(hindered, chosen.x, crowd_.desired.x);
        scatter(hindered, chosen.y, crowd_.desired.y);
    }

    const CrowdScratch& scratch_;
    alignas(sizeof(Int)) Mask active_;  // Highway leaves its vectors unaligned in WebAssembly.
    Int stance_;
    Int mood_;
    Pair velocity_;
    RightOfWay right_of_way_;
    Int unrest_;  // Has `stirs` if it or a neighbour does.

    Mask meets_traffic_ = no_lanes();

    Int hope_ =
        select(has(stance_, role::resting), frame_.top* splat(temperament::hope_at_rest),
               keep(hn::Not(has(stance_, role::bound_for_bend)), part(frame_.top* frustration(), temperament::hope)));
    Int own_share_ = splat(temperament::share_of_change) + part(frustration(), temperament::frustrated_share);
    Int own_slack_ = splat(temperament::share_of_slack) + part(frustration(), temperament::frustrated_slack) +
                     keep(has(stance_, role::bound_for_bend), splat(temperament::queue_slack));
    Int feelings_ = zeros();
    std::array<HalfPlane, neighbour_count> planes_;
    size_t plane_count_ = 0;
    bool has_dealings_ = false;
};

}  // namespace fixstep::HWY_NAMESPACE::crowd
HWY_AFTER_NAMESPACE();

#endif
