// Loads a stored snapshot into a world that is in use. If it is accepted, the world must be safe to play on and to
// store and load again. If it is refused, the world must be as it was.

#include <cstdlib>

#include "rollback/random_game.hpp"

namespace {

using namespace fixstep;

struct Host {
    explicit Host(uint64_t seed) : game(seed) {
        for (int tick = 0; tick < 20; ++tick) game.play();
        game.world.save(start);
        hash = game.world.hash();
    }

    testing::RandomGame game;
    Snapshot start;
    uint64_t hash = 0;
};

void require(bool condition) {
    if (!condition) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::byte* bytes, size_t size) {
    // The seed picks the level, and at most one takes the snapshot.
    static std::array<Host, 4> hosts{Host(0), Host(1), Host(2), Host(7)};
    for (auto& [game, start, hash] : hosts) {
        const Status status = load_snapshot(game.world, {bytes, size});
        if (status.error() == Error::mismatch) continue;
        if (status) {
            game.world.step();
            for (int tick = 0; tick < 2; ++tick) game.play();
            std::vector<std::byte> again;
            store_snapshot(game.world, again);
            require(load_snapshot(game.world, again).ok());
            game.world.restore(start);
        }
        require(game.world.hash() == hash);
        break;
    }
    return 0;
}
