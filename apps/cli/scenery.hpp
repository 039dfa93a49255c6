#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <fixstep/formats/level.hpp>

#include "recording.hpp"

namespace fixstep::cli {

/// What changes in a run besides its bodies: the sensors, and the tiles and walls that are edited.
class Scenery {
public:
    /// A wall stands from `first_tick` to below `end_tick`.
    struct Wall {
        formats::WallDescription description;
        uint32_t first_tick = 0;
        uint32_t end_tick = UINT32_MAX;
    };

    /// The cells as they were loaded, which must outlive it.
    explicit Scenery(std::span<const uint16_t> cells) : loaded_cells_(cells) {}

    /// Ticks count from 0, one at a time.
    void add(const World& world, uint32_t tick);

    [[nodiscard]] const std::vector<Wall>& walls() const { return walls_; }
    /// The number of sensors' lives and each with its tracks, then the number of edited cells and each with its kind.
    void append_to(std::string& bytes);

private:
    struct SensorTracks {
        Life<SensorId> life;
        Track<2> position;
        Track<1> state{0, 0};
    };
    struct CellTrack {
        uint16_t kind;
        uint32_t since = 0;  ///< The first tick that has no key yet.
        Track<1> kinds{0, 0};

        void add(uint32_t tick, uint16_t new_kind) {
            kinds.add(tick, {kind = new_kind});
            since = tick + 1;
        }
    };

    void add_cells(const Level& level, uint32_t tick);
    void add_walls(const Level& level, uint32_t tick);

    std::span<const uint16_t> loaded_cells_;
    Lives<SensorTracks> sensors_;
    std::optional<uint64_t> edits_;  ///< Their digest, as last seen.
    std::vector<Wall> walls_;
    std::map<uint32_t, size_t> standing_;  ///< The place in `walls_` of the wall in each slot.
    std::map<int32_t, CellTrack> cells_;   ///< By index in the map.
};

}  // namespace fixstep::cli
