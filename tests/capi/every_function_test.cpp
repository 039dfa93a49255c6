// Calls every function that the headers declare with null pointers and with extreme numbers.

#include <array>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <random>
#include <set>
#include <utility>
#include <vector>

#include "capi/support.hpp"

namespace fixstep::testing {
namespace {

template <class Type, class... Types>
constexpr bool is_among = (std::is_same_v<Type, Types> || ...);

/// A good argument of every type.
class Supplies {
public:
    Supplies() {
        fxs_world_def def = fxs_default_world_def();
        def.max_bodies = 8;
        world_ = keep(fxs_create_world, fxs_destroy_world, &def);
        const fxs_level_def level = good(fxs_level_def{});
        EXPECT_OK(fxs_set_level(world_, &level));
        add_ball(world_, 1, 1);
        add_ball(world_, 3, 1);
        const fxs_character_def character = fxs_default_character_def();
        EXPECT_OK(fxs_set_character(world_, {0, 1}, &character));
        const fxs_sensor_def sensor = good(fxs_sensor_def{});
        EXPECT_OK(fxs_add_sensor(world_, &sensor, nullptr));
    }
    ~Supplies() {
        for (; !endings_.empty(); endings_.pop_back()) endings_.back()();
    }

    /// May give some numbers, and one word of some structs.
    std::function<std::optional<int32_t>()> extreme = [] { return std::nullopt; };

    template <class Type>
    Type argument() {
        using Item = std::remove_const_t<std::remove_pointer_t<Type>>;
        if constexpr (std::is_same_v<Type, size_t>) {
            return 2;
        } else if constexpr (!std::is_pointer_v<Type>) {
            return altered(good(Type{}));
        } else if constexpr (std::is_function_v<Item>) {
            return idle(Type{});
        } else if constexpr (std::is_same_v<Type, const char*>) {
            return "1.toml";
        } else if constexpr (requires { handle(static_cast<Item*>(nullptr)); }) {
            return handle(static_cast<Item*>(nullptr));
        } else if constexpr (is_among<Item, void, char>) {
            return static_cast<Type>(room());
        } else {
            auto* const items = static_cast<Item*>(room());
            if constexpr (!std::is_pointer_v<Item>) items[0] = items[1] = altered(good(Item{}));
            if constexpr (requires { destroy(*items); }) endings_.push_back([items] { destroy(*items); });
            return items;
        }
    }

private:
    template <class Value, class... Parameters>
    static auto idle(Value (* /*type*/)(Parameters...)) {
        return +[](Parameters...) { return Value(); };
    }

    void* room() { return rooms_.emplace_back(std::make_unique<std::array<int64_t, 128>>()).get(); }

    template <class Type>
    Type altered(Type value) {
        // A struct with pointers keeps them.
        constexpr bool is_plain = alignof(Type) == 4 && sizeof(void*) == 8;
        if (const std::optional<int32_t> word = extreme(); word && is_plain) {
            std::memcpy(reinterpret_cast<char*>(&value) + 4 * (++place_ % (sizeof(Type) / 4)), &*word, 4);
        }
        return value;
    }

    template <class Type>
    Type good(Type value) {
        if constexpr (requires { value.generation; }) value.generation = 1;
        return value;
    }
    int32_t good(int32_t /*type*/) { return 1; }
    fxs_vec2 good(fxs_vec2 /*type*/) { return xy(2.5, 2.5); }
    fxs_shape good(fxs_shape /*type*/) { return fxs_circle(FXS_FIXED(0.5)); }
    fxs_sweep good(fxs_sweep /*type*/) { return {good(fxs_shape{}), xy(1, 3), xy(3, 2)}; }
    fxs_body_def good(fxs_body_def /*type*/) { return ball_at(2, 3); }
    fxs_mover good(fxs_mover /*type*/) { return fxs_default_mover(); }
    fxs_flight good(fxs_flight /*type*/) { return {xy(0, 0), xy(3, 1), xy(0, 9), 60}; }
    fxs_filter good(fxs_filter /*type*/) { return fxs_default_filter(); }
    fxs_flocking good(fxs_flocking /*type*/) { return fxs_default_flocking(); }
    fxs_clock good(fxs_clock /*type*/) { return fxs_make_clock(60, 0); }
    fxs_surroundings good(fxs_surroundings /*type*/) { return fxs_default_surroundings(); }
    fxs_timeline_def good(fxs_timeline_def /*type*/) { return fxs_default_timeline_def(); }
    fxs_recorder_def good(fxs_recorder_def /*type*/) { return fxs_default_recorder_def(); }
    fxs_map_options good(fxs_map_options /*type*/) { return fxs_default_map_options(); }
    fxs_path_grid_def good(fxs_path_grid_def /*type*/) { return {4, 4}; }
    fxs_router_def good(fxs_router_def /*type*/) { return {FXS_UNSET, FXS_UNSET}; }
    fxs_files good(fxs_files /*type*/) { return files_of(texts_); }
    fxs_response_rule good(fxs_response_rule rule) { return {idle(rule.respond)}; }
    fxs_game good(fxs_game /*type*/) {
        return {[](void*, fxs_world* world, const fxs_inputs*) { fxs_step(world); }};
    }
    fxs_behaviour good(fxs_behaviour /*type*/) {
        fxs_behaviour behaviour = fxs_default_behaviour(++place_ % (FXS_BEHAVIOUR_SHOOT + 1));
        behaviour.target.body = behaviour.threat.body = behaviour.leader = behaviour.first = behaviour.second = {1, 1};
        return behaviour;
    }
    fxs_world_def good(fxs_world_def def) {
        def = fxs_default_world_def();
        def.max_bodies = 8;
        return def;
    }
    fxs_level_def good(fxs_level_def def) {
        static constexpr std::array<uint16_t, 16> cells{};
        def = fxs_default_level_def();
        def.tiles.columns = def.tiles.rows = 4;
        def.tiles.cells = {cells.data(), cells.size()};
        return def;
    }
    template <class Def>
    Def shaped(Def def) {
        def.shape = good(fxs_shape{});
        return def;
    }
    fxs_wall_def good(fxs_wall_def /*type*/) { return shaped(fxs_default_wall_def()); }
    fxs_sensor_def good(fxs_sensor_def /*type*/) { return shaped(fxs_default_sensor_def()); }
    fxs_collider good(fxs_collider /*type*/) { return shaped(fxs_default_collider()); }
    fxs_character good(fxs_character /*type*/) { return shaped(fxs_default_character()); }
    fxs_route_query good(fxs_route_query /*type*/) { return shaped(fxs_default_route_query()); }

    template <class Handle, class Create, class... Arguments>
    Handle* keep(Create create, void (*end)(Handle*), Arguments... arguments) {
        Handle* made = nullptr;
        EXPECT_OK(create(arguments..., &made));
        endings_.push_back([=] { end(made); });
        return made;
    }

    template <class Type>
    const Type* held() {
        return new (room()) Type(good(Type{}));
    }

#define HANDLE(Type, ...)                                                                                              \
    fxs_##Type* handle(fxs_##Type*) { return keep(fxs_create_##Type, fxs_destroy_##Type __VA_OPT__(, ) __VA_ARGS__); } \
    static void destroy(fxs_##Type* made) { fxs_destroy_##Type(made); }

    fxs_world* handle(fxs_world* /*type*/) { return world_; }
    static void destroy(fxs_world* made) { fxs_destroy_world(made); }
    HANDLE(level, held<fxs_level_def>())
    HANDLE(path_grid, held<fxs_path_grid_def>())
    HANDLE(flow_field, handle(static_cast<fxs_path_grid*>(nullptr)), held<fxs_cell>(), size_t{1})
    HANDLE(router, handle(static_cast<fxs_level*>(nullptr)), nullptr)
    HANDLE(interpolator)
    HANDLE(timeline, world_, held<fxs_game>(), held<fxs_timeline_def>())
    HANDLE(sync_test, world_, held<fxs_game>(), 2)
    HANDLE(recorder, world_, nullptr)
    HANDLE(simulation, "1.toml", held<fxs_files>(), nullptr)
#undef HANDLE
    fxs_baked_level* handle(fxs_baked_level* /*type*/) {
        return keep(fxs_bake_level, fxs_destroy_baked_level, held<fxs_level_def>());
    }
    static void destroy(fxs_baked_level* made) { fxs_destroy_baked_level(made); }
    fxs_replay* handle(fxs_replay* /*type*/) {
        fxs_recorder* const recorder = handle(static_cast<fxs_recorder*>(nullptr));
        fxs_byte_span bytes{};
        EXPECT_OK(fxs_recorder_finish(recorder));
        EXPECT_OK(fxs_recorder_take_bytes(recorder, &bytes));
        return keep(fxs_create_replay, fxs_destroy_replay, bytes.items, bytes.count, size_t{0});
    }
    static void destroy(fxs_replay* made) { fxs_destroy_replay(made); }

    fxs_world* world_ = nullptr;
    std::map<std::string, std::string> texts_{{"1.toml", "body = [{ position = [1, 2], radius = 1 }]"}};
    std::vector<std::unique_ptr<std::array<int64_t, 128>>> rooms_;
    std::vector<std::function<void()>> endings_;
    static inline uint32_t place_ = 0;
};

/// The types that the headers let be null wherever they stand.
template <class Type>
constexpr bool is_optional_type =
    is_among<Type, const fxs_filter*, const fxs_influence*, const fxs_flocking*, const fxs_response_rule*,
             const fxs_router_def*, const fxs_recorder_def*, const fxs_inputs*, const fxs_map_options*, const fxs_aim*,
             const fxs_character_def*, fxs_wall_id*, fxs_sensor_id*, fxs_behaviour_id*, fxs_points_id*>;

template <class Value, class... Parameters, size_t... Places>
fxs_status call_with(Value (*function)(Parameters...), [[maybe_unused]] Supplies& supplies,
                     [[maybe_unused]] size_t null_place, std::index_sequence<Places...> /*places*/) {
    if constexpr (std::is_void_v<Value>) {
        function(Parameters{}...);
    } else if constexpr (std::is_same_v<Value, fxs_status>) {
        // Braces take the arguments in order, so what is made last is destroyed first.
        struct Call {
            Call(Value (*callee)(Parameters...), Parameters... arguments) : status(callee(arguments...)) {}
            fxs_status status;
        };
        return Call{function, (Places == null_place ? Parameters{} : supplies.argument<Parameters>())...}.status;
    } else {
        function(supplies.argument<Parameters>()...);
    }
    return FXS_OK;
}

struct Function {
    template <class Value, class... Parameters>
    Function(const char* own_name, Value (*function)(Parameters...))
        : name(own_name), address(reinterpret_cast<void (*)()>(function)) {
        for (const bool is_required : {(std::is_pointer_v<Parameters> && !is_optional_type<Parameters>)..., false}) {
            if (is_required && !std::is_void_v<Value>) required_pointers |= 1U << places;
            ++places;
        }
        caller = [](void (*callee)(), Supplies& supplies, size_t null_place) {
            return call_with(reinterpret_cast<Value (*)(Parameters...)>(callee), supplies, null_place,
                             std::index_sequence_for<Parameters...>());
        };
    }

    /// Passes null in one place, if there is such a place.
    fxs_status call(Supplies& supplies, size_t null_place) const { return caller(address, supplies, null_place); }

    const char* name;
    void (*address)();
    fxs_status (*caller)(void (*)(), Supplies&, size_t);
    size_t places = 0;
    uint32_t required_pointers = 0;  ///< A bit for each place.
};

const std::vector<Function>& every_function() {
#define FUNCTION(name) {#name, &name},
    static const std::vector<Function> all{
#include "capi/functions.inc"
    };
#undef FUNCTION
    return all;
}

TEST(EveryCFunction, RefusesANullPointerByName) {
    const std::set<std::pair<std::string, size_t>> allowed{
        {"fxs_create_body", 2},   {"fxs_simulation_find_body", 2}, {"fxs_has_body", 0},
        {"fxs_step_profiled", 2}, {"fxs_steer_avoid_walls", 3},    {"fxs_drive_car", 3},
        {"fxs_advance", 1},       {"fxs_create_simulation", 2},    {"fxs_create_crowd_simulation", 3}};
    ASSERT_GT(every_function().size(), 300U);
    for (const Function& function : every_function()) {
        for (size_t place = 0; place < function.places; ++place) {
            if ((function.required_pointers >> place & 1) == 0) continue;
            SCOPED_TRACE(std::string(function.name) + ", argument " + std::to_string(place));
            Supplies supplies;
            const fxs_status status = function.call(supplies, place);
            if (allowed.contains({function.name, place})) continue;
            EXPECT_EQ(status, FXS_INVALID_ARGUMENT);
            EXPECT_THAT(fxs_last_error(), ::testing::ContainsRegex("^[a-z_]+ is null$"));
        }
    }
}

TEST(EveryCFunction, SurvivesExtremeNumbersAndChangesNothingWhenItRefuses) {
    constexpr std::array<int32_t, 10> extremes{0, -1, 2, 255, 256, 1001, -FXS_ONE, INT32_MAX, INT32_MIN, INT32_MIN + 1};
    std::mt19937 random(1);
    const int rounds = std::getenv("FIXSTEP_THOROUGH") != nullptr ? 500 : 8;
    for (const Function& function : every_function()) {
        for (int round = 0; round < rounds; ++round) {
            SCOPED_TRACE(std::string(function.name) + ", round " + std::to_string(round));
            Supplies supplies;
            supplies.extreme = [&] {
                return random() % 2 == 0 ? std::optional(extremes[random() % extremes.size()]) : std::nullopt;
            };
            fxs_world* const world = supplies.argument<fxs_world*>();
            const uint64_t before = hash_of(world);
            const bool has_status = function.required_pointers != 0;
            if (function.call(supplies, SIZE_MAX) != FXS_OK && has_status) {
                EXPECT_EQ(hash_of(world), before) << fxs_last_error();
            }
            fxs_step(world);
        }
    }
}

}  // namespace
}  // namespace fixstep::testing
