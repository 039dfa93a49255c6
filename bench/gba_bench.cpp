// The figures that `./dev gba` read in the emulator, beside their budgets.

#include <cstdio>
#include <fstream>

#include "harness.hpp"

namespace fixstep::bench {
namespace {

const Group gba("gba", [] {
    std::ifstream file(FIXSTEP_SOURCE_DIR "/build/gba/figures.tsv");
    if (!file) std::fputs("The GBA has no figures until ./dev gba has run.\n", stderr);
    std::vector<Row> rows;
    for (Row row; std::getline(file, row.name, '\t') >> row.ours >> row.unit >> row.peer;) {
        std::getline(file.ignore(), row.note);
        if (row.peer > 0) rows.push_back({"GBA " + row.name, row.ours, row.peer, row.unit, "budget", 1, row.note});
    }
    return rows;
});

}  // namespace
}  // namespace fixstep::bench
