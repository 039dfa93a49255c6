#pragma once

// Paths over grids, flow fields, and routes through a level.

#include <fixstep/navigate/cell.hpp>
#include <fixstep/navigate/cost.hpp>
#include <fixstep/navigate/flow_field.hpp>
#include <fixstep/navigate/path_grid.hpp>
#include <fixstep/navigate/router.hpp>
