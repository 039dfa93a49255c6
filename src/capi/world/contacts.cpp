// What happens when things meet, and characters.

#include "world/frequent/contacts.hpp"
#include "capi/mirrors.hpp"
#include "world/frequent/characters.hpp"

namespace fixstep::capi {

extern "C" {

[[gnu::flatten]] fxs_status fxs_set_response(fxs_world* world, fxs_body_id body, fxs_response response) {
    return FXS_DO(&frequent::set_response, world, body, response);
}
fxs_status fxs_set_layer_response(fxs_world* world, fxs_layers movers, fxs_layers targets, fxs_response response) {
    return FXS_DO((overload<Layers, Layers, std::optional<Response>>(&World::set_response)), world, movers, targets,
                  response);
}
fxs_status fxs_set_ignored(fxs_world* world, fxs_body_id first, fxs_body_id second, fxs_bool ignored) {
    return FXS_DO(&World::set_ignored, world, first, second, ignored);
}
[[gnu::flatten]] fxs_status fxs_get_physics(const fxs_world* world, fxs_body_id body, fxs_physics* physics) {
    return FXS_ASK(physics, &frequent::physics, world, body);
}
[[gnu::flatten]] fxs_status fxs_set_physics(fxs_world* world, fxs_body_id body, const fxs_physics* physics) {
    return FXS_DO(&frequent::set_physics, world, body, physics);
}
[[gnu::flatten]] fxs_status fxs_add_impulse(fxs_world* world, fxs_body_id body, fxs_vec2 change) {
    return FXS_DO(&frequent::add_impulse, world, body, change);
}
[[gnu::flatten]] fxs_status fxs_resize(fxs_world* world, fxs_body_id body, fxs_shape shape) {
    return FXS_DO(&frequent::resize, world, body, shape);
}
[[gnu::flatten]] fxs_status fxs_drop_through(fxs_world* world, fxs_body_id body) {
    return FXS_DO(&frequent::drop_through, world, body);
}
fxs_status fxs_push_out(fxs_world* world, fxs_body_id body, fxs_fixed reach, fxs_bool* is_clear) {
    return FXS_ASK(is_clear, &World::push_out, world, body, reach);
}
fxs_status fxs_push_apart(fxs_world* world, fxs_body_id first, fxs_body_id second, fxs_bool* are_apart) {
    return FXS_ASK(are_apart, &World::push_apart, world, first, second);
}
fxs_status fxs_try_move(fxs_world* world, fxs_body_id body, fxs_vec2 to, fxs_hit* hits, size_t capacity,
                        fxs_moved* moved) {
    return FXS_ASK(moved, &World::try_move, world, body, to, array(hits, capacity));
}
fxs_status fxs_move(fxs_world* world, fxs_body_id body, fxs_vec2 to, fxs_hit* hits, size_t capacity, fxs_moved* moved) {
    return FXS_ASK(moved, &World::move, world, body, to, array(hits, capacity));
}

fxs_status fxs_set_character(fxs_world* world, fxs_body_id body, const fxs_character_def* def) {
    return FXS_DO(&World::set_character, world, body, def);
}
[[gnu::flatten]] fxs_status fxs_get_character(const fxs_world* world, fxs_body_id body, fxs_character_state* state) {
    return FXS_ASK(state, &frequent::character, world, body);
}
[[gnu::flatten]] fxs_status fxs_walk(fxs_world* world, fxs_body_id body, fxs_fixed speed) {
    return FXS_DO(&frequent::walk, world, body, speed);
}
[[gnu::flatten]] fxs_status fxs_jump(fxs_world* world, fxs_body_id body, fxs_fixed speed) {
    return FXS_DO(&frequent::jump, world, body, speed);
}

}  // extern "C"

}  // namespace fixstep::capi
