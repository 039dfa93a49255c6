#pragma once

#include <fixstep/formats.h>

#include <optional>

#include <fixstep/simulation.hpp>

#include "capi/handles.hpp"

namespace fixstep::capi {

/// What an `fxs_simulation` is.
struct RunningScene {
    formats::Scene scene;
    std::optional<Simulation> simulation;
    fxs_world world{};
};

template <>
struct Handle<fxs_simulation> : DirectHandle<fxs_simulation, RunningScene> {};

}  // namespace fixstep::capi
