#include "simulation/orders.hpp"

#include <algorithm>
#include <set>
#include <string_view>
#include <unordered_map>

#include "formats/text.hpp"

namespace fixstep {
namespace {

class OrderGiver {
public:
    OrderGiver(Simulation& simulation, const formats::Scene& scene) : simulation_(simulation), scene_(scene) {}

    /// Returns what is wrong, or nothing.
    std::string give(size_t index) {
        World& world = simulation_.world();
        const formats::SceneBody& body = scene_.bodies[index];
        const formats::SceneOrders& orders = body.orders;
        const BodyId id = simulation_.ids()[index];
        Status status = world.set_movement_class(id, orders.movement_class);
        for (const Vec2 point : orders.waypoints) {
            if (status) status = world.go_to(id, point, When::queued);
        }
        if (status && body.goal) status = world.go_to(id, *body.goal, When::queued);
        if (status && !orders.goals.empty()) status = world.go_to_nearest(id, orders.goals, When::queued);
        if (status && orders.approached_area)
            status = world.approach(id, *orders.approached_area, orders.range, When::queued);
        if (status && orders.holds) status = world.hold(id);
        if (status && !orders.approached_body.empty()) {
            const auto found = bodies_by_name().find(orders.approached_body);
            if (found == names_.end()) return "no body is named " + formats::in_quotes(orders.approached_body);
            if (!found->second) return "several bodies are named " + formats::in_quotes(orders.approached_body);
            status = world.approach(id, found->second, orders.range, When::queued);
        }
        return status ? std::string() : status.message();
    }

private:
    const std::unordered_map<std::string_view, BodyId>& bodies_by_name() {
        for (size_t index = 0, count = names_.empty() ? scene_.bodies.size() : 0; index < count; ++index) {
            const auto [known, is_new] = names_.emplace(scene_.bodies[index].name, simulation_.ids()[index]);
            if (!is_new) known->second = {};
        }
        return names_;
    }

    Simulation& simulation_;
    const formats::Scene& scene_;
    std::unordered_map<std::string_view, BodyId> names_;  ///< An empty id where a name is shared.
};

}  // namespace

void make_room_for_orders(const formats::Scene& scene, WorldDef& def) {
    NavigationDef& navigation = def.navigation;
    navigation.movement_classes = std::max(navigation.movement_classes, static_cast<int32_t>(scene.movements.size()));
    int64_t entries = 0;
    std::set<std::vector<int32_t>> lists;
    for (const formats::SceneBody& body : scene.bodies) {
        const formats::SceneOrders& orders = body.orders;
        const bool ends_with_entry = !orders.goals.empty() || !orders.approached_body.empty() || orders.approached_area;
        entries += std::ssize(orders.waypoints) + (ends_with_entry ? 1 : 0);
        std::vector<int32_t> list;
        for (const Vec2 goal : body.orders.goals) list.insert(list.end(), {goal.x.raw(), goal.y.raw()});
        if (!list.empty()) lists.insert(std::move(list));
    }
    if (entries > 64 && !navigation.max_orders) navigation.max_orders = saturate(entries);
    if (lists.size() > 2 && !navigation.max_goal_lists) navigation.max_goal_lists = static_cast<int32_t>(lists.size());
}

std::optional<formats::Problem> give_orders(Simulation& simulation, const formats::Scene& scene) {
    for (size_t index = 0; index < scene.movements.size(); ++index) {
        const std::vector<Fixed>& costs = scene.movements[index].costs;
        for (size_t terrain = 0; terrain < costs.size(); ++terrain) {
            const Status status = simulation.world().set_terrain_cost(static_cast<int32_t>(index),
                                                                      static_cast<uint8_t>(terrain), costs[terrain]);
            if (!status) return formats::Problem{scene.file, {}, status.message()};
        }
    }
    OrderGiver giver(simulation, scene);
    for (size_t index = 0; index < scene.bodies.size(); ++index) {
        const formats::SceneBody& body = scene.bodies[index];
        if (const std::string fault = giver.give(index); !fault.empty()) {
            return formats::Problem{scene.file, body.place, "body " + formats::in_quotes(body.name) + ": " + fault};
        }
    }
    return {};
}

}  // namespace fixstep
