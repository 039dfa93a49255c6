// Moves and characters without a world.

#ifndef FIXSTEP_C_MOVE_H
#define FIXSTEP_C_MOVE_H

#include <fixstep/c/level.h>

FXS_BEGIN

/// What a moving thing does when it meets another.
typedef int32_t fxs_response;
enum {
    FXS_SLIDE,   ///< Loses only the motion that the contact opposes.
    FXS_STOP,    ///< Stays at the contact.
    FXS_BOUNCE,  ///< Reflects, keeping the share of its closing speed that its restitution gives.
    FXS_CROSS    ///< Passes through.
};

/// One of the game's own things that may be in the way. In a hit it is an FXS_TARGET_BODY with its index.
typedef struct fxs_obstacle {
    uint32_t struct_size;
    fxs_vec2 position;  ///< Its centre as the move begins.
    fxs_shape shape;
    fxs_vec2 motion;  ///< How far it goes meanwhile. It pushes what is in its way, and carries a character.
    fxs_layers layer;
    fxs_bool one_way;
    uint32_t user;
} fxs_obstacle;
fxs_obstacle fxs_default_obstacle(void);

typedef struct fxs_obstacle_span {
    const fxs_obstacle* items;
    size_t count;
} fxs_obstacle_span;

/// What a standalone move can meet.
typedef struct fxs_surroundings {
    uint32_t struct_size;
    int32_t except;               ///< The index of an obstacle to pass over, or FXS_UNSET.
    fxs_vec2 up;                  ///< For one-way surfaces and characters.
    const fxs_level* level;       ///< May be null.
    fxs_obstacle_span obstacles;  ///< Each is looked at, and more than 32 are converted on the heap.
} fxs_surroundings;
fxs_surroundings fxs_default_surroundings(void);

/// Chooses a response for each target. It may be asked about one more than once, in any order, and about one that is
/// never reached. A null rule leaves it to the mover.
typedef struct fxs_response_rule {
    fxs_response (*respond)(void* context, const fxs_target* target);
    void* context;
} fxs_response_rule;

/// How a move ended.
typedef struct fxs_moved {
    fxs_vec2 position;
    fxs_vec2 velocity;
    uint32_t hit_count;       ///< All that it hit or crossed, whether or not the buffer held them.
    fxs_bool is_buffer_full;  ///< The buffer holds the earliest hits. The move is whole, and its status FXS_OK.
    fxs_target crushed_by;    ///< An obstacle that it could not get out of the way of, and now overlaps.
} fxs_moved;

typedef struct fxs_collider {
    uint32_t struct_size;
    fxs_vec2 position;  ///< The centre.
    fxs_shape shape;
    fxs_vec2 velocity;  ///< It does not move the collider, but loses at each contact what the motion does.
    fxs_response response;
    fxs_fixed restitution;  ///< 0 to 1: the share of its closing speed that a bounce returns.
    fxs_layers collides_with;
} fxs_collider;
fxs_collider fxs_default_collider(void);

/// Moves it toward a point. `hits` gets what it hit or crossed, earliest first. For a dry run, move a copy.
fxs_status fxs_collider_move(fxs_collider* collider, fxs_vec2 to, const fxs_surroundings* surroundings,
                             const fxs_response_rule* rule, fxs_hit* hits, size_t capacity, fxs_moved* moved);
/// Takes it out of what it overlaps, or leaves it if there is no clear place within `reach`: unset, twice its longer
/// side.
fxs_status fxs_collider_push_out(fxs_collider* collider, const fxs_surroundings* surroundings,
                                 const fxs_response_rule* rule, fxs_fixed reach, fxs_bool* is_clear);

/// How a character treats the ground. A distance of 0 switches its feature off.
typedef struct fxs_character_def {
    fxs_angle slope_limit;    ///< The steepest ground, from 0° to 85°.
    fxs_fixed step_height;    ///< The highest step that it walks up. Unset: a quarter of its height.
    fxs_fixed snap_distance;  ///< The deepest that it walks down. Unset: a quarter of its height.
    fxs_fixed corner_nudge;   ///< How far it is moved to pass a ceiling's corner. Unset: a quarter of its width.
    fxs_bool top_down;        ///< No gravity and no ground.
} fxs_character_def;
fxs_character_def fxs_default_character_def(void);

/// What a character met in its last tick.
typedef struct fxs_character_state {
    fxs_bool grounded;
    fxs_bool on_one_way;  ///< Whether it can drop through its ground.
    fxs_bool on_wall;
    fxs_bool on_ceiling;
    fxs_target ground;
    fxs_vec2 ground_normal;
    fxs_vec2 wall_normal;
    fxs_vec2 carried;      ///< Added to its own velocity by a platform.
    int32_t ticks_in_air;  ///< For a jump that is allowed a little late.
} fxs_character_state;

/// Plain data: copy it to save it.
typedef struct fxs_character {
    uint32_t struct_size;
    fxs_vec2 position;  ///< The centre.
    fxs_shape shape;
    fxs_vec2 velocity;  ///< Set the sideways part to walk, and the upward part to jump.
    fxs_character_def def;
    fxs_layers collides_with;
    fxs_fixed gravity_scale;
    fxs_fixed max_fall_speed;
    fxs_bool frozen;
    fxs_bool dropping;  ///< Passes through one-way surfaces in the next step, which clears this.
    fxs_character_state state;
} fxs_character;
fxs_character fxs_default_character(void);

/// One tick. `gravity` pulls against `surroundings->up`. Keep the obstacles in one order from tick to tick.
fxs_status fxs_character_step(fxs_character* character, const fxs_surroundings* surroundings,
                              const fxs_response_rule* rule, fxs_fixed gravity, int32_t tick_rate, fxs_hit* hits,
                              size_t capacity, fxs_moved* moved);

FXS_END

#endif
