#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace fixstep {

struct Engine;
class StateWalker;

/// For a walker that only reads.
void read_state(const Engine& engine, StateWalker& walker);

/// Writes the engine's arrays back from a snapshot that it took, and leaves its regions, level and caches alone.
void copy_state_back(Engine& engine, std::span<const std::byte> snapshot);

/// Call these before and after writing the state. The second makes the level and the caches agree with it.
void begin_restore(Engine& engine);
void finish_restore(Engine& engine);

/// What `World::hash` gave when the engine took this snapshot.
uint64_t hash_of_snapshot(const Engine& engine, std::span<const std::byte> snapshot);

}  // namespace fixstep
