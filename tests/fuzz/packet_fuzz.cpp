// Gives a timeline packets, each after a byte that holds its size, and plays and answers after each.

#include <algorithm>
#include <array>

#include <fixstep/rollback.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::byte* bytes, size_t size) {
    using namespace fixstep;
    struct Idle final : Game {
        void play_tick(World& world, const Inputs& /*inputs*/) override { world.step(); }
    } game;
    static World world({.max_bodies = 1});
    static const Snapshot start = [] {
        Snapshot snapshot;
        world.save(snapshot);
        return snapshot;
    }();
    world.restore(start);
    Timeline timeline(world, game, {.players = 3, .input_size = 1, .prediction_window = 3, .history = 6});
    timeline.drop_player(2, 9);
    for (std::span rest(bytes, size); !rest.empty();) {
        const size_t count = std::min(static_cast<size_t>(rest[0]), rest.size() - 1);
        timeline.read_packet(rest.subspan(1, count));
        timeline.add_local_input(rest.first(1));
        rest = rest.subspan(1 + count);
        timeline.advance();
        std::array<std::byte, 70> answer{};
        for (const int32_t peer : {1, 2}) {
            timeline.write_packet(peer, answer);
            static_cast<void>(timeline.lead(peer));
        }
    }
    return 0;
}
