#pragma once

// Readers of scene and level files. Link fixstep::formats.

#include <fixstep/formats/level.hpp>
#include <fixstep/formats/loaded.hpp>
#include <fixstep/formats/populate.hpp>
#include <fixstep/formats/scene.hpp>
