#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <fixstep/fixstep.hpp>

#include "support/random_level.hpp"

namespace fixstep::testing {

/// A game that makes every kind of call, right and wrong. What it does on a tick depends only on its seed, the tick,
/// the inputs and its regions.
class RandomGame final : public Game {
public:
    explicit RandomGame(uint64_t seed) : world(def_for(seed)), seed_(seed), level_(seed) {
        world.set_level(level_.def);
        world.add_region("score", score);
        world.add_region("marks", marks);
    }
    RandomGame(const RandomGame&) = delete;

    struct Score {
        uint32_t answers = 0;  ///< A digest of all that calls have returned, ids included.
        uint32_t events = 0;
    };

    World world;
    Score score;
    std::array<uint8_t, 21> marks{};

    void play() { play_tick(world, {}); }

    void play_tick(World& played, const Inputs& inputs) override {
        // Levels whose seeds differ by a multiple of 36 have the same unit and origin.
        uint64_t pressed = inputs.absent;
        for (const std::byte byte : inputs.bytes) pressed = pressed * 5 + static_cast<uint64_t>(byte);
        RandomLevel random(seed_ + 36 * (played.tick() + 1 + pressed % 1000 * 100'000));
        for (int count = 0; played.tick() == 0 && count < 24; ++count) create(random);
        for (int64_t calls = played.tick() == 0 ? 120 : random.between(-1, 5); calls > 0; --calls) make_a_call(random);
        played.step();
        for (const Event& event : played.events()) {
            score.events = score.events * 31 + event.body.slot + 64 * static_cast<uint32_t>(event.type);
            ++marks[event.body.slot % marks.size()];
        }
        if (random.between(0, 3) == 0) make_a_call(random);
    }

private:
    static WorldDef def_for(uint64_t seed) {
        return {.max_bodies = 40,
                .tick_rate = seed % 5 == 0 ? 7 : 30,
                .seed = static_cast<uint32_t>(seed + 1),
                .gravity = {0_fx, seed % 3 == 1 ? 10_fx : 0_fx},
                .navigation = {.router = {.max_cells = seed % 4 == 3 ? std::nullopt : std::optional(400)},
                               .max_fields = 1,
                               .work_per_tick = seed % 2 == 0 ? 2048 : 50}};
    }

    void heed(const Status& status) { score.answers = score.answers * 31 + static_cast<uint32_t>(status.error()); }
    template <class Value>
    void heed(const Result<Value>& result) {
        heed(result.status());
        if constexpr (requires { result->generation; }) score.answers += result->slot * 64 + result->generation;
    }

    /// The arguments of one call, drawn beforehand since compilers evaluate them in different orders.
    struct Draw {
        Draw(RandomLevel& random, const World& world)
            : place(random.position()),
              points{random.position(), random.position(), random.position(), random.position()},
              shape(random.shape()),
              number(static_cast<uint32_t>(random.between(0, 1 << 20))),
              flag(random.between(0, 1) == 0),
              is_rare(random.between(0, 5) == 0) {
            const oracle::Point motion = random.motion(24);
            velocity = from_raw(motion.x, motion.y);
            std::array<BodyId, 40> ids{};
            const auto count = static_cast<int64_t>(std::min(world.list_bodies(ids), ids.size() - 1));
            body = ids[static_cast<size_t>(random.between(0, count))];
            other = ids[static_cast<size_t>(random.between(0, std::min<int64_t>(count, 3)))];
        }

        [[nodiscard]] Fixed size() const { return shape.extent().x; }
        [[nodiscard]] When when() const { return flag ? When::now : When::queued; }
        [[nodiscard]] Layers layers() const { return static_cast<Layers>(number / 8 % 3 + 1); }
        [[nodiscard]] Angle angle() const { return Angle::from_raw(number << 12); }
        [[nodiscard]] Response response() const { return static_cast<Response>(number % 4); }
        template <class SomeId>
        [[nodiscard]] SomeId id(uint32_t slots) const {
            return {number % slots, is_rare ? 2 + number / slots % 4 : 1};
        }

        Vec2 place;
        std::array<Vec2, 4> points;
        Shape shape;
        uint32_t number;
        bool flag;
        bool is_rare;
        Vec2 velocity;
        BodyId body;
        BodyId other;
    };

    void create(RandomLevel& random) {
        const Draw draw(random, world);
        BodyDef def{.position = draw.place, .shape = draw.shape, .heading = draw.angle(), .user = draw.number % 3};
        if (draw.flag) def.max_speed = draw.size() * 6;
        if (draw.is_rare) def.drive = draw.velocity;
        if (draw.number % 8 == 0) def.character = CharacterDef{};
        def.physics.reports_contacts = draw.number % 3 == 0;
        heed(world.create(def));
    }

    static Behaviour behaviour_for(const Draw& draw) {
        using namespace behaviour;
        const PointsId list{draw.number / 32 % 2, draw.number / 32 % 2 + 1};
        const Place place = draw.flag ? Place(draw.other) : Place(draw.place);
        const std::array<Behaviour, std::variant_size_v<Behaviour>> all{
            Seek{place},
            Flee{place},
            Arrive{place},
            Pursue{draw.other},
            Evade{draw.other},
            OffsetPursuit{draw.other},
            Interpose{draw.other, {5, 1}},
            Hide{draw.other},
            behaviour::Wander{},
            MatchVelocity{draw.velocity},
            Flock{},
            FollowPath{list, draw.flag ? PathMode::open : PathMode::back_and_forth},
            FollowFlow{list, 2},
            JoinFormation{draw.other},
            Force{draw.velocity},
            StayOnPath{list},
            AvoidWalls{},
            AvoidCollisions{},
            GiveWay{},
            LeadFormation{},
            behaviour::Align{draw.angle()},
            Face{place},
            LookWhereGoing{},
            Tank{},
            Car{},
            behaviour::Jump{place},
            Shoot{draw.other}};
        return all[draw.number % all.size()];
    }

    void make_a_call(RandomLevel& random) {
        const Draw draw(random, world);
        const BodyId body = draw.body;
        const auto loaded_pieces = static_cast<uint32_t>(8 + level_.def.walls.size() * 4);
        const WallId wall = draw.flag ? draw.id<WallId>(loaded_pieces) : *world.level().loaded_wall(draw.number % 2);
        const SensorDef sensor{.position = draw.flag ? draw.place : Vec2{draw.size(), {}},
                               .shape = {draw.shape.half_size * 3, draw.shape.radius * 3},
                               .rides_on = draw.flag ? std::nullopt : std::optional(body)};
        const Influence influence{Fixed::from_raw(static_cast<int32_t>(draw.number / 8)),
                                  draw.is_rare ? int16_t{-1} : int16_t{0}};
        const auto cell = static_cast<int32_t>(draw.number / 4);
        // clang-format off
        switch (random.between(0, 62)) {
            case 0: return heed(world.destroy(body));
            case 1: return heed(world.set_tile(cell % 12, cell / 12 % 12, static_cast<uint16_t>(draw.number % 4)));
            case 2: return heed(world.add_wall({draw.place, draw.shape, {}, draw.is_rare}));
            case 3: return heed(world.add_wall({.points = std::span(draw.points).first(2 + draw.number % 3)}));
            case 4: return heed(world.remove_wall(wall));
            case 5: return heed(world.set_velocity(body, draw.velocity));
            case 6: return heed(world.set_drive(body, draw.is_rare ? std::optional(draw.velocity) : std::nullopt));
            case 7: return heed(world.set_heading(body, draw.angle(), draw.velocity.x));
            case 8: return heed(world.set_layers(body, draw.layers(), draw.flag ? all_layers : 1));
            case 9: return heed(world.set_user(body, draw.number));
            case 10: return heed(world.set_manners(body, {static_cast<uint8_t>(draw.number % 9), draw.flag}));
            case 11: return heed(world.teleport(body, draw.place));
            case 12: return world.set_gravity(draw.is_rare ? draw.velocity : def_for(seed_).gravity);
            case 13: return heed(world.set_response(2, draw.layers(), draw.flag ? std::optional(draw.response()) : std::nullopt));
            case 14: return heed(world.set_response(body, draw.response()));
            case 15: return heed(world.set_ignored(body, draw.other, !draw.is_rare));
            case 16: return heed(world.set_physics(body, {.restitution = 0.5_fx, .weight = static_cast<uint8_t>(cell % 3), .frozen = draw.is_rare, .platform = draw.flag, .one_way = cell % 5 == 0}));
            case 17: return heed(world.add_impulse(body, draw.velocity));
            case 18: return heed(world.resize(body, draw.shape));
            case 19: return heed(world.drop_through(body));
            case 20: return heed(world.push_out(body, draw.flag ? std::optional(draw.size() * 4) : std::nullopt));
            case 21: return heed(world.push_apart(body, draw.other));
            case 22: return heed(world.move(body, draw.place));
            case 23: return heed(world.add_sensor(sensor));
            case 24: return heed(world.remove_sensor(draw.id<SensorId>(8)));
            case 25: return heed(world.set_sensor(draw.id<SensorId>(3), sensor));
            case 26: return heed(world.set_sensor_enabled(draw.id<SensorId>(3), draw.flag));
            case 27: return heed(world.set_sensor_mirrored(draw.id<SensorId>(3), draw.flag));
            case 28: return heed(world.set_character(draw.other, draw.is_rare ? std::nullopt : std::optional(CharacterDef{.step_height = draw.size(), .top_down = cell % 4 == 0})));
            case 29: return heed(world.walk(draw.other, draw.is_rare ? std::nullopt : std::optional(draw.velocity.x)));
            case 30: return heed(world.jump(draw.other, draw.size() * 9));
            case 31: return heed(world.go_to_nearest(body, draw.points, draw.when()));
            case 32: return heed(world.approach(body, draw.other, draw.size(), draw.when()));
            case 33: return heed(world.approach(body, wall, draw.size(), draw.when()));
            case 34: return heed(world.approach(body, bounds_of(draw.shape, draw.place), draw.size(), draw.when()));
            case 35: return heed(world.stop(body));
            case 36: return heed(world.hold(body));
            case 37: return heed(world.set_movement_class(body, cell % 3));
            case 38: return heed(world.set_terrain_cost(cell % 3, static_cast<uint8_t>(cell / 3 % 2), draw.is_rare ? impassable : 2_fx));
            case 39: return heed(world.align(body, draw.angle()));
            case 40: return heed(world.stop_aligning(body));
            case 41: return heed(world.set_limits(body, {draw.size() * 8, draw.is_rare ? Fixed::max() : draw.size() * 30}));
            case 42: return heed(world.change_behaviour({draw.number / 32 % 4, draw.number / 32 % 4 + 1}, behaviour_for(draw), influence));
            case 43: return heed(world.remove_behaviour({draw.number % 12, draw.number % 12 + 1}));
            case 44: return heed(world.clear_behaviours(body));
            case 45: return heed(world.add_force(body, draw.velocity));
            case 46: return heed(world.add_points(draw.points));
            case 47: return heed(world.remove_points({draw.number % 4, draw.number % 4 + 1}));
            case 48: return heed(world.add_behaviour(draw.other, behaviour::LeadFormation{}));
            case 49: return heed(world.add_behaviour(body, behaviour::JoinFormation{draw.other}));
            case 50: case 51: case 52: case 53: return heed(world.add_behaviour(body, behaviour_for(draw), influence));
            case 54: case 55: return create(random);
            default: return heed(world.go_to(body, draw.is_rare ? level_.def.tiles.origin : draw.place, draw.when()));
        }
        // clang-format on
    }

    uint64_t seed_;
    RandomLevel level_;
};

}  // namespace fixstep::testing
