#pragma once

#include "formats/maps/pixels.hpp"
#include "formats/maps/syntax/tree.hpp"

namespace fixstep::formats {

/// Of a place that a drag left between pixels, Tiled saves 6 digits in TMX and 15 in JSON. A number with more than
/// anyone types is rounded to 6, so that both give the same level.
Wide read_tiled_number(const Node& node, Wide fallback = {});

inline Pixels read_tiled_pair(const Node& node, std::string_view x, std::string_view y, Pixels fallback = {}) {
    return {read_tiled_number(node[x], fallback.x), read_tiled_number(node[y], fallback.y)};
}

}  // namespace fixstep::formats
