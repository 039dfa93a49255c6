#pragma once

#include "demo/game.hpp"

namespace fixstep::gba {

/// Loads the art and lays out the level's tiles.
void open_screen(const Level& level);

/// Waits for the vertical blank. Returns false if one began since the last call, so that a frame was missed.
bool wait_for_frame();

/// Call it during the blank.
void draw(const Game& game, bool is_rewinding);

}  // namespace fixstep::gba
