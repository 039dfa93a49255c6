#pragma once

// All of the core.

#include <fixstep/baked.hpp>
#include <fixstep/collide.hpp>
#include <fixstep/math.hpp>
#include <fixstep/move.hpp>
#include <fixstep/navigate.hpp>
#include <fixstep/rollback.hpp>
#include <fixstep/steer.hpp>
#include <fixstep/world.hpp>
