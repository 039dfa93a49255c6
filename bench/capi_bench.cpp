// The C interface beside the C++ one, in turns on one world.

#include <fixstep/fixstep.h>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <tuple>

#include "capi/mirrors.hpp"
#include "harness.hpp"
#include "workloads.hpp"

namespace fixstep::bench {
namespace {

using std::tuple;

constexpr double within_5_percent = 1 / 1.05;

void check(fxs_status status) {
    if (status != FXS_OK) throw std::runtime_error(fxs_last_error());
}

/// A plaza on its way.
class Comparison {
public:
    Comparison(int32_t count, std::vector<Row>& rows) : count_(static_cast<size_t>(count)), rows_(rows) {
        fxs_world_def def = fxs_default_world_def();
        def.max_bodies = count;
        def.tick_rate = 30;
        def.max_characters = def.steering.max_behaviours = count;
        check(fxs_create_world(&def, &handle_));
        for (const formats::SceneBody& body : workloads::plaza(count).bodies) {
            ids_.push_back(world().create(body.def));
            c_ids_.push_back(std::bit_cast<fxs_body_id>(ids_.back()));
            goals_.push_back(*body.goal);
            c_goals_.push_back(std::bit_cast<fxs_vec2>(*body.goal));
            world().go_to(ids_.back(), *body.goal);
        }
        for (int tick = 0; tick < 3; ++tick) world().step();
        world().save(start_);
    }
    Comparison(const Comparison&) = delete;
    Comparison& operator=(const Comparison&) = delete;
    ~Comparison() { fxs_destroy_world(handle_); }

    void ticks() {
        World& cpp = world();
        compare("tick", std::clamp<size_t>(10000 / count_, 1, 30), [&] { fxs_step(handle_); }, [&] { cpp.step(); });
    }

    void reads() {
        World& cpp = world();
        std::vector<Body> bodies(count_);
        std::vector<fxs_body> c_bodies(count_);
        std::vector<Vec2> positions(count_);
        std::vector<fxs_vec2> c_positions(count_);
        size_t found = 0;
        compare_each(
            "get_body",
            [&](size_t index) {
                fxs_body body;
                if (fxs_get_body(handle_, c_ids_[index], &body) == FXS_OK) c_positions[index] = body.position;
            },
            [&](size_t index) {
                if (const Result<Body> body = cpp.body(ids_[index]); body.ok()) positions[index] = body->position;
            });
        const auto read_all = [&] { cpp.read_bodies(bodies); };
        compare("read_bodies", rounds(), [&] { fxs_read_bodies(handle_, c_bodies.data(), count_, &found); }, read_all);
        std::vector<fxs_angle> headings(count_);
        const fxs_columns columns{.positions = c_positions.data(), .headings = headings.data()};
        compare("read_columns", rounds(), [&] { fxs_read_columns(handle_, &columns, count_, &found); }, read_all);
    }

    /// The goals serve as velocities too.
    void writes() {
        World& cpp = world();
        const auto set_velocity = [&](size_t index) { cpp.set_velocity(ids_[index], goals_[index]); };
        const auto go_to = [&](size_t index) { cpp.go_to(ids_[index], goals_[index]); };
        compare_each(
            "set_velocity", [&](size_t index) { fxs_set_velocity(handle_, c_ids_[index], c_goals_[index]); },
            set_velocity);
        compare(
            "set_velocity_each", rounds(),
            [&] { fxs_set_velocity_each(handle_, c_ids_.data(), c_goals_.data(), count_); },
            [&] { each(set_velocity); });
        compare_each(
            "go_to", [&](size_t index) { fxs_go_to(handle_, c_ids_[index], c_goals_[index], FXS_NOW); }, go_to);
        compare(
            "go_to_each", rounds(), [&] { fxs_go_to_each(handle_, c_ids_.data(), c_goals_.data(), count_); },
            [&] { each(go_to); });
    }

    /// Those that take a few nanoseconds, with the same arguments for every body.
    void setters() {
        constexpr Vec2 push{1_fx, 0_fx};
        constexpr auto c_push = std::bit_cast<fxs_vec2>(push);
        const Physics physics = world().physics(ids_[0]);
        const SteeringLimits limits = world().limits(ids_[0]);
        const fxs_physics c_physics = capi::to_c(physics);
        const fxs_limits c_limits = capi::to_c(limits);
        constexpr auto set_response = capi::overload<BodyId, Response>(&World::set_response);
        setter<fxs_set_heading, &World::set_heading>("set_heading", tuple(0, FXS_ONE), tuple(Angle{}, 1_fx));
        setter<fxs_set_drive, &World::set_drive>("set_drive", tuple(c_push), tuple(push));
        setter<fxs_set_user, &World::set_user>("set_user", tuple(7), tuple(7));
        setter<fxs_set_layers, &World::set_layers>("set_layers", tuple(2, 3), tuple(2, 3));
        setter<fxs_set_manners, &World::set_manners>("set_manners", tuple(fxs_manners{1, 2}), tuple(Manners{1, 2}));
        setter<fxs_teleport, &World::teleport>("teleport", tuple(c_push), tuple(push));
        setter<fxs_set_response, set_response>("set_response", tuple(FXS_STOP), tuple(Response::stop));
        setter<fxs_set_physics, &World::set_physics>("set_physics", tuple(&c_physics), tuple(physics));
        setter<fxs_add_impulse, &World::add_impulse>("add_impulse", tuple(c_push), tuple(push));
        setter<fxs_drop_through, &World::drop_through>("drop_through", tuple(), tuple());
        setter<fxs_align, &World::align>("align", tuple(0), tuple(Angle{}));
        setter<fxs_add_force, &World::add_force>("add_force", tuple(c_push), tuple(push));
        setter<fxs_set_limits, &World::set_limits>("set_limits", tuple(&c_limits), tuple(limits));
        setter<fxs_stop, &World::stop>("stop", tuple(), tuple());
    }

    void getters() {
        getter<fxs_get_physics, &World::physics, fxs_physics>("get_physics");
        getter<fxs_get_limits, &World::limits, fxs_limits>("get_limits");
        getter<fxs_get_order_status, &World::order_status, fxs_order_status>("get_order_status");
        getter<fxs_queued_orders, &World::queued_orders, int32_t>("queued_orders");
    }

    /// It leaves every body a character.
    void characters() {
        world().restore(start_);
        for (const BodyId body : ids_) world().set_character(body, CharacterDef{});
        world().save(start_);
        setter<fxs_walk, &World::walk>("walk", tuple(FXS_ONE), tuple(1_fx));
        setter<fxs_jump, &World::jump>("jump", tuple(FXS_ONE), tuple(1_fx));
        getter<fxs_get_character, &World::character, fxs_character_state>("get_character");
    }

    void queries() {
        World& cpp = world();
        fxs_hit hit;
        compare_each(
            "ray",
            [&](size_t index) {
                fxs_ray(handle_, c_goals_[index], {c_goals_[index].x + 4 * FXS_ONE, c_goals_[index].y}, nullptr, &hit);
            },
            [&](size_t index) { cpp.ray(goals_[index], {goals_[index].x + 4_fx, goals_[index].y}); }, 20);
    }

private:
    World& world() { return capi::object_of(handle_); }
    [[nodiscard]] size_t rounds() const { return std::max<size_t>(100000 / count_, 1); }

    void each(const auto& call) const {
        for (size_t index = 0, count = count_; index < count; ++index) call(index);
    }

    void compare_each(const char* name, const auto& in_c, const auto& in_cpp, size_t dearness = 1) {
        compare(name, std::max<size_t>(rounds() / dearness, 1), [&] { each(in_c); }, [&] { each(in_cpp); });
    }

    template <auto InC, auto InCpp>
    void setter(const char* name, const auto& c_values, const auto& values) {
        World& cpp = world();
        const auto in_c = [&](auto... each) {
            return [=, this](size_t index) { InC(handle_, c_ids_[index], each...); };
        };
        const auto in_cpp = [&](auto... each) {
            return [=, this, &cpp](size_t index) { (cpp.*InCpp)(ids_[index], each...); };
        };
        if (!std::apply([&](auto... each) { return (cpp.*InCpp)(ids_.back(), each...); }, values))
            throw std::runtime_error(fmt::format("{} was refused", name));
        compare_each(name, std::apply(in_c, c_values), std::apply(in_cpp, values));
    }

    template <auto InC, auto InCpp, class Value>
    void getter(const char* name) {
        World& cpp = world();
        Value value;
        compare_each(
            name, [&](size_t index) { InC(handle_, c_ids_[index], &value); },
            [&](size_t index) { static_cast<void>((cpp.*InCpp)(ids_[index])); });
    }

    /// The best of several turns each, which all start from one state and must end in one.
    void compare(const char* name, size_t repeats, const auto& in_c, const auto& in_cpp) {
        std::vector<uint64_t> hashes;
        const auto time = [&](const auto& work) {
            world().restore(start_);
            const double seconds = seconds_of([&] {
                for (size_t repeat = 0; repeat < repeats; ++repeat) work();
            });
            if (hashes.size() < 2) hashes.push_back(world().hash());
            return seconds * 1e9 / static_cast<double>(repeats * count_);
        };
        Row row{fmt::format("capi: {}, {}", name, count_), 1e9, 1e9, "ns", "our C++, for a body", within_5_percent};
        for (int turn = 0; turn < 15; ++turn) {
            row.ours = std::min(row.ours, time(in_c));
            row.peer = std::min(row.peer, time(in_cpp));
        }
        if (hashes[0] != hashes[1]) throw std::runtime_error(row.name + " gives another state in C");
        rows_.push_back(row);
    }

    size_t count_;
    std::vector<Row>& rows_;
    fxs_world* handle_ = nullptr;
    std::vector<BodyId> ids_;
    std::vector<fxs_body_id> c_ids_;
    std::vector<Vec2> goals_;
    std::vector<fxs_vec2> c_goals_;
    Snapshot start_;
};

const Group group("capi", [] {
    std::vector<Row> rows;
    for (const int32_t count : {10, 1000, 100000}) {
        Comparison comparison(count, rows);
        comparison.ticks();
        comparison.reads();
        comparison.writes();
        comparison.setters();
        comparison.getters();
        comparison.queries();
        comparison.characters();
    }
    return rows;
});

}  // namespace
}  // namespace fixstep::bench
