#pragma once

// Shapes, sweeps and the level.

#include <fixstep/collide/aline.hpp>
#include <fixstep/collide/hit.hpp>
#include <fixstep/collide/level.hpp>
#include <fixstep/collide/level_def.hpp>
#include <fixstep/collide/shape.hpp>
#include <fixstep/collide/sweep.hpp>
