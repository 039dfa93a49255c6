#include "web.h"

namespace {

constexpr fxs_game game{.play_tick = [](void*, fxs_world*, const fxs_inputs* inputs) { fxs_call_back(inputs); }};

}  // namespace

fxs_status fxs_web_create_timeline(fxs_world* world, const fxs_timeline_def* def, fxs_timeline** timeline) {
    return fxs_create_timeline(world, &game, def, timeline);
}

fxs_status fxs_web_create_sync_test(fxs_world* world, int32_t depth, fxs_sync_test** test) {
    return fxs_create_sync_test(world, &game, depth, test);
}
