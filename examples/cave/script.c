// Play from a file, rolling back on every tick to show that the rules keep no state outside the world.

#include <stdio.h>
#include <string.h>

#include "cave.h"

static void play_inputs(void* cave, fxs_world* world, const fxs_inputs* inputs) {
    (void)world;
    play_tick(cave, *(const uint8_t*)inputs->bytes.items);
}

static uint8_t keys_in(const char* words) {
    return (strstr(words, "left") ? key_left : 0) | (strstr(words, "right") ? key_right : 0) |
           (strstr(words, "jump") ? key_jump : 0) | (strstr(words, "drop") ? key_drop : 0);
}

int play_script(Cave* cave, const char* path) {
    FILE* file = fopen(path, "r");
    if (file == NULL) {
        perror(path);
        return 2;
    }
    const fxs_game game = {.play_tick = play_inputs, .context = cave};
    fxs_sync_test* test;
    check(fxs_create_sync_test(cave->world, &game, 4, &test));

    int is_good = 1;
    char line[200];
    for (int number = 1; is_good && fgets(line, sizeof line, file) != NULL; ++number) {
        char words[40];
        int ticks;
        if (sscanf(line, " %1s", words) != 1 || words[0] == '#') continue;
        is_good = sscanf(line, "%39s %5d", words, &ticks) == 2 && (keys_in(words) != 0 || strcmp(words, "wait") == 0);
        if (!is_good)
            fprintf(stderr, "%s:%d: expected keys and ticks, such as right+jump 20, or wait 5\n", path, number);
        const uint8_t keys = keys_in(words);
        const fxs_inputs inputs = {.bytes = {&keys, 1}, .players = 1};
        while (is_good && ticks-- > 0) check(fxs_sync_test_advance(test, &inputs));
    }
    fxs_destroy_sync_test(test);
    fclose(file);
    if (!is_good) return 2;
    draw_cave(cave);
    return cave->score.has_won ? 0 : 1;
}
