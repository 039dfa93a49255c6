#pragma once

// The constants of avoidance, in 256ths unless a comment says otherwise. They were found by searching against the
// standard workloads, two-way passages and game maps together. Changing any of them changes simulation results.

#include <cstdint>

namespace fixstep::temperament {

// How far an agent looks: the way that it covers in its time horizon.
inline constexpr int32_t look_per_size = 3500;
inline constexpr int32_t look_past_goal = 200;  ///< Of its size: at most 256.
inline constexpr int32_t least_look = 64;       ///< In units of 2 raw.
inline constexpr int32_t look_cut_gain = 2334;  ///< How frustration shortens it in a queue.
inline constexpr int32_t look_cut_open = 280;   ///< The same in the open.
inline constexpr int32_t look_cut = 230;        ///< The most that it is shortened.
inline constexpr int32_t search_range = 240;    ///< Of the look: at most 256.
inline constexpr int32_t search_lead = 56;      ///< Neighbours are chosen round the point this much of the look ahead.
inline constexpr int32_t queue_lead = 192;      ///< The same in a queue.

// Rounding a bend, of its size.
inline constexpr int32_t lane_offset = 98;  ///< How far outside it an agent aims.
inline constexpr int32_t bend_watch = 400;  ///< This near its target, it looks for the next bend on every tick.
inline constexpr int32_t bend_round = 300;  ///< This near, one that is hard pressed goes on without seeing the next.

// What it asks of each neighbour and wall.
/// In whole sums of the two radii. Past this, one that draws away or will pass as far aside is asked nothing.
inline constexpr int32_t wide_berth = 2;
inline constexpr int32_t margin = 2;              ///< Added to the two radii.
inline constexpr int32_t parting_speed = 25000;   ///< From inside the margin: of the depth, in one horizon.
inline constexpr int32_t right_hand_bias = 8;     ///< The slope within which a meeting counts as head-on.
inline constexpr int32_t share_of_change = 80;    ///< Under a half is smoother, and the next tick takes more.
inline constexpr int32_t frustrated_share = 111;  ///< More of it when wholly frustrated.
inline constexpr int32_t share_of_slack = 30;     ///< Of the room to spare that it may use in one tick.
inline constexpr int32_t frustrated_slack = 264;
inline constexpr int32_t deference = 256;    ///< More share for one at rest, and less for one on its way.
inline constexpr int32_t queue_slack = 134;  ///< More of it in a queue.
inline constexpr int32_t precedence = 327;   ///< In a queue: more share for the one behind, and less for the one ahead.
inline constexpr int32_t same_queue_above = 17;  ///< As `oncoming_below`: two who are more opposed form no queue.
inline constexpr int32_t queue_jump =
    512;                             ///< Of a fourteenth of the two radii: how far behind a longer route lets one lead.
inline constexpr int32_t hope = 41;  ///< Of a seventh: how much desires count beside velocities, outside a queue.
inline constexpr int32_t hope_at_rest = 150;
inline constexpr int32_t inertia = 120;        ///< Of the present velocity, when not held up at all.
inline constexpr int32_t swept_back = 140;     ///< The fastest that traffic drives it backward, of the top speed.
inline constexpr int32_t firmest_line = 2300;  ///< The most that one neighbour can change a velocity, of the top speed.
inline constexpr int32_t wall_approach = 24554;  ///< Of the gap, in one horizon.

// Being held up. A turn adds that share of the desired velocity, turned to the right.
inline constexpr int32_t frustration_rate = 338;  ///< Per second.
inline constexpr int32_t turn_when_blocked = 90;
inline constexpr int32_t turn_when_frustrated = 280;
inline constexpr int32_t turn_in_traffic = 284;
inline constexpr int32_t turn_when_disputed = 235;
inline constexpr int32_t oncoming_below = 24;  ///< In 49ths: the cosine, negated, past which a neighbour is traffic.
inline constexpr int32_t ease_when_blocked = 97;
inline constexpr int32_t ease_when_frustrated = 6;
inline constexpr int32_t urge_when_blocked = 199;  ///< In a queue it presses on instead, and so slides past at speed.
inline constexpr int32_t urge_when_frustrated = 180;
inline constexpr int32_t jammed_above = 247;  ///< Frustration.
inline constexpr int32_t loosening = 82;      ///< Of the desired velocity, backward.

// Right of way.
inline constexpr int32_t claim_after = 967;   ///< Of a second without headway.
inline constexpr int32_t claim_above = 191;   ///< Frustration.
inline constexpr int32_t listen_above = 190;  ///< Frustration.
inline constexpr int32_t opposed_below = 34;  ///< As `oncoming_below`.
inline constexpr int32_t earshot = 153;       ///< Added to the two radii.
inline constexpr int32_t claim_hops = 55;     ///< How many ticks or hops a claim lasts: below 63.
inline constexpr int32_t back_off = 101;      ///< Of the top speed.
inline constexpr int32_t step_away = 145;     ///< Of the top speed.
inline constexpr int32_t creep = 24;          ///< Of the desired velocity, once out of earshot.

// Near the goal.
inline constexpr int32_t standstill_above = 220;  ///< Frustration.
inline constexpr int32_t nudged_within = 5;  ///< In sizes: one that is pushed no further off still counts as resting.
inline constexpr int32_t touching = 48;      ///< Added to the two radii, in a pack.

}  // namespace fixstep::temperament
