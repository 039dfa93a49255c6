#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <fixstep/baked/marker.hpp>
#include <fixstep/base/memory.hpp>
#include <fixstep/collide/level.hpp>

namespace fixstep {

/// A baked level, opened for `set_level`. Once that has copied it and the markers are read, it is needed no more.
class BakedLevel {
public:
    /// Checks and unpacks `bytes`, which may lie at any address and go on past the level. The markers' text stays in
    /// them. Memory comes from the heap, or from `block` if that is not empty. After a refusal the level is empty.
    Status open(std::span<const std::byte> bytes, std::span<std::byte> block = {});
    [[nodiscard]] static Result<size_t> memory_needed(std::span<const std::byte> bytes);

    [[nodiscard]] const LevelDef& def() const { return def_; }
    [[nodiscard]] std::span<const Marker> markers() const { return markers_; }

private:
    Memory memory_;
    LevelDef def_;
    std::span<const Marker> markers_;
};

/// Appends the baked form to `out`. It is the same on every platform, and every later release opens it.
Status bake_level(const LevelDef& def, std::span<const Marker> markers, std::vector<std::byte>& out);

/// The same for a level as it was loaded, before any edits. A world that loads the result takes the snapshots of the
/// world that has this level.
Status bake_level(const Level& level, std::vector<std::byte>& out);
/// The same for a level as it is now, as an editor in a game would save it.
Status bake_edited_level(const Level& level, std::vector<std::byte>& out);

}  // namespace fixstep
