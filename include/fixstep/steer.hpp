#pragma once

// Steering as pure functions, which need no world.

#include <fixstep/steer/landing.hpp>
#include <fixstep/steer/mover.hpp>
