#pragma once

// The calls of `NotedCalls` as bytes: a call's number, and then its arguments.

#include <vector>

#include "base/bytes.hpp"
#include "world/journal.hpp"

namespace fixstep::replay {

inline constexpr int step_call = NotedCalls::number_of<&World::step>();

/// Takes what `Journal::note_call` is given.
void append_call(std::vector<std::byte>& out, int number, const void* const* arguments);

/// Reads one call and makes it. If it is malformed, `in` fails and no call is made.
void play_call(ByteReader& in, World& world);

}  // namespace fixstep::replay
