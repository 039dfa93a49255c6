#pragma once

#include "demo/game.hpp"

namespace fixstep::gba {

/// Loads the art and lays out the level's tiles.
void open_screen(const Level& level);

/// Sleeps until another frame can be drawn.
void wait_for_room();

/// Adds a frame to those that the vertical blank shows in turn.
void draw(const Game& game, bool is_rewinding);

/// How many blanks have found no frame ready.
uint32_t missed_frames();

}  // namespace fixstep::gba
