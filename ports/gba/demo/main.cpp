// The demo on the console. It logs the keys of each frame, and Select logs its hash and what it has cost.

#include "demo/game.hpp"
#include "demo/screen.hpp"
#include "measure/report.hpp"

int main() {
    using namespace fixstep::gba;
    constexpr uintptr_t key_register = 0x04000130;

    Game game;
    open_screen(game.world().level());
    Tally cycles;
    while (true) {
        wait_for_room();
        const uint32_t keys = ~memory_at<uint16_t>(key_register) & 0x3FF;
        cycles.add(cycles_of([&] {
            game.play(keys);
            draw(game, (keys & key::b) != 0);
        }));
        report("keys", "held", keys);
        if ((keys & key::select) == 0) continue;
        report_hash("demo", game.world().hash());
        report("count", "hits", game.state().hits);
        report("count", "missed", missed_frames());
        cycles.report_as("frame");
        report_memory(game.engine_memory());
    }
}
