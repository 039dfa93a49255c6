// A tick in which every body uses one feature, beside the plain tick of as many bodies.

#include <fmt/format.h>

#include <functional>

#include "harness.hpp"
#include "stage.hpp"

namespace fixstep::bench {
namespace {

struct TickFeature {
    const char* name;
    std::function<void(Stage& stage, size_t index)> give;
};

Vec2 goal_for(const Stage& stage, size_t index) { return *stage.scene.bodies[index].goal; }

double nanoseconds_a_body(const formats::Scene& scene, const TickFeature& feature) {
    const auto count = static_cast<int32_t>(scene.bodies.size());
    const int32_t ticks = std::min(scene.ticks, 1'000'000 / count);
    double seconds = 1e9;
    // A small run is over so soon that it is repeated, and the quickest counts.
    for (int32_t run = 0; run < (count > 1000 ? 1 : 3); ++run) {
        Stage stage(scene);
        for (size_t index = 0; index < stage.ids.size(); ++index) feature.give(stage, index);
        // The first tick touches the world's memory for the first time.
        stage.world.step();
        seconds = std::min(seconds, seconds_of([&] {
                               for (int32_t tick = 0; tick < ticks; ++tick) require(stage.world.step());
                           }));
    }
    return seconds * 1e9 / ticks / count;
}

/// The first feature is the baseline.
std::vector<Row> compare(formats::Scene (*make)(int32_t, uint32_t), const std::vector<TickFeature>& features) {
    std::vector<Row> rows;
    for (const int32_t count : feature_counts) {
        const formats::Scene scene = make(count, 1);
        const double plain = nanoseconds_a_body(scene, features[0]);
        for (const TickFeature& feature : std::span(features).subspan(1)) {
            rows.push_back({fmt::format("{}, {} bodies", feature.name, count), nanoseconds_a_body(scene, feature),
                            plain, "ns", features[0].name});
        }
    }
    return rows;
}

TickFeature with_physics(const char* name, Physics physics, size_t one_in = 1) {
    return {name, [=](Stage& stage, size_t index) {
                if (index % one_in == 0) require(stage.world.set_physics(stage.ids[index], physics));
            }};
}

TickFeature with_response(const char* name, Response response) {
    return {name, [=](Stage& stage, size_t index) { require(stage.world.set_response(stage.ids[index], response)); }};
}

void let_fall(Stage& stage, size_t index) {
    stage.world.set_gravity({0_fx, 30_fx});
    require(stage.world.set_drive(stage.ids[index], std::nullopt));
}

const Group contacts("features/contacts", [] {
    return compare(
        workloads::rubble,
        {{"our plain rubble", [](Stage& /*stage*/, size_t /*index*/) {}},
         with_response("stop", Response::stop),
         with_response("bounce", Response::bounce),
         with_response("cross", Response::cross),
         with_physics("contact events", {.reports_contacts = true}),
         with_physics("a tenth are heavy", {.weight = 5}, 10),
         with_physics("a tenth are platforms", {.platform = true}, 10),
         with_physics("a tenth are one-way", {.one_way = true}, 10),
         with_physics("a tenth are frozen", {.frozen = true}, 10),
         {"gravity", let_fall},
         {"responses by layer",
          [](Stage& stage, size_t /*index*/) { require(stage.world.set_response(1, 2, Response::cross)); }},
         {"ignored pairs",
          [](Stage& stage, size_t index) { require(stage.world.set_ignored(stage.ids[index], stage.next(index))); }},
         {"riding sensors",
          [](Stage& stage, size_t index) {
              require(stage.world.add_sensor({.shape = circle(0.5_fx), .rides_on = stage.ids[index]}));
          }},
         {"characters",
          [](Stage& stage, size_t index) {
              let_fall(stage, index);
              require(stage.world.set_character(stage.ids[index], CharacterDef{}));
              require(stage.world.walk(stage.ids[index], stage.scene.bodies[index].def.drive->x));
          }},
         {"top-down characters", [](Stage& stage, size_t index) {
              require(stage.world.set_character(stage.ids[index], CharacterDef{.top_down = true}));
          }}});
});

const TickFeature going{"our plaza, by go_to", [](Stage& stage, size_t index) {
                            require(stage.world.go_to(stage.ids[index], goal_for(stage, index)));
                        }};

const Group orders("features/orders", [] {
    return compare(
        workloads::plaza,
        {going,
         {"go_to_nearest",
          [](Stage& stage, size_t index) {
              const std::array goals{goal_for(stage, 0), goal_for(stage, 1), goal_for(stage, 2)};
              require(stage.world.go_to_nearest(stage.ids[index], goals));
          }},
         {"approach",
          [](Stage& stage, size_t index) {
              const BodyId far = stage.next(index + stage.ids.size() / 3);
              require(stage.world.approach(stage.ids[index], far, 1_fx));
          }},
         {"queued orders",
          [](Stage& stage, size_t index) {
              going.give(stage, index);
              require(stage.world.go_to(stage.ids[index], {}, When::queued));
          }},
         {"hold", [](Stage& stage, size_t index) { require(stage.world.hold(stage.ids[index])); }},
         {"teams and priorities",
          [](Stage& stage, size_t index) {
              going.give(stage, index);
              require(stage.world.set_manners(stage.ids[index],
                                              {static_cast<uint8_t>(index % 3), static_cast<uint8_t>(index % 2)}));
          }},
         {"align", [](Stage& stage, size_t index) { require(stage.world.align(stage.ids[index], 90_deg)); }}});
});

/// What a behaviour may name.
struct Cast {
    Vec2 goal;
    BodyId other;
    BodyId third;
    PointsId path;
    size_t index;
    BodyId leader;  ///< The first of its ten.
};

/// A behaviour that only adjusts a velocity is given a `Seek` to work on.
TickFeature carrying(const char* name, Behaviour (*make)(const Cast& cast), bool also_seeks = false) {
    return {name, [=, path = PointsId()](Stage& stage, size_t index) mutable {
                if (index == 0) {
                    const std::array points{goal_for(stage, 0), goal_for(stage, 1), goal_for(stage, 2),
                                            goal_for(stage, 3)};
                    path = require(stage.world.add_points(points));
                }
                const Cast cast{goal_for(stage, index),    stage.next(index), stage.next(index + 1), path, index,
                                stage.ids[index / 10 * 10]};
                if (also_seeks) require(stage.world.add_behaviour(stage.ids[index], behaviour::Seek{cast.goal}));
                require(stage.world.add_behaviour(stage.ids[index], make(cast)));
            }};
}

#define CARRY(Kind, ...) \
    #Kind, []([[maybe_unused]] const Cast& cast) -> Behaviour { return behaviour::Kind{__VA_ARGS__}; }

// Jump and Shoot act once, and so have no tick to time.
const Group behaviours("features/behaviours", [] {
    return compare(workloads::plaza, {going,
                                      carrying(CARRY(Seek, cast.goal)),
                                      carrying(CARRY(Flee, cast.goal)),
                                      carrying(CARRY(Arrive, cast.goal)),
                                      carrying(CARRY(Pursue, cast.other)),
                                      carrying(CARRY(Evade, cast.other)),
                                      carrying(CARRY(OffsetPursuit, cast.other, {2_fx, 0_fx})),
                                      carrying(CARRY(Interpose, cast.other, cast.third)),
                                      carrying(CARRY(Hide, cast.other)),
                                      carrying(CARRY(Wander)),
                                      carrying(CARRY(MatchVelocity, {1_fx, 1_fx})),
                                      carrying(CARRY(Flock)),
                                      carrying(CARRY(FollowPath, cast.path)),
                                      carrying(CARRY(FollowFlow, cast.path, 2)),
                                      carrying(CARRY(Force, {1_fx, 0_fx})),
                                      carrying(CARRY(StayOnPath, cast.path), true),
                                      carrying(CARRY(AvoidWalls), true),
                                      carrying(CARRY(AvoidCollisions), true),
                                      carrying(CARRY(GiveWay), true),
                                      carrying(CARRY(Align, 90_deg)),
                                      carrying(CARRY(Face, cast.other)),
                                      carrying(CARRY(LookWhereGoing), true),
                                      carrying(CARRY(Tank), true),
                                      carrying(CARRY(Car), true),
                                      carrying("formations of ten", [](const Cast& cast) {
                                          return cast.index % 10 == 0
                                                     ? Behaviour(behaviour::LeadFormation{})
                                                     : Behaviour(behaviour::JoinFormation{cast.leader});
                                      })});
});

}  // namespace
}  // namespace fixstep::bench
