#pragma once

#include <vector>

#include "base/bytes.hpp"
#include "world/game_regions.hpp"

namespace fixstep::replay {

/// A copy of the game's regions, by which to tell what has changed in them.
class RegionShadow {
public:
    void copy(const GameRegions& regions);
    /// For each run that differs from the copy: the region's number, the offset and the bytes. The copy then follows.
    void append_changes(const GameRegions& regions, std::vector<std::byte>& out);

private:
    std::vector<std::byte> bytes_;
};

/// Returns whether they were well formed.
bool apply_region_changes(Bytes changes, const GameRegions& regions);

}  // namespace fixstep::replay
