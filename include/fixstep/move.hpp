#pragma once

// Moving one thing among others, with or without a world.

#include <fixstep/move/character.hpp>
#include <fixstep/move/collider.hpp>
#include <fixstep/move/response.hpp>
#include <fixstep/move/surroundings.hpp>
