// Loads a stored snapshot into a world that is in use. If it is accepted, the world must be safe to play on and to
// store and load again. If it is refused, the world must be as it was.

#include <cstdlib>
#include <random>

#include "rollback/random_game.hpp"
#include "rollback/stored/form.hpp"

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

extern "C" size_t LLVMFuzzerMutate(std::byte* bytes, size_t size, size_t most);

// Most changes at random only break the framing, so it mostly changes whole words, and of each array equally often.
extern "C" size_t LLVMFuzzerCustomMutator(std::byte* bytes, size_t size, size_t most, unsigned seed) {
    std::mt19937 random(seed);
    std::vector<Bytes> arrays;
    if (const Result<stored::Form> form = stored::Form::open({bytes, size}); form.ok()) {
        form->for_each_section([&](const stored::Section& section) {
            if (section.rows.size() >= sizeof(uint32_t)) arrays.push_back(section.rows);
        });
    }
    if (arrays.empty() || random() % 8 == 0) return LLVMFuzzerMutate(bytes, size, most);

    const Bytes rows = arrays[random() % arrays.size()];
    const auto any_word = [&] { return rows.subspan(random() % (rows.size() / sizeof(uint32_t)) * sizeof(uint32_t)); };
    const Bytes place = any_word();
    const auto old = ByteReader(place).take<uint32_t>();
    const auto noise = static_cast<uint32_t>(random());
    const std::array<uint32_t, 9> choices{old ^ (1U << (noise % 32)),
                                          old + noise % 5 - 2,
                                          noise,
                                          noise >> (noise % 32),
                                          0,
                                          INT32_MAX,
                                          1U << 31,
                                          UINT32_MAX,
                                          ByteReader(any_word()).take<uint32_t>()};
    ByteWriter(bytes + (place.data() - bytes)).put(choices[random() % choices.size()]);
    return size;
}

extern "C" int LLVMFuzzerTestOneInput(const std::byte* bytes, size_t size) {
    // The seed picks the level, and at most one takes the snapshot.
    static std::array<Host, 4> hosts{Host(0), Host(1), Host(2), Host(5)};
    for (auto& [game, start, hash] : hosts) {
        const Status status = load_snapshot(game.world, {bytes, size});
        if (status.error() == Error::mismatch) continue;
        if (status) {
            game.world.step();
            game.play();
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
