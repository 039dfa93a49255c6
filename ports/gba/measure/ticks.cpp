// Times the ticks of the errand scene that the build names.

#include <optional>

#include "measure/errands.hpp"
#include "measure/report.hpp"

using namespace fixstep;
using namespace fixstep::gba;

namespace {

using Scene = Errands<FIXSTEP_BODIES, FIXSTEP_BODIES_MEET>;

// A desktop's pointers and padding take more than the console's.
FIXSTEP_GBA_EWRAM std::array<std::byte, 20000 * sizeof(void*)> memory;
FIXSTEP_GBA_EWRAM std::optional<Scene> scene_memory;

}  // namespace

int main() {
    const size_t world_size = World::memory_needed(Scene::world_def);
    size_t level_size = 0;
    Tally cycles;
    for (const uint32_t seed : {1, 2, 3}) {
        World world(Scene::world_def, std::span(memory).first(world_size));
        Scene* const scene = &scene_memory.emplace(world, seed);
        level_size = world.level_memory_needed(scene->level());
        require(world.set_level(scene->level(), std::span(memory).subspan(world_size)));
        require(scene->populate());
        while (world.tick() < Scene::ticks) {
            const std::span<const Scene::Order> orders = scene->next_orders();
            cycles.add(cycles_of([&] {
                for (const Scene::Order& order : orders) scene->give(order);
                require(world.step());
            }));
        }
        report_hash("world", world.hash());
    }
    cycles.report_as("tick");
    report_memory(world_size + level_size);
}
