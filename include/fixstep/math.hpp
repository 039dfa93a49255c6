#pragma once

// Fixed-point numbers, angles, vectors and their functions.

#include <fixstep/math/angle.hpp>
#include <fixstep/math/fixed.hpp>
#include <fixstep/math/vec2.hpp>
#include <fixstep/math/wide.hpp>
