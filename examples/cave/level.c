// Turns the map into tiles, bodies and sensors.

#include <string.h>

#include "cave.h"

// clang-format off
const char cave_map[cave_rows][cave_columns + 1] = {
    "########################################################################",
    "#                                                                      #",
    "#                                                                      #",
    "#                                                         o            #",
    "#                                                       -----          #",
    "#                                                                      #",
    "#               o                                                      #",
    "#             /###\\                          o          -----          #",
    "#            /#####\\                                                   #",
    "#  @    o   /#######\\    #  s     #                               F    #",
    "######################################  =         ######################",
    "######################################^^^^^^^^^^^^######################",
};
// clang-format on

/// A tile's kind is its place here.
static const char tile_letters[] = " #-/\\";

static void set_tiles(fxs_world* world) {
    static const fxs_vec2 slopes[2][3] = {{{0, FXS_ONE}, {FXS_ONE, FXS_ONE}, {FXS_ONE, 0}},
                                          {{0, 0}, {0, FXS_ONE}, {FXS_ONE, FXS_ONE}}};
    fxs_wall_def parts[2];
    fxs_tile_kind kinds[5];
    for (int kind = 0; kind < 5; ++kind) {
        kinds[kind] = fxs_default_tile_kind();
        kinds[kind].form = kind < FXS_TILE_SHAPED ? kind : FXS_TILE_SHAPED;
    }
    for (int slope = 0; slope < 2; ++slope) {
        parts[slope] = fxs_default_wall_def();
        parts[slope].points = (fxs_vec2_span){slopes[slope], 3};
        kinds[3 + slope].parts = (fxs_wall_span){&parts[slope], 1};
    }

    uint16_t cells[cave_rows * cave_columns];
    for (int cell = 0; cell < cave_rows * cave_columns; ++cell) {
        const char* letter = strchr(tile_letters, cave_map[cell / cave_columns][cell % cave_columns]);
        cells[cell] = letter == NULL ? 0 : (uint16_t)(letter - tile_letters);
    }
    fxs_level_def level = fxs_default_level_def();
    level.tiles.columns = cave_columns;
    level.tiles.rows = cave_rows;
    level.tiles.cells = (fxs_tile_span){cells, cave_rows * cave_columns};
    level.tiles.kinds = (fxs_tile_kind_span){kinds, 5};
    check(fxs_set_level(world, &level));
}

enum { layer_ground = 1, layer_hero = 2 };

static fxs_body_id add_body(fxs_world* world, char letter, fxs_vec2 position) {
    fxs_body_def def = fxs_default_body_def();
    def.position = position;
    def.user = (uint32_t)letter;
    def.physics.reports_contacts = 1;
    if (letter == letter_lift) {
        def.shape = fxs_box(FXS_FIXED(1.5), FXS_FIXED(0.5));
        def.physics.platform = 1;
        def.drive = (fxs_optional_vec2){1, {FXS_FIXED(3), 0}};
    } else {
        def.shape = fxs_box(FXS_FIXED(0.4), FXS_FIXED(0.5));
        def.layer = letter == letter_hero ? layer_hero : layer_ground;
        def.character.is_set = 1;
    }
    fxs_body_id body;
    check(fxs_create_body(world, &def, &body));
    if (letter == letter_slime) check(fxs_walk(world, body, FXS_FIXED(2)));
    return body;
}

static void add_sensor(fxs_world* world, char letter, fxs_vec2 position) {
    fxs_sensor_def def = fxs_default_sensor_def();
    def.position = position;
    def.shape = fxs_circle(FXS_FIXED(0.45));
    def.detects = layer_hero;
    def.user = (uint32_t)letter;
    check(fxs_add_sensor(world, &def, NULL));
}

void open_cave(Cave* cave) {
    *cave = (Cave){0};
    fxs_world_def def = fxs_default_world_def();
    def.max_bodies = 8;
    def.max_sensors = 32;
    def.tick_rate = cave_tick_rate;
    def.gravity.y = FXS_FIXED(50);
    check(fxs_create_world(&def, &cave->world));
    check(fxs_add_region(cave->world, "score", &cave->score, sizeof cave->score, sizeof(int32_t)));
    set_tiles(cave->world);

    for (int row = 0; row < cave_rows; ++row) {
        for (int column = 0; column < cave_columns; ++column) {
            const char letter = cave_map[row][column];
            const fxs_vec2 centre = {column * FXS_ONE + FXS_ONE / 2, row * FXS_ONE + FXS_ONE / 2};
            if (letter == letter_hero) cave->hero = add_body(cave->world, letter, cave->start = centre);
            if (letter == letter_slime || letter == letter_lift) add_body(cave->world, letter, centre);
            if (strchr("o^F", letter) != NULL) add_sensor(cave->world, letter, centre);
            cave->all_coins += letter == 'o';
        }
    }
}
