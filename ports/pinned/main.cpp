// Plays the pinned scenes in each way that this platform can, for tools/compare_platforms.py.
//
// With no argument it prints "hashes SCENE WAY HASH..." with a hash for each tick, and "snapshot SCENE HEX" from the
// middle of each scene. With "resume" it reads such snapshots, plays on from each, and prints its hashes.

#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include <fixstep/rollback.hpp>

#include "math_sample.hpp"
#include "scene.hpp"

#ifndef __wasm__
#include "support/scrambled_threads.hpp"
#endif

namespace fixstep::pinned {
namespace {

void require(Status status, const Scene& scene) {
    if (status) return;
    std::fprintf(stderr, "%s: %s\n", scene.name, status.message().c_str());
    std::exit(1);
}

World make_world(const Scene& scene, Simd simd = Simd::best, Executor* executor = nullptr) {
    WorldDef def = scene.world;
    def.simd = simd;
    def.executor = executor;
    World world(def);
    require(world.status(), scene);
    require(world.set_level(scene.level), scene);
    return world;
}

/// Plays to the end, and returns the stored snapshot of the middle tick.
std::vector<std::byte> play_out(const Scene& scene, World world, const std::string& way) {
    std::vector<std::byte> stored;
    std::printf("hashes %s %s", scene.name, way.c_str());
    while (world.tick() < scene.ticks) {
        if (world.tick() == scene.ticks / 2) store_snapshot(world, stored);
        Turn turn(world);
        scene.play(turn);
        std::printf(" %016" PRIx64, turn.finish());
        require(turn.refusal(), scene);
    }
    std::puts("");
    return stored;
}

void play_every_way(const Scene& scene) {
    std::vector<std::byte> stored;
    for (const Simd simd : all_sets) {
        if (is_supported(simd)) stored = play_out(scene, make_world(scene, simd), to_string(simd));
    }
#ifndef __wasm__
    testing::ScrambledThreads threads;
    play_out(scene, make_world(scene, Simd::best, &threads), "2-threads");
#endif
    std::printf("snapshot %s ", scene.name);
    for (const std::byte byte : stored) std::printf("%02x", std::to_integer<unsigned>(byte));
    std::puts("");
}

void sample_math_every_way() {
    for (const Simd simd : all_sets) {
        if (!is_supported(simd)) continue;
        std::printf("hashes math %s", to_string(simd));
        for (uint32_t part = 0; part < math_sample_parts; ++part) std::printf(" %016" PRIx64, sample_math(part, simd));
        std::puts("");
    }
}

void resume_snapshots() {
    for (char name[32]; std::scanf(" snapshot %31s ", name) == 1;) {
        std::vector<std::byte> stored;
        for (char digits[3]; std::scanf("%2[0-9a-f]", digits) == 1;)
            stored.push_back(static_cast<std::byte>(std::strtoul(digits, nullptr, 16)));
        for (const Scene* scene : scenes) {
            if (std::string(name) != scene->name) continue;
            World world = make_world(*scene);
            require(load_snapshot(world, stored), *scene);
            play_out(*scene, std::move(world), "resumed");
        }
    }
}

}  // namespace
}  // namespace fixstep::pinned

int main(int count, char** /*arguments*/) {
    using namespace fixstep::pinned;
    if (count > 1) {
        resume_snapshots();
        return 0;
    }
    sample_math_every_way();
    for (const Scene* scene : scenes) play_every_way(*scene);
    return 0;
}
