#pragma once

#include "navigate/grid.hpp"
#include "navigate/search.hpp"

namespace fixstep {

/// What a `PathGrid` holds.
struct PathGridData {
    PreparedGrid grid;
    PathSearch search;
};

}  // namespace fixstep
