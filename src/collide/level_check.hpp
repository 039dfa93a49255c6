#pragma once

#include <cstdint>

#include <fixstep/collide/level_def.hpp>

namespace fixstep {

/// Whether a level can be loaded, and if not, why.
Status check_level(const LevelDef& def);

/// The pieces of all shaped tile kinds and walls.
int64_t loaded_piece_count(const LevelDef& def);

}  // namespace fixstep
