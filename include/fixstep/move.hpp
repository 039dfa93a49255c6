#pragma once

// Moving one thing among others, with or without a world.

#include <fixstep/move/response.hpp>
