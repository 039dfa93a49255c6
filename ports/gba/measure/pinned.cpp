// The math sample and the pinned scenes that fit in memory, for tools/compare_platforms.py.

#include "math_sample.hpp"
#include "measure/report.hpp"
#include "scene.hpp"

namespace {

using namespace fixstep;
using namespace fixstep::gba;
using namespace fixstep::pinned;

FIXSTEP_GBA_EWRAM std::array<std::byte, 250 * 1024> memory;

void print_hash(uint64_t hash) {
    std::array<char, 17> text{' '};
    for (size_t place = 16; place > 0; --place, hash >>= 4) text[place] = "0123456789abcdef"[hash & 15];
    print({text.data(), text.size()});
}

void play(const Scene& scene) {
    const size_t world_size = World::memory_needed(scene.world);
    World world(scene.world, std::span(memory).first(world_size));
    require(world.set_level(scene.level, std::span(memory).subspan(world_size)));
    for (const std::string_view part : {"hashes ", scene.name, " scalar"}) print(part);
    while (world.tick() < scene.ticks) {
        pinned::Turn turn(world);
        scene.play(turn);
        print_hash(turn.finish());
        require(turn.refusal());
    }
    print("\n");
}

}  // namespace

int main() {
    print("hashes math scalar");
    for (uint32_t part = 0; part < math_sample_parts; ++part) print_hash(sample_math(part, Simd::scalar));
    print("\n");
    for (const Scene* scene : {&contacts, &far_corners, &characters, &behaviours, &orders}) play(*scene);
}
