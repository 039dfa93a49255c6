#include <algorithm>
#include <vector>

#include <fixstep/baked.hpp>
#include <fixstep/simulation/view.hpp>

#include "capi/mirrors.hpp"
#include "simulation/capi/running_scene.hpp"
#include "web.h"

using namespace fixstep;

namespace {

template <class Item>
fxs_status give(const std::vector<Item>& list, Item* items, size_t capacity, size_t* count) {
    std::copy_n(list.begin(), std::min(list.size(), capacity), items);
    *count = list.size();
    return capi::check_room("the list", capacity, list.size());
}

}  // namespace

fxs_status fxs_draw_errands(const fxs_world* world, fxs_errand* errands, size_t capacity, size_t* count) {
    const World& shown = *world->object;
    std::vector<BodyId> bodies(static_cast<size_t>(shown.body_count()));
    shown.list_bodies(bodies);
    std::vector<fxs_errand> list;
    list.reserve(bodies.size());
    for (const BodyId body : bodies) {
        const Vec2 goal = goal_of(shown, body).value_or(Vec2{});
        list.push_back({static_cast<fxs_order_status>(*shown.order_status(body)), capi::to_c(goal)});
    }
    return give(list, errands, capacity, count);
}

fxs_status fxs_draw_sensors(const fxs_world* world, fxs_drawn_sensor* sensors, size_t capacity, size_t* count) {
    const World& shown = *world->object;
    std::vector<fxs_drawn_sensor> list;
    for (const SensorId id : sensors_of(shown)) {
        const SensorPicture picture = picture_of(shown, id);
        list.push_back({capi::to_c(picture.centre), capi::to_c(picture.shape), picture.state});
    }
    return give(list, sensors, capacity, count);
}

fxs_status fxs_level_revision(const fxs_world* world, uint64_t* hash) {
    *hash = edits_digest(world->object->level());
    return FXS_OK;
}

fxs_status fxs_bake_edited_level(const fxs_world* world, fxs_byte_span* baked) {
    static std::vector<std::byte> bytes;
    bytes.clear();
    const Status status = bake_edited_level(world->object->level(), bytes);
    *baked = {bytes.data(), bytes.size()};
    return capi::report(status);
}

fxs_status fxs_tile_colours(const fxs_simulation* simulation, fxs_text* colours, size_t capacity, size_t* count) {
    std::vector<fxs_text> list;
    for (const auto& kind : capi::object_of(simulation).scene.level.kinds)
        list.push_back({kind.color.data(), kind.color.size()});
    return give(list, colours, capacity, count);
}
