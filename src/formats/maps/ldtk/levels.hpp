#pragma once

#include <vector>

#include <fixstep/formats/level.hpp>

#include "formats/maps/pixels.hpp"
#include "formats/maps/syntax/tree.hpp"

namespace fixstep::formats {

struct LdtkLevel {
    Node node;
    Pixels corner;
    Pixels size;
};

/// The levels that the options ask for, each in its place. What they leave out unasked is noted in `survey`.
std::vector<LdtkLevel> choose_levels(const Node& project, const MapOptions& options, Pixels cell, MapSurvey& survey);

}  // namespace fixstep::formats
