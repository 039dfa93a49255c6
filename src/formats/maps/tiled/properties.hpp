#pragma once

#include "formats/maps/properties.hpp"

namespace fixstep::formats {

/// What a map, layer, tile or object has under `properties`, with classes and lists spread out.
Properties read_tiled_properties(const Node& list);

}  // namespace fixstep::formats
