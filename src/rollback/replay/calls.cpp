// Every argument comes down to a list of 32-bit numbers. `transfer` lists them once, for writing and for reading.

#include "rollback/replay/calls.hpp"

#include <array>
#include <cstring>
#include <tuple>
#include <utility>
#include <variant>

#include "world/steering/behaviour_pool.hpp"

namespace fixstep::replay {
namespace {

class ArgumentWriter {
public:
    explicit ArgumentWriter(std::vector<std::byte>& out) : out_(out) {}

    void number(uint32_t& value) { append_count(out_, value); }
    void refuse() {}

    template <class Transfer>
    void list(std::span<const Vec2>& points, const Transfer& transfer_point) {
        append_count(out_, points.size());
        for (Vec2 point : points) transfer_point(point);
    }

private:
    std::vector<std::byte>& out_;
};

class ArgumentReader {
public:
    explicit ArgumentReader(ByteReader& in) : in_(in) {}

    void number(uint32_t& value) { value = in_.take_count(); }
    void refuse() { in_.fail(); }

    /// No call has more than one.
    template <class Transfer>
    void list(std::span<const Vec2>& points, const Transfer& transfer_point) {
        for (uint32_t count = in_.take_count(); count > 0 && !in_.has_failed(); --count)
            transfer_point(points_.emplace_back());
        points = points_;
    }

private:
    ByteReader& in_;
    std::vector<Vec2> points_;
};

template <class Codec>
class Transfer {
public:
    explicit Transfer(Codec& codec) : codec_(codec) {}

    template <class... Values>
    void operator()(Values&... values) {
        (transfer(values), ...);
    }

private:
    template <class Value>
        requires std::is_unsigned_v<Value> || std::is_enum_v<Value>
    void transfer(Value& value) {
        auto number = static_cast<uint32_t>(value);
        codec_.number(number);
        value = static_cast<Value>(number);
    }

    /// With the sign in the lowest bit, so that small sizes take few bytes.
    template <std::signed_integral Value>
    void transfer(Value& value) {
        uint32_t number = (static_cast<uint32_t>(value) << 1) ^ (value < 0 ? UINT32_MAX : 0);
        codec_.number(number);
        value = static_cast<Value>((number >> 1) ^ (0 - (number & 1)));
    }

    template <class Value>
        requires std::is_same_v<Value, Fixed> || std::is_same_v<Value, Angle>
    void transfer(Value& value) {
        auto raw = value.raw();
        transfer(raw);
        value = Value::from_raw(raw);
    }

    template <class Value>
    void transfer(std::optional<Value>& value) {
        bool is_given = value.has_value();
        transfer(is_given);
        if (is_given) transfer(value ? *value : value.emplace());
    }

    void transfer(std::span<const Vec2>& points) {
        codec_.list(points, [&](Vec2& point) { transfer(point); });
    }

    /// Its kind, and then its settings as the words that they are made of.
    void transfer(Behaviour& behaviour) {
        auto index = static_cast<uint32_t>(behaviour.index());
        transfer(index);
        if (index >= std::variant_size_v<Behaviour>) return codec_.refuse();
        [&]<size_t... Index>(std::index_sequence<Index...>) {
            static constexpr std::array<Behaviour, sizeof...(Index)> blanks{Behaviour(std::in_place_index<Index>)...};
            if (index != behaviour.index()) behaviour = blanks[index];
        }(std::make_index_sequence<std::variant_size_v<Behaviour>>());
        const std::span<std::byte> settings = std::visit(
            []<class Kind>(Kind& kind) {
                return std::span(reinterpret_cast<std::byte*>(&kind), std::is_empty_v<Kind> ? 0 : sizeof(Kind));
            },
            behaviour);
        for (size_t place = 0; place < settings.size(); place += sizeof(int32_t)) {
            int32_t word = 0;
            std::memcpy(&word, &settings[place], sizeof(word));
            transfer(word);
            std::memcpy(&settings[place], &word, sizeof(word));
        }
    }

    // These two change no state.
    void transfer(Profiler*& /*profiler*/) {}
    void transfer(std::span<Hit>& /*hits*/) {}

    // A field that is added to any of these stops this from compiling, since replays then need a new version.

    template <class Tag>
    void transfer(Id<Tag>& id) {
        (*this)(id.slot, id.generation);
    }
    template <class Pair>
        requires is_one_of<Pair, Vec2, Bounds, Shape, Manners, Influence>
    void transfer(Pair& pair) {
        auto& [first, second] = pair;
        (*this)(first, second);
    }
    void transfer(SteeringLimits& limits) {
        auto& [speed, acceleration, turn_rate, turn_acceleration] = limits;
        (*this)(speed, acceleration, turn_rate, turn_acceleration);
    }
    void transfer(CharacterDef& def) {
        auto& [slope_limit, step_height, snap_distance, corner_nudge, top_down] = def;
        (*this)(slope_limit, step_height, snap_distance, corner_nudge, top_down);
    }
    void transfer(WallDef& def) {
        auto& [position, shape, points, one_way, layer, user] = def;
        (*this)(position, shape, points, one_way, layer, user);
    }
    void transfer(SensorDef& def) {
        auto& [position, shape, rides_on, detects, enabled, mirrored, user] = def;
        (*this)(position, shape, rides_on, detects, enabled, mirrored, user);
    }
    void transfer(Physics& physics) {
        auto& [restitution, weight, gravity_scale, max_fall_speed, frozen, platform, one_way, reports] = physics;
        (*this)(restitution, weight, gravity_scale, max_fall_speed, frozen, platform, one_way, reports);
    }
    void transfer(BodyDef& def) {
        auto& [position, shape, velocity, heading, turn_rate, response, layer, collides_with, user, drive, max_speed,
               max_acceleration, max_turn_rate, max_turn_acceleration, manners, physics, character] = def;
        (*this)(position, shape, velocity, heading, turn_rate, response, layer, collides_with, user, drive, max_speed,
                max_acceleration, max_turn_rate, max_turn_acceleration, manners, physics, character);
    }

    Codec& codec_;
};

template <class Call>
struct CallCodec;

template <class Returned, class Part, class... Parameters>
struct CallCodec<Returned (Part::*)(Parameters...)> {
    using Arguments = std::tuple<std::remove_cvref_t<Parameters>...>;

    static void write(ArgumentWriter& writer, const void* const* given) {
        Arguments arguments = [&]<size_t... Index>(std::index_sequence<Index...>) {
            return Arguments(*static_cast<const std::remove_cvref_t<Parameters>*>(given[Index])...);
        }(std::index_sequence_for<Parameters...>());
        std::apply(Transfer(writer), arguments);
    }

    template <auto Call>
    static void play(ByteReader& in, World& world) {
        ArgumentReader reader(in);
        Arguments arguments{};
        std::apply(Transfer(reader), arguments);
        if (in.has_failed()) return;
        std::apply([&](auto&... each) { (static_cast<Part&>(world).*Call)(each...); }, arguments);
    }
};

template <auto... Calls>
constexpr auto writers_of(CallList<Calls...> /*list*/) {
    return std::array{&CallCodec<decltype(Calls)>::write...};
}

template <auto... Calls>
constexpr auto players_of(CallList<Calls...> /*list*/) {
    return std::array{&CallCodec<decltype(Calls)>::template play<Calls>...};
}

constexpr auto call_writers = writers_of(NotedCalls());
constexpr auto call_players = players_of(NotedCalls());

}  // namespace

void append_call(std::vector<std::byte>& out, int number, const void* const* arguments) {
    append_count(out, static_cast<uint64_t>(number));
    ArgumentWriter writer(out);
    call_writers[static_cast<size_t>(number)](writer, arguments);
}

void play_call(ByteReader& in, World& world) {
    const uint32_t number = in.take_count();
    if (in.has_failed() || number >= call_players.size()) return in.fail();
    call_players[number](in, world);
}

}  // namespace fixstep::replay
