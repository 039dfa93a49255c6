#include "world/motion/rounds.hpp"

namespace fixstep {

// The last round of a run leaves both sets empty for the next.
Rounds::Rounds(Engine& world)
    : engine(world),
      bodies(world.bodies),
      grid(world.grid),
      motion(world.motion),
      choosing(motion.waiting[0]),
      woken_(motion.waiting[1]) {}

bool Rounds::begin_round() {
    for (int32_t rank = choosing_ranks.begin; rank < choosing_ranks.end; rank += 32) choosing.words[rank / 32] = 0;
    std::swap(choosing, woken_);
    choosing_ranks = std::exchange(woken_ranks_, {});
    choosing_ranks.begin &= ~31;
    choosing_count_ = 0;
    for (int32_t rank = choosing_ranks.begin; rank < choosing_ranks.end && choosing_count_ < fewest_to_share;
         rank += 32)
        choosing_count_ += std::popcount(choosing.words[rank / 32]);
    if (choosing_count_ == 0) return false;
    // Only a queue of this many bodies gets so far, and a round's number does no more than order pushes.
    if (motion.round < UINT16_MAX) ++motion.round;
    return true;
}

}  // namespace fixstep
