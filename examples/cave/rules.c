// One tick. It reads nothing but the keys, the world and the score, so it can be rolled back.

#include "cave.h"

static void steer_hero(const Cave* cave, uint8_t keys) {
    const int way = (keys & key_right ? 1 : 0) - (keys & key_left ? 1 : 0);
    check(fxs_walk(cave->world, cave->hero, way * FXS_FIXED(8)));
    if (keys & key_drop) check(fxs_drop_through(cave->world, cave->hero));

    fxs_character_state state;
    fxs_body hero;
    check(fxs_get_character(cave->world, cave->hero, &state));
    check(fxs_get_body(cave->world, cave->hero, &hero));
    // A jump may come a little after walking off an edge, but not on the way up from another.
    const int may_jump = state.grounded || (state.ticks_in_air < 6 && hero.velocity.y >= 0);
    if (keys & key_jump && may_jump) check(fxs_jump(cave->world, cave->hero, FXS_FIXED(19)));
}

static void die(Cave* cave) {
    ++cave->score.deaths;
    check(fxs_teleport(cave->world, cave->hero, cave->start));
    check(fxs_set_velocity(cave->world, cave->hero, (fxs_vec2){0, 0}));
}

static void on_hero_entering(Cave* cave, fxs_target sensor) {
    if (sensor.user == 'F') cave->score.has_won = 1;
    if (sensor.user == '^') die(cave);
    if (sensor.user == 'o') {
        ++cave->score.coins;
        check(fxs_remove_sensor(cave->world, fxs_target_sensor(sensor)));
    }
}

/// The normal points out of what was met, so it is up if the hero landed on the slime.
static void on_hero_meeting(Cave* cave, fxs_body_id slime, fxs_vec2 normal) {
    if (normal.y >= 0) {
        die(cave);
        return;
    }
    ++cave->score.slimes;
    check(fxs_destroy_body(cave->world, slime));
    check(fxs_jump(cave->world, cave->hero, FXS_FIXED(12)));
}

void play_tick(Cave* cave, uint8_t keys) {
    steer_hero(cave, keys);
    check(fxs_step(cave->world));

    fxs_event events[64];
    size_t count;
    check(fxs_read_events(cave->world, events, 64, &count));
    const int32_t deaths = cave->score.deaths;
    for (const fxs_event* event = events; event != events + count; ++event) {
        // An earlier event of this tick may have done away with either side.
        const fxs_body_id other = fxs_target_body(event->other);
        if (!fxs_has_body(cave->world, event->body)) continue;
        if (event->user == letter_hero) {
            if (cave->score.deaths != deaths) continue;
            if (event->type == FXS_EVENT_SENSOR_ENTER) on_hero_entering(cave, event->other);
            if (event->other.user == letter_slime && fxs_has_body(cave->world, other)) {
                on_hero_meeting(cave, other, event->normal);
            }
        } else if (event->other.kind == FXS_TARGET_TILE && event->normal.x != 0) {
            // Slimes and lifts turn round at a wall.
            const int way = event->normal.x > 0 ? 1 : -1;
            check(event->user == letter_slime
                      ? fxs_walk(cave->world, event->body, way * FXS_FIXED(2))
                      : fxs_set_drive(cave->world, event->body, (fxs_vec2){way * FXS_FIXED(3), 0}));
        }
    }
}
