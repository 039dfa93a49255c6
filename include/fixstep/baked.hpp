#pragma once

// Levels in a compact form that the core reads with no parser.

#include <fixstep/baked/baked_level.hpp>
#include <fixstep/baked/marker.hpp>
