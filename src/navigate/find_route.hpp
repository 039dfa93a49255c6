#pragma once

#include <span>

#include "navigate/atlas.hpp"

namespace fixstep {

/// What `Router::find_route` does, for any holder of an atlas.
Result<Route> find_route(const Level& level, Atlas& atlas, const RouteQuery& query, std::span<Vec2> points);

}  // namespace fixstep
