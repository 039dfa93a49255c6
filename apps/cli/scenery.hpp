#pragma once

#include <map>
#include <string>
#include <vector>

#include <fixstep/simulation.hpp>

#include "track.hpp"

namespace fixstep::cli {

/// What changes in a run besides its bodies: the sensors, and the tiles and walls that commands edit.
class Scenery {
public:
    explicit Scenery(const formats::Scene& scene);

    void add(const Simulation& simulation);

    /// Each sensor's shape and tracks, whether each named wall stands, then each edited cell and its kind.
    void append_to(std::string& bytes);

private:
    struct SensorTracks {
        Shape shape;
        Track<2> position;
        Track<1> state{0, 0};
    };

    std::vector<SensorTracks> sensors_;
    std::vector<Track<1>> walls_;
    std::map<int32_t, Track<1>> cells_;  ///< By index in the map.
};

}  // namespace fixstep::cli
