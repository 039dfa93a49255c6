#pragma once

// Steering as pure functions, which need no world.

#include <fixstep/steer/avoidance.hpp>
#include <fixstep/steer/behaviours.hpp>
#include <fixstep/steer/blend.hpp>
#include <fixstep/steer/flocking.hpp>
#include <fixstep/steer/following.hpp>
#include <fixstep/steer/formation.hpp>
#include <fixstep/steer/landing.hpp>
#include <fixstep/steer/launch.hpp>
#include <fixstep/steer/mover.hpp>
#include <fixstep/steer/vehicle.hpp>
