// The rules of a small platform game. One tile is one unit, and y grows downward.

#ifndef CAVE_H
#define CAVE_H

#include <fixstep/fixstep.h>

enum { cave_columns = 72, cave_rows = 12, cave_tick_rate = 60 };

/// The input of one tick.
enum { key_left = 1, key_right = 2, key_jump = 4, key_drop = 8 };

/// Each body's `user` is the letter that it is drawn with.
enum { letter_hero = '@', letter_slime = 's', letter_lift = '=' };

/// All the state of play that is not the world's. It is a region, so snapshots hold it too.
typedef struct Score {
    int32_t coins;
    int32_t slimes;
    int32_t deaths;
    int32_t has_won;
} Score;

typedef struct Cave {
    fxs_world* world;
    fxs_body_id hero;
    fxs_vec2 start;
    int32_t all_coins;
    Score score;
} Cave;

extern const char cave_map[cave_rows][cave_columns + 1];

/// Ends the program if a call failed.
void check(fxs_status status);

/// The cave must then stay where it is.
void open_cave(Cave* cave);
void play_tick(Cave* cave, uint8_t keys);

/// Prints `cave_rows` lines and the score.
void draw_cave(const Cave* cave);

/// These two return the program's exit code.
int play_in_terminal(Cave* cave);
int play_script(Cave* cave, const char* path);

#endif
