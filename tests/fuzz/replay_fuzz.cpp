// Opens a replay and, if it is accepted, plays it whatever its hashes say, and now and then seeks in it and
// compares it with itself.

#include <fixstep/rollback.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::byte* bytes, size_t size) {
    using namespace fixstep;
    constexpr ReplayDef def{.max_memory = 8 << 20};
    Replay replay({bytes, size}, def);
    if (!replay.status()) return 0;
    const ReplayInfo& info = replay.info();
    while (replay.tick() < info.last_tick && replay.tick() - info.first_tick < 12) {
        static_cast<void>(replay.inputs(replay.tick()));
        if (const Status status = replay.step(); !status && status.error() != Error::desync) return 0;
    }
    if (replay.tick() < info.last_tick || size % 8 != 0) return 0;
    replay.seek(info.first_tick + (info.last_tick - info.first_tick) / 2);
    Replay other({bytes, size}, def);
    static_cast<void>(first_difference(replay, other));
    return 0;
}
