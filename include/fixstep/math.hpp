#pragma once

// Fixed-point numbers, angles, vectors and their functions. Each header also stands alone.

#include <fixstep/math/angle.hpp>
#include <fixstep/math/batch.hpp>
#include <fixstep/math/checked.hpp>
#include <fixstep/math/exponential.hpp>
#include <fixstep/math/fixed.hpp>
#include <fixstep/math/random.hpp>
#include <fixstep/math/reciprocal.hpp>
#include <fixstep/math/text.hpp>
#include <fixstep/math/traits.hpp>
#include <fixstep/math/trigonometry.hpp>
#include <fixstep/math/vec2.hpp>
#include <fixstep/math/vec2_geometry.hpp>
#include <fixstep/math/wide.hpp>
#include <fixstep/math/yaw.hpp>
