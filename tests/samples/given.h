// What the manual's C samples suppose that the game has, for tools/check_samples.py.

#include <fixstep/fixstep.h>

#include <stdio.h>

extern fxs_body_id wolf, heroes[2];
extern int8_t stick;
extern void* assets;
const void* find_asset(void* assets, const char* path, size_t* size);
