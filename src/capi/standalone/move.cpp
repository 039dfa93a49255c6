// Moves and characters without a world.

#include "capi/mirrors.hpp"

namespace fixstep::capi {
namespace {

/// Runs `act(rule)`. If the game's rule gives a response that is unknown, the result is a refusal.
template <class Act>
auto with_rule(const fxs_response_rule* rule, const Act& act) -> decltype(act(ResponseRule())) {
    if (rule == nullptr) return act(ResponseRule());
    if (rule->respond == nullptr) return Status(Error::invalid_argument, "respond is null");
    Status status;
    const auto respond = [&](const Target& target) {
        const fxs_target asked = to_c(target);
        const fxs_response answer = rule->respond(rule->context, &asked);
        if (const std::optional<Response> response = known<Response>(answer)) return *response;
        status = {Error::invalid_argument, "the rule responded with {}, which is unknown", answer};
        return Response::stop;
    };
    const auto result = act(respond);
    if (!status) return status;
    return result;
}

Result<Moved> move_collider(Collider& collider, Vec2 to, const Surroundings& surroundings,
                            const fxs_response_rule* rule, std::span<Hit> hits) {
    return with_rule(rule, [&](ResponseRule own) { return move(collider, to, surroundings, hits, own); });
}

Result<bool> push_collider_out(Collider& collider, const Surroundings& surroundings, const fxs_response_rule* rule,
                               std::optional<Fixed> reach) {
    return with_rule(rule, [&](ResponseRule own) { return push_out(collider, surroundings, reach, own); });
}

Result<Moved> step_character(Character& character, const Surroundings& surroundings, const fxs_response_rule* rule,
                             Fixed gravity, int32_t tick_rate, std::span<Hit> hits) {
    return with_rule(rule,
                     [&](ResponseRule own) { return step(character, surroundings, gravity, tick_rate, hits, own); });
}

}  // namespace

extern "C" {

fxs_obstacle fxs_default_obstacle() { return to_c(Obstacle{}); }
fxs_surroundings fxs_default_surroundings() { return to_c(Surroundings{}); }
fxs_collider fxs_default_collider() { return to_c(Collider{}); }
fxs_character_def fxs_default_character_def() { return to_c(CharacterDef{}); }
fxs_character fxs_default_character() { return to_c(Character{}); }

fxs_status fxs_collider_move(fxs_collider* collider, fxs_vec2 to, const fxs_surroundings* surroundings,
                             const fxs_response_rule* rule, fxs_hit* hits, size_t capacity, fxs_moved* moved) {
    return FXS_ASK(moved, &move_collider, collider, to, surroundings, rule, array(hits, capacity));
}
fxs_status fxs_collider_push_out(fxs_collider* collider, const fxs_surroundings* surroundings,
                                 const fxs_response_rule* rule, fxs_fixed reach, fxs_bool* is_clear) {
    return FXS_ASK(is_clear, &push_collider_out, collider, surroundings, rule, reach);
}
fxs_status fxs_character_step(fxs_character* character, const fxs_surroundings* surroundings,
                              const fxs_response_rule* rule, fxs_fixed gravity, int32_t tick_rate, fxs_hit* hits,
                              size_t capacity, fxs_moved* moved) {
    return FXS_ASK(moved, &step_character, character, surroundings, rule, gravity, tick_rate, array(hits, capacity));
}

}  // extern "C"

}  // namespace fixstep::capi
