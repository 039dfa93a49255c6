// A platform game for a terminal: reach the flag. With --script FILE it plays itself, and exits with 0 if it gets
// there.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cave.h"

void check(fxs_status status) {
    if (status == FXS_OK) return;
    fprintf(stderr, "cave: %s\n", fxs_last_error());
    exit(2);
}

int main(int count, char** arguments) {
    const int has_script = count == 3 && strcmp(arguments[1], "--script") == 0;
    if (count != 1 && !has_script) {
        fputs("usage: cave [--script FILE]\n", stderr);
        return 2;
    }
    Cave cave;
    open_cave(&cave);
    const int code = has_script ? play_script(&cave, arguments[2]) : play_in_terminal(&cave);
    fxs_destroy_world(cave.world);
    return code;
}
