#pragma once

// Snapshots to keep or send. They load on every platform and in every later release.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <fixstep/world.hpp>

namespace fixstep {

/// Rises with each release in which the same calls give other results or hashes. Peers must share it.
inline constexpr uint32_t simulation_revision = 1;

/// The version of the stored form that this release writes.
inline constexpr uint32_t snapshot_version = 1;

struct SnapshotInfo {
    uint32_t version = 0;
    uint32_t revision = 0;  ///< The `simulation_revision` that stored it.
    uint32_t tick = 0;
    uint64_t level = 0;  ///< As `level_hash`.
    size_t size = 0;     ///< In bytes.
    WorldDef def{};      ///< Makes a world that takes it, once that has the level and the regions.
};

[[nodiscard]] size_t stored_size(const World& world);
/// Returns the size written. Only the first form allocates.
size_t store_snapshot(const World& world, std::vector<std::byte>& stored);
Result<size_t> store_snapshot(const World& world, std::span<std::byte> buffer);

/// Checks everything, so the bytes may come from anywhere, and may go on past the snapshot. The world must have the
/// same level, regions, tick rate and routing settings, and room for what the snapshot holds.
///
/// So that a refusal can leave the world as it was, it is first saved: to the heap, or to `scratch` if that is not
/// empty, which takes `world.snapshot_size()` bytes.
Status load_snapshot(World& world, std::span<const std::byte> stored, std::span<std::byte> scratch = {});

[[nodiscard]] Result<SnapshotInfo> describe_snapshot(std::span<const std::byte> stored);

/// Names the world's level as it was loaded, before any edits. Zero for one with no tiles or walls.
[[nodiscard]] uint64_t level_hash(const World& world);

}  // namespace fixstep
