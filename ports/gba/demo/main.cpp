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
    uint32_t missed = 0;
    uint32_t keys = 0;
    while (true) {
        missed += wait_for_frame() ? 0 : 1;
        cycles.add(cycles_of([&] {
            draw(game, (keys & key::b) != 0);
            keys = ~memory_at<uint16_t>(key_register) & 0x3FF;
            game.play(keys);
        }));
        report("keys", "held", keys);
        if ((keys & key::select) == 0) continue;
        report_hash("demo", game.world().hash());
        report("count", "hits", game.state().hits);
        report("count", "missed", missed);
        cycles.report_as("frame");
        report_memory(game.engine_memory());
        wait_for_frame();
    }
}
