// Two groups swap sides through a door. Prints how many arrived, and the hash. crowd.cpp does the same in C++.

#include <fixstep/fixstep.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { columns = 31, rows = 12, agents = 40 };

static void check(fxs_status status) {
    if (status == FXS_OK) return;
    fprintf(stderr, "%s\n", fxs_last_error());
    exit(1);
}

int main(void) {
    const fxs_world_def def = fxs_default_world_def();
    fxs_world* world;
    check(fxs_create_world(&def, &world));

    uint16_t cells[columns * rows] = {0};
    for (int row = 0; row < rows; ++row) cells[row * columns + 15] = row < 4 || row > 7;
    fxs_level_def level = fxs_default_level_def();
    level.tiles.columns = columns;
    level.tiles.rows = rows;
    level.tiles.cells = (fxs_tile_span){cells, columns * rows};
    check(fxs_set_level(world, &level));

    fxs_body_id ids[agents];
    for (int index = 0; index < agents; ++index) {
        const int x = 2 + index / 10 * 2 + index % 2 * 21, y = 2 + index / 2 % 5 * 2;
        fxs_body_def body = fxs_default_body_def();
        body.position = (fxs_vec2){fxs_from_int(x), fxs_from_int(y)};
        body.shape = fxs_circle(FXS_FIXED(0.4));
        body.max_speed = FXS_FIXED(5);
        check(fxs_create_body(world, &body, &ids[index]));
        check(fxs_go_to(world, ids[index], (fxs_vec2){fxs_from_int(columns - x), fxs_from_int(y)}, FXS_NOW));
    }
    for (int tick = 0; tick < 1800; ++tick) check(fxs_step(world));

    int arrived = 0;
    for (int index = 0; index < agents; ++index) {
        fxs_order_status status;
        check(fxs_get_order_status(world, ids[index], &status));
        arrived += status == FXS_ORDER_ARRIVED;
    }
    uint64_t hash;
    check(fxs_hash(world, &hash));
    printf("%d arrived, hash %016" PRIx64 "\n", arrived, hash);
    fxs_destroy_world(world);
    return arrived != agents;
}
