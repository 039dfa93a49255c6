#pragma once

// A replay file, as docs/rollback-formats.md gives it: a signature, and then records.

#include <cstdint>
#include <string_view>
#include <vector>

#include <fixstep/rollback/replay.hpp>

#include "base/bytes.hpp"

namespace fixstep::replay {

inline constexpr std::string_view magic =
    "\x89"
    "FXR\r\n\x1A\n";

enum class RecordKind : uint8_t { start = 1, level, key_frame, jump, tick, end };

/// Frames a record that is to lie at `offset` in its file.
void append_record(std::vector<std::byte>& out, uint64_t offset, RecordKind kind, Bytes payload);

struct StartRecord {
    ReplayInfo info;
    uint64_t hash = 0;

    void append_to(std::vector<std::byte>& out) const;
    static Status read(Bytes payload, StartRecord& record);
};

struct TickRecord {
    uint64_t hash = 0;  ///< After it.
    Inputs inputs{};
    Bytes region_changes{};
    Bytes calls{};

    void append_to(std::vector<std::byte>& out) const;
    static Result<TickRecord> read(Bytes payload);
};

/// A stored snapshot, and the baked level that it belongs to.
struct KeyFrame {
    uint32_t tick;
    Bytes level;
    Bytes snapshot;
};

/// Where everything is in a file whose checksums and order of records are good.
class Contents {
public:
    StartRecord start;
    std::vector<Bytes> ticks;
    std::vector<KeyFrame> key_frames;  ///< In order. The first is of the first tick.
    std::vector<KeyFrame> jumps;       ///< In order. Each comes before the calls of its tick.

    Status read(Bytes file);

private:
    Status take(RecordKind kind, Bytes payload);

    Bytes level_;
};

}  // namespace fixstep::replay
