#pragma once

#include <memory>
#include <string>
#include <vector>

#include <fixstep/formats/loaded.hpp>
#include <fixstep/world/behaviour.hpp>

namespace fixstep::formats {

/// A behaviour before there is a world to give out ids.
struct SceneBehaviour {
    /// A `BodyId` in it stands for `body_names[slot]`, and a `PointsId` for `points`.
    Behaviour behaviour{};
    Influence influence{};
    std::vector<std::string> body_names{};
    std::shared_ptr<const std::vector<Vec2>> points{};  ///< One list serves all the bodies of a group.
    Place place{};
};

}  // namespace fixstep::formats
