#include "simulation/behaviours.hpp"

#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "formats/text.hpp"

namespace fixstep {
namespace {

using formats::SceneBehaviour;

/// Turns the names and lists in a scene's behaviours into a world's ids.
class Linker {
public:
    Linker(Simulation& simulation, const formats::Scene& scene) : simulation_(simulation), scene_(scene) {}

    /// Returns what is wrong, or nothing.
    std::string add(size_t index, const SceneBehaviour& source) {
        source_ = &source;
        Behaviour linked = source.behaviour;
        std::visit([&](auto& kind) { for_each_reference(kind, [&](auto& id, bool /*may_be_empty*/) { link(id); }); },
                   linked);
        if (!fault_.empty()) return fault_;
        const Status status =
            simulation_.world().add_behaviour(simulation_.ids()[index], linked, source.influence).status();
        return status ? std::string() : status.message();
    }

private:
    void link(behaviour::Place& place) { link(place.body); }

    void link(BodyId& id) {
        if (!id) return;
        if (bodies_.empty()) {
            for (size_t index = 0; index < scene_.bodies.size(); ++index) {
                const auto [known, is_new] = bodies_.emplace(scene_.bodies[index].name, simulation_.ids()[index]);
                if (!is_new) known->second = {};
            }
        }
        const std::string& name = source_->body_names[id.slot];
        const auto found = bodies_.find(name);
        id = found == bodies_.end() ? BodyId{} : found->second;
        if (!id)
            fault_ =
                (found == bodies_.end() ? "no body is named " : "several bodies are named ") + formats::in_quotes(name);
    }

    void link(PointsId& id) {
        if (!id) return;
        PointsId& known = lists_[source_->points.get()];
        if (!known) {
            const Result<PointsId> added = simulation_.world().add_points(*source_->points);
            if (!added.ok()) fault_ = added.status().message();
            known = added;
        }
        id = known;
    }

    Simulation& simulation_;
    const formats::Scene& scene_;
    const SceneBehaviour* source_ = nullptr;
    std::unordered_map<std::string_view, BodyId> bodies_;  ///< An empty id where a name is shared.
    std::unordered_map<const void*, PointsId> lists_;
    std::string fault_;
};

}  // namespace

void make_room_for_behaviours(const formats::Scene& scene, WorldDef& def) {
    size_t behaviours = 0;
    size_t points = 0;
    std::unordered_set<const void*> lists;
    for (const formats::SceneBody& body : scene.bodies) {
        behaviours += body.behaviours.size();
        for (const SceneBehaviour& one : body.behaviours) {
            if (one.points && lists.insert(one.points.get()).second) points += one.points->size();
        }
    }
    const SteeringDef usual = with_defaults({}, def.max_bodies);
    const auto raise = [](std::optional<int32_t>& capacity, int32_t spare, size_t taken) {
        if (!capacity && taken > 0) capacity = static_cast<int32_t>(std::min<size_t>(spare + taken, 4 * most_bodies));
    };
    raise(def.steering.max_behaviours, *usual.max_behaviours, behaviours);
    raise(def.steering.max_point_lists, *usual.max_point_lists, lists.size());
    raise(def.steering.max_points, *usual.max_points, points);
}

std::optional<formats::Problem> give_behaviours(Simulation& simulation, const formats::Scene& scene) {
    Linker linker(simulation, scene);
    // Members come last, since a formation must exist to be joined.
    for (const bool members : {false, true}) {
        for (size_t index = 0; index < scene.bodies.size(); ++index) {
            for (const SceneBehaviour& one : scene.bodies[index].behaviours) {
                if (std::holds_alternative<behaviour::JoinFormation>(one.behaviour) != members) continue;
                const std::string fault = linker.add(index, one);
                if (fault.empty()) continue;
                return formats::Problem{scene.file, one.place,
                                        "body " + formats::in_quotes(scene.bodies[index].name) + ": " + fault};
            }
        }
    }
    return std::nullopt;
}

}  // namespace fixstep
