// Breaks jams that no local dodge can, such as two queues that meet in a passage.
//
// An agent that is held up by one coming the other way claims the right of way, with a strength drawn by lot. The
// strongest claim spreads from neighbour to neighbour through the jam, with the way that it wants traffic to go at each
// place. Those who go against it back off, rear ranks too, until they are out of earshot.

// Highway's guard: the file is read once for each instruction set.
#if defined(FIXSTEP_CROWD_RIGHT_OF_WAY_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef FIXSTEP_CROWD_RIGHT_OF_WAY_HPP
#undef FIXSTEP_CROWD_RIGHT_OF_WAY_HPP
#else
#define FIXSTEP_CROWD_RIGHT_OF_WAY_HPP
#endif

#include "crowd/avoidance.hpp"
#include "crowd/frame.hpp"
#include "crowd/temperament.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE::crowd {

/// A stance is a role, `mood::yielding` moved down to bit 7, the way that the body desires in two signed parts of 4
/// bits, and its claim. A claim is a lot of 9 bits, then 6 bits that count down with each tick and each hop.
inline constexpr int32_t stance_yielding = 1 << 7;
inline constexpr int32_t way_length = 7;
inline constexpr int32_t fresh = 63;

HWY_INLINE Int pack_way(Pair way) { return (way.x & splat(15)) | shift_left<4>(way.y & splat(15)); }

/// An agent at rest desires no way, so to pass a claim on it keeps one in the place of its frustration.
HWY_INLINE Mask is_relay(Int role, Int mood) { return both(has(role, role::resting), has(mood, mood::yielding)); }

HWY_INLINE Int make_stance(Int role, Int mood, Pair desired) {
    const Int length = max(rough_length(desired.x, desired.y), splat(1));
    const Pair way{signed_quotient(desired.x * splat(way_length), length),
                   signed_quotient(desired.y * splat(way_length), length)};
    return role | (shift_right<8>(mood) & splat(stance_yielding)) |
           shift_left<8>(select(is_relay(role, mood), mood & splat(0xFF), pack_way(way))) | (mood & splat(mood::claim));
}

HWY_INLINE Pair way_of(Int stance) {
    return {shift_right<28>(shift_left<20>(stance)), shift_right<28>(shift_left<16>(stance))};
}

class RightOfWay {
public:
    HWY_INLINE explicit RightOfWay(Int own_stance) : stance_(own_stance), way_(way_of(own_stance)) {}

    /// Takes note of a neighbour of the same team that is within earshot.
    FIXSTEP_RARE_PART void hear(Mask is_near, Int their_stance, Pair offset, Pair away) {
        const Mask comes = either(has(their_stance, role::resting),
                                  dot(way_of(their_stance), way_) < splat(-temperament::opposed_below));
        is_opposed_ = either(is_opposed_, both(both(is_near, comes), dot(offset, way_) > zeros()));
        const Mask leads = but_not(both(is_near, dot(offset, way_) > zeros()),
                                   dot(way_of(their_stance), way_) < splat(-temperament::opposed_below));
        const Mask backs_up = both(both(leads, has(their_stance, stance_yielding)), their_stance > backing_);
        backing_ = select(backs_up, their_stance, backing_);
        backing_away_ = choose(backs_up, away, backing_away_);
        const Mask is_louder = both(is_near, their_stance > loudest_);
        loudest_ = select(is_louder, their_stance, loudest_);
        away_ = choose(is_louder, away, away_);
    }

    /// False if no agent holds a claim, has heard one or could make one, so that there is nothing to decide.
    [[nodiscard]] HWY_INLINE bool is_disputed() const {
        return any(
            either((stance_ | loudest_ | backing_) > splat(0xFFFF), but_not(is_opposed_, has(stance_, role::resting))));
    }

    /// Returns the mood with the claim and `mood::yielding`. An agent that yields has its desired velocity replaced.
    FIXSTEP_RARE_PART Int decide(Int mood, Int role, Int lot, Int top_speed, Pair& desired) const {
        const auto faded = [](Int claim) HWY_ATTR {
            return keep((claim & splat(fresh)) > splat(fresh - temperament::claim_hops), claim - splat(1));
        };
        const Int frustration = shift_right<4>(mood & splat(mood::frustration));
        const Int held = shift_right<mood::claim_shift>(stance_);
        const Mask is_resting = has(stance_, role::resting);
        const Mask insists = either(both(has(role, role::may_claim), frustration > splat(temperament::claim_above)),
                                    (held & splat(fresh)) == splat(fresh));
        const Int own = keep(but_not(both(is_opposed_, insists), is_resting), lot | splat(fresh));

        const Pair claimed =
            choose(has(loudest_, stance_yielding), Pair{zeros(), zeros()} - way_of(loudest_), way_of(loudest_));
        const Mask is_in_the_way = both(is_resting, dot(claimed, away_) > zeros());
        const Mask listens = either(but_not(frustration > splat(temperament::listen_above), is_resting), is_in_the_way);
        const Int heard = keep(listens, faded(shift_right<mood::claim_shift>(loudest_)));
        // Round bends a claim can be misread, so one that is stuck simply backs off when the one ahead of it does,
        // unless that one is making way for it.
        const Int ahead = shift_right<mood::claim_shift>(backing_);
        const Mask gives_up = both(has(role, role::stuck), frustration > splat(temperament::listen_above));
        const Int inherited = keep(both(gives_up, (ahead ^ lot) > splat(fresh)), faded(ahead));
        const Mask follows = inherited > zeros();
        const Int claim = select(follows, inherited, max(own, max(faded(held), heard)));

        const Mask is_news = heard > faded(held);
        const Mask goes_against = either(is_in_the_way, but_not(dot(claimed, way_) < zeros(), is_resting));
        const Mask yields = either(follows, both(claim > own, either(both(is_news, goes_against),
                                                                     but_not(has(stance_, stance_yielding), is_news))));

        const Pair back = choose(is_resting, claimed, Pair{zeros(), zeros()} - way_);
        const Pair retreat =
            reduced<12>(back * (top_speed * splat(temperament::back_off * 16 / way_length)) +
                        choose(follows, backing_away_, away_) * part(top_speed, temperament::step_away));
        desired = choose(
            yields, choose(either(follows, heard > zeros()), retreat, reduced<8>(desired * splat(temperament::creep))),
            desired);
        const Int kept_way = pack_way(choose(is_news, Pair{zeros(), zeros()} - claimed, way_));
        mood = select(both(yields, is_resting), (mood & splat(~mood::frustration)) | kept_way, mood);
        return mood | shift_left<mood::claim_shift>(claim) | keep(yields, splat(mood::yielding));
    }

private:
    Int stance_;
    Pair way_;
    Mask is_opposed_ = no_lanes();
    Int loudest_ = zeros();
    Int backing_ = zeros();
    Pair backing_away_{zeros(), zeros()};
    Pair away_{zeros(), zeros()};
};

}  // namespace fixstep::HWY_NAMESPACE::crowd
HWY_AFTER_NAMESPACE();

#endif
