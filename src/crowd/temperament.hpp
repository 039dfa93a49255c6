#pragma once

// The constants of avoidance, in 256ths unless a comment says otherwise. They were found by searching against the
// standard workloads and game maps, and changing any of them changes simulation results.

#include <cstdint>

namespace fixstep::temperament {

// How far an agent looks.
inline int32_t look_per_size = 2656;  ///< The way that it covers in its time horizon, of its size.
inline int32_t look_past_goal = 564;  ///< Of its size.
inline int32_t search_range = 270;    ///< Of that look.
inline int32_t search_lead = 52;      ///< Neighbours are chosen round the point that it reaches after this much.

// What it asks of each neighbour.
inline int32_t margin = 7;            ///< Added to the two radii.
inline int32_t parting_speed = 544;   ///< From inside the margin: of the depth, in one horizon.
inline int32_t right_hand_bias = 14;  ///< The slope within which a meeting counts as head-on.
inline int32_t share_of_change = 55;  ///< Between equals. Under a half is smoother, and next tick takes more.
inline int32_t share_of_slack = 161;
inline int32_t deference = 80;        ///< More share for one at rest, and less for one on its way.
inline int32_t firmest_line = 895;    ///< The most that one neighbour can change a velocity, of the top speed.
inline int32_t wall_approach = 1520;  ///< Of the gap, in one horizon.

// Being held up.
inline int32_t frustration_rate = 300;  ///< Per second.
inline int32_t turn_when_blocked = 133;
inline int32_t turn_when_frustrated = 109;
inline int32_t ease_when_blocked = 114;

// Right of way.
inline int32_t claim_above = 160;   ///< Frustration.
inline int32_t listen_above = 160;  ///< Frustration.
inline int32_t earshot = 111;       ///< Added to the two radii.
inline int32_t back_off = 141;      ///< Of the top speed, as are the next three.
inline int32_t step_away = 31;
inline int32_t step_right = 22;
inline int32_t creep = 51;
inline int32_t claim_hops = 55;
inline int32_t opposed_below = 16;

// Packs.
inline int32_t touching = 48;  ///< Added to the two radii.

}  // namespace fixstep::temperament
