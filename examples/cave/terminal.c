// Play by keyboard. A terminal does not tell when a key is let go, so the hero walks until it is told to stop.

#define _POSIX_C_SOURCE 200809L

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include "cave.h"

static struct termios usual_mode;

static void leave_raw_mode(void) { tcsetattr(STDIN_FILENO, TCSAFLUSH, &usual_mode); }

static int enter_raw_mode(void) {
    if (tcgetattr(STDIN_FILENO, &usual_mode) != 0) return 0;
    atexit(leave_raw_mode);
    struct termios mode = usual_mode;
    mode.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
    return tcsetattr(STDIN_FILENO, TCSAFLUSH, &mode) == 0;
}

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/// 0 if none comes within a frame. An arrow key comes as two bytes that mean nothing here, and then A to D.
static char next_key(void) {
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    char key = 0;
    if (poll(&input, 1, 16) > 0 && read(STDIN_FILENO, &key, 1) != 1) return 'q';
    return key;
}

typedef struct Checkpoint {
    void* bytes;
    size_t size;
} Checkpoint;

static void save(const Cave* cave, Checkpoint* checkpoint) {
    check(fxs_snapshot_size(cave->world, &checkpoint->size));
    free(checkpoint->bytes);
    checkpoint->bytes = malloc(checkpoint->size);
    check(fxs_save(cave->world, checkpoint->bytes, checkpoint->size, &checkpoint->size));
}

int play_in_terminal(Cave* cave) {
    if (!enter_raw_mode()) {
        fputs("cave: the input is no terminal; use --script FILE\n", stderr);
        return 2;
    }
    Checkpoint checkpoint = {NULL, 0};
    save(cave, &checkpoint);
    fxs_clock clock = fxs_make_clock(cave_tick_rate, 0);
    int64_t then = nanoseconds();
    uint8_t keys = 0;
    const char interrupt = 3;
    for (char key = 0; key != 'q' && key != interrupt && !cave->score.has_won; key = next_key()) {
        if (key == 'a' || key == 'D') keys = key_left;
        if (key == 'd' || key == 'C') keys = key_right;
        if (key == 's' || key == 'B') keys = keys == 0 ? key_drop : 0;
        if (key == 'w' || key == 'A' || key == ' ') keys |= key_jump;
        if (key == 'k') save(cave, &checkpoint);
        if (key == 'l') check(fxs_restore(cave->world, checkpoint.bytes, checkpoint.size));

        const int64_t now = nanoseconds();
        int32_t ticks;
        check(fxs_clock_advance(&clock, now - then, &ticks));
        then = now;
        for (; ticks > 0; --ticks) {
            play_tick(cave, keys);
            keys &= key_left | key_right;
        }
        fputs("\033[H\033[J", stdout);
        draw_cave(cave);
        puts("Arrows or WASD: walk, jump, stop or drop. K keeps a checkpoint, L loads it, Q quits.");
        fflush(stdout);
    }
    free(checkpoint.bytes);
    return 0;
}
