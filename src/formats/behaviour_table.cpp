// `[[body.behaviour]]`: a type, and the keys of that type. The world is the judge of their values.

#include <array>

#include "formats/scene_tables.hpp"

namespace fixstep::formats {
namespace {

using namespace behaviour;

template <class Kind>
constexpr std::pair<std::string_view, Behaviour> type(std::string_view name, Kind kind = {}) {
    return {name, kind};
}

constexpr std::array types = {
    type<Seek>("seek"),
    type<Flee>("flee"),
    type<Arrive>("arrive"),
    type<Pursue>("pursue"),
    type<Evade>("evade"),
    type<OffsetPursuit>("offset_pursuit"),
    type<Interpose>("interpose"),
    type<Hide>("hide"),
    type<Wander>("wander"),
    type<MatchVelocity>("match_velocity"),
    type<Flock>("flock"),
    type<Flock>("separation", {.weights = {1_fx, 0_fx, 0_fx, 0_fx, 1_fx}}),
    type<Flock>("cohesion", {.weights = {0_fx, 1_fx, 0_fx, 0_fx}}),
    type<Flock>("alignment", {.weights = {0_fx, 0_fx, 1_fx, 0_fx}}),
    type<FollowPath>("follow_path"),
    type<FollowFlow>("follow_flow"),
    type<JoinFormation>("join_formation"),
    type<Force>("force"),
    type<StayOnPath>("stay_on_path"),
    type<AvoidWalls>("avoid_walls"),
    type<AvoidCollisions>("avoid_collisions"),
    type<GiveWay>("give_way"),
    type<LeadFormation>("lead_formation"),
    type<Align>("align"),
    type<Face>("face"),
    type<LookWhereGoing>("look_where_going"),
    type<Tank>("tank"),
    type<Car>("car"),
    type<behaviour::Jump>("jump"),
    type<Shoot>("shoot"),
};

class KeyReader {
public:
    KeyReader(Table& table, SceneBehaviour& out) : table_(table), out_(out) {}

    /// Each key has the name of its field, and means the same in every type that has it.
    template <class Kind>
    void operator()(Kind& kind) {
        constexpr bool may_lack_target = std::is_same_v<Kind, MatchVelocity> || std::is_same_v<Kind, Align>;
        if constexpr (requires { kind.target; }) read_reference("target", kind.target, may_lack_target);
        if constexpr (requires { kind.threat; }) read_reference("threat", kind.threat);
        if constexpr (requires { kind.leader; }) read_reference("leader", kind.leader);
        if constexpr (requires { kind.range; }) table_.read("range", kind.range);
        if constexpr (requires { kind.horizon; }) table_.read("horizon", kind.horizon);
        if constexpr (requires { kind.margin; }) table_.read("margin", kind.margin);
        if constexpr (requires { kind.speed; }) table_.read("speed", kind.speed);
        if constexpr (requires { kind.turn_rate; }) table_.read("turn_rate", kind.turn_rate);
        if constexpr (requires { kind.layers; }) table_.read_whole("layers", kind.layers, 0, all_layers);
        if constexpr (requires { kind.ease; }) {
            table_.read("slow_radius", kind.ease.slow_radius);
            table_.read("target_radius", kind.ease.target_radius);
            table_.read("time_to_target", kind.ease.time_to_target);
        }
        if constexpr (requires { kind.path; }) {
            read_reference("path", kind.path);
            table_.read_choice(
                "mode", kind.mode,
                {{"open", PathMode::open}, {"closed", PathMode::closed}, {"back_and_forth", PathMode::back_and_forth}});
        }
        read_rest(kind);
    }

private:
    void lacks(std::string_view what) { table_.lacks("this behaviour needs " + std::string(what)); }

    void read_reference(std::string_view key, BodyId& id, bool may_lack = false) {
        if (std::string name; table_.read(key, name)) {
            id = {static_cast<uint32_t>(out_.body_names.size()), 1};
            out_.body_names.push_back(std::move(name));
        } else if (!may_lack) {
            lacks(std::string(key) + ", the name of a body");
        }
    }

    void read_reference(std::string_view key, behaviour::Place& place, bool /*may_lack*/ = false) {
        read_reference(key, place.body, true);
        const bool has_point = table_.read_position("point", place.point);
        if (has_point && place.body)
            table_.fail("point", "a behaviour takes point or " + std::string(key) + ", not both");
        if (!has_point && !place.body) lacks("a point, or " + std::string(key) + ", the name of a body");
    }

    void read_reference(std::string_view key, PointsId& id, bool may_lack = false) {
        if (std::vector<Vec2> points; table_.read_positions(key, points)) {
            id = {0, 1};
            out_.points = std::make_shared<const std::vector<Vec2>>(std::move(points));
        } else if (!may_lack) {
            lacks(std::string(key) + ", a list such as [[0, 0], [1, 2]]");
        }
    }

    void read_rest(const auto& /*kind*/) {}
    void read_rest(OffsetPursuit& kind) { table_.read("offset", kind.offset); }
    void read_rest(Wander& kind) { table_.read("period", kind.period); }
    void read_rest(MatchVelocity& kind) { table_.read("velocity", kind.velocity); }
    void read_rest(FollowPath& kind) { table_.read("look_ahead", kind.look_ahead); }
    void read_rest(StayOnPath& kind) { table_.read("half_width", kind.half_width); }
    void read_rest(Align& kind) { table_.read("heading", kind.heading); }
    void read_rest(Tank& kind) { table_.read("tolerance", kind.tolerance); }
    void read_rest(Car& kind) { table_.read("turning_radius", kind.turning_radius); }
    void read_rest(Force& kind) {
        if (!table_.read("acceleration", kind.acceleration)) lacks("an acceleration");
    }
    void read_rest(Interpose& kind) {
        read_reference("first", kind.first);
        read_reference("second", kind.second);
        table_.read("share", kind.share);
    }
    void read_rest(Flock& kind) {
        table_.read("separation", kind.weights.separation);
        table_.read("cohesion", kind.weights.cohesion);
        table_.read("alignment", kind.weights.alignment);
        table_.read("cruise", kind.weights.cruise);
        table_.read("space", kind.weights.space);
    }
    void read_rest(FollowFlow& kind) {
        read_reference("vectors", kind.vectors);
        if (!table_.read_whole("columns", kind.columns, 1, INT32_MAX)) lacks("columns, the vectors in a row");
        table_.read_position("origin", kind.origin);
        table_.read("cell_size", kind.cell_size);
    }
    void read_rest(LeadFormation& kind) {
        const bool has_shape = table_.read_choice("shape", kind.shape,
                                                  {{"line", FormationShape::line},
                                                   {"column", FormationShape::column},
                                                   {"wedge", FormationShape::wedge},
                                                   {"circle", FormationShape::circle},
                                                   {"box", FormationShape::box}});
        read_reference("slots", kind.slots, true);
        if (has_shape && kind.slots) table_.fail("slots", "a formation takes shape or slots, not both");
        table_.read("spacing", kind.spacing);
        table_.read("slack", kind.slack);
        table_.read("slowest", kind.slowest);
    }
    void read_rest(behaviour::Jump& kind) {
        table_.read_choice("arc", kind.arc, {{"low", Arc::low}, {"high", Arc::high}});
        table_.read("height", kind.height);
    }

    Table& table_;
    SceneBehaviour& out_;
};

void read_behaviour(Table& table, SceneBehaviour& out) {
    out.place = table.place();
    std::vector<std::string_view> names;
    names.reserve(types.size());
    for (const auto& [name, behaviour] : types) names.push_back(name);
    const std::optional<Value> name = table.find("type");
    if (!name) table.fail("type", "a behaviour needs a type, such as \"seek\"");
    if (size_t index = 0; name && name->as_choice(index, names)) {
        out.behaviour = types[index].second;
        std::visit(KeyReader(table, out), out.behaviour);
    }
    table.read("weight", out.influence.weight);
    table.read_whole("priority", out.influence.priority, INT16_MIN, INT16_MAX);
}

}  // namespace

void read_behaviours(Table& table, SceneBody& body) {
    table.each_table("behaviour", [&](Table& one) { read_behaviour(one, body.behaviours.emplace_back()); });
}

}  // namespace fixstep::formats
