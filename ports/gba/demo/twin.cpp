// Plays the keys in the demo's log on a desktop, and prints the hashes that the log should have.

#include <iostream>
#include <string>

#include "demo/game.hpp"
#include "measure/report.hpp"

int main() {
    using namespace fixstep::gba;
    Game game;
    std::string kind;
    std::string name;
    for (uint32_t keys = 0; std::cin >> kind >> name >> keys;) {
        if (kind != "keys") continue;
        game.play(keys);
        if ((keys & key::select) != 0) report_hash("demo", game.world().hash());
    }
}
