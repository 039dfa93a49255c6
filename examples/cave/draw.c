#include <stdio.h>
#include <string.h>

#include "cave.h"

typedef char Screen[cave_rows][cave_columns + 1];

static void put(Screen screen, fxs_fixed x, fxs_fixed y, uint32_t letter) {
    const int column = fxs_floor_to_int(x), row = fxs_floor_to_int(y);
    if (column >= 0 && column < cave_columns && row >= 0 && row < cave_rows) screen[row][column] = (char)letter;
}

void draw_cave(const Cave* cave) {
    Screen screen;
    memcpy(screen, cave_map, sizeof screen);
    for (char* letter = &screen[0][0]; letter != &screen[0][0] + sizeof screen; ++letter) {
        if (*letter != 0 && strchr("#-/\\", *letter) == NULL) *letter = ' ';
    }

    size_t count;
    fxs_sensor_id sensors[32];
    check(fxs_list_sensors(cave->world, sensors, 32, &count));
    for (size_t index = 0; index < count; ++index) {
        fxs_sensor_def sensor;
        check(fxs_get_sensor(cave->world, sensors[index], &sensor));
        put(screen, sensor.position.x, sensor.position.y, sensor.user);
    }

    fxs_body bodies[8];
    check(fxs_read_bodies(cave->world, bodies, 8, &count));
    for (const fxs_body* body = bodies; body != bodies + count; ++body) {
        const int reach = fxs_floor_to_int(body->shape.half_size.x);
        for (int step = -reach; step <= reach; ++step) {
            put(screen, body->position.x + step * FXS_ONE, body->position.y, body->user);
        }
    }

    for (int row = 0; row < cave_rows; ++row) puts(screen[row]);
    const Score* score = &cave->score;
    printf("Coins %d of %d, slimes %d, deaths %d%s\n", (int)score->coins, (int)cave->all_coins, (int)score->slimes,
           (int)score->deaths, score->has_won ? ". You are out!" : "");
}
