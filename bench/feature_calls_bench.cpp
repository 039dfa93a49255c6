// Each call that a game makes between ticks, on the rubble map, beside Box2D or a stated baseline.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <cstring>
#include <functional>

#include <fixstep/move.hpp>

#include "box2d_map.hpp"
#include "harness.hpp"
#include "stage.hpp"

namespace fixstep::bench {
namespace {

using benchmark::DoNotOptimize;

/// One body, and a way from it.
struct Turn {
    size_t index;
    BodyId body;
    Vec2 from;
    Vec2 way;  ///< Of length 1.
};

struct Timing {
    const char* name;
    double nanoseconds;
};

class Calls {
public:
    explicit Calls(int32_t count) : stage_(workloads::rubble(count)), world_(stage_.world), box2d_(stage_.scene.level) {
        workloads::Dice dice(2);
        for (const formats::SceneBody& body : stage_.scene.bodies)
            peers_.push_back(box2d_.add_circle(body.def.position, body.def.shape.radius));
        // More than a branch predictor learns.
        for (int turn = 0; turn < 20000; ++turn) {
            const auto index = static_cast<size_t>(dice.below(count));
            turns_.push_back({index, stage_.ids[index], def(index).position, direction(dice.angle())});
        }
    }

    std::vector<Row> run() {
        time_queries();
        time_reading();
        time_edits();
        return rows_;
    }

private:
    [[nodiscard]] const BodyDef& def(size_t index) const { return stage_.scene.bodies[index].def; }

    // The quickest of three passes over the turns.
    Timing time(const char* name, const std::function<void(Turn& turn)>& call, size_t turns = SIZE_MAX) {
        const std::span some = std::span(turns_).first(std::min(turns, turns_.size()));
        double seconds = 1e9;
        for (int pass = 0; pass < 3; ++pass)
            seconds = std::min(seconds, seconds_of([&] { std::ranges::for_each(some, std::cref(call)); }));
        return {name, seconds * 1e9 / static_cast<double>(some.size())};
    }

    // For calls that look at every body.
    [[nodiscard]] size_t few_turns() const { return 2'000'000 / stage_.ids.size(); }

    void add(const Timing& ours, const Timing& peer) {
        rows_.push_back({fmt::format("{}, {} bodies", ours.name, stage_.ids.size()), ours.nanoseconds, peer.nanoseconds,
                         "ns", peer.name});
    }

    void time_queries() {
        const Shape shape = def(0).shape;
        const Timing ray =
            time("Box2D's ray", [&](Turn& at) { DoNotOptimize(box2d_.ray(at.from, at.from + at.way * 8)); });
        add(time("ray", [&](Turn& at) { require(world_.ray(at.from, at.from + at.way * 8, {.except = at.body})); }),
            ray);
        add(time("line_of_sight",
                 [&](Turn& at) { require(world_.line_of_sight(at.from, at.from + at.way * 8, {.except = at.body})); }),
            ray);
        add(time("cast",
                 [&](Turn& at) { require(world_.cast({shape, at.from, at.from + at.way * 8}, {.except = at.body})); }),
            ray);
        add(time("try_move", [&](Turn& at) { require(world_.try_move(at.body, at.from + at.way)); }), ray);
        add(time("move with no world",
                 [&](Turn& at) { require(try_move({at.from, shape}, at.from + at.way, {&world_.level()})); }),
            ray);
        add(time("character with no world",
                 [&](Turn& at) {
                     Character character{at.from, shape, at.way * 30};
                     require(step(character, {&world_.level()}, 30_fx));
                 }),
            ray);
        add(time("sweep of two shapes",
                 [&](Turn& at) { require(sweep({shape, {}, at.way * 2}, {shape, {1_fx, 0_fx}, {1_fx, 0.5_fx}})); }),
            ray);

        std::array<Target, 64> found;
        const Timing overlap =
            time("Box2D's overlaps", [&](Turn& at) { DoNotOptimize(box2d_.count_overlaps(at.from, 2_fx)); });
        add(time("find_overlaps", [&](Turn& at) { require(world_.find_overlaps(circle(2_fx), at.from, found)); }),
            overlap);
        add(time("push_out", [&](Turn& at) { require(world_.push_out(at.body)); }), overlap);
        add(time("find_at", [&](Turn& at) { require(world_.find_at(at.from, found)); }),
            time("Box2D's overlaps", [&](Turn& at) { DoNotOptimize(box2d_.count_overlaps(at.from, 0_fx)); }));

        std::array<NearBody, 1> nearest;
        std::vector<b2Vec2> centres;
        centres.reserve(peers_.size());
        for (const b2Body* const body : peers_) centres.push_back(body->GetPosition());
        const auto scan = [&](Turn& at) {
            const b2Vec2 point = to_box2d(at.from + at.way);
            DoNotOptimize(
                std::ranges::min(centres, {}, [&](b2Vec2 centre) { return b2DistanceSquared(centre, point); }));
        };
        add(time("find_nearest", [&](Turn& at) { require(world_.find_nearest(at.from + at.way, nearest)); }),
            time("a scan of all, in floats", scan, few_turns()));
    }

    void time_reading() {
        add(time("body", [&](Turn& at) { DoNotOptimize(require(world_.body(at.body))); }),
            time("Box2D's GetPosition", [&](Turn& at) { DoNotOptimize(b2Vec2(peers_[at.index]->GetPosition())); }));
        std::vector<Body> bodies(stage_.ids.size());
        std::vector<Body> copy = bodies;
        const Timing copying = time(
            "memcpy of each Body",
            [&](Turn& /*at*/) { DoNotOptimize(std::memcpy(copy.data(), bodies.data(), bodies.size() * sizeof(Body))); },
            few_turns());
        add(time(
                "read_bodies", [&](Turn& /*at*/) { DoNotOptimize(world_.read_bodies(bodies)); }, few_turns()),
            copying);
        add(time("hash", [&](Turn& /*at*/) { DoNotOptimize(world_.hash()); }, few_turns()), copying);
    }

    void time_edits() {
        const Timing pushing =
            time("Box2D's SetLinearVelocity", [&](Turn& at) { peers_[at.index]->SetLinearVelocity(to_box2d(at.way)); });
        add(time("set_velocity", [&](Turn& at) { require(world_.set_velocity(at.body, at.way)); }), pushing);
        add(time("go_to", [&](Turn& at) { require(world_.go_to(at.body, at.from + at.way)); }), pushing);
        add(time("teleport", [&](Turn& at) { require(world_.teleport(at.body, at.from + at.way / 8)); }),
            time("Box2D's SetTransform",
                 [&](Turn& at) { peers_[at.index]->SetTransform(to_box2d(at.from + at.way / 8), 0); }));

        const Timing making = time(
            "Box2D's create and destroy",
            [&](Turn& at) { box2d_.world.DestroyBody(box2d_.add_circle(at.from, 0.35_fx)); }, 2000);
        add(time("create and destroy",
                 [&](Turn& at) { require(world_.destroy(require(world_.create(def(at.index))))); }),
            making);
        add(time(
                "set_tile, there and back",
                [&](Turn& at) {
                    for (const uint16_t kind : {formats::LevelDescription::solid, formats::LevelDescription::empty})
                        require(world_.set_tile(at.from.x.raw() >> 16, at.from.y.raw() >> 16, kind));
                },
                2000),
            making);
        add(time(
                "add_wall and remove_wall",
                [&](Turn& at) { require(world_.remove_wall(require(world_.add_wall({at.from, box(1_fx, 1_fx)})))); },
                2000),
            making);
    }

    Stage stage_;
    World& world_;
    Box2dMap box2d_;
    std::vector<b2Body*> peers_;
    std::vector<Turn> turns_;
    std::vector<Row> rows_;
};

const Group calls("features/calls", [] {
    std::vector<Row> rows;
    for (const int32_t count : feature_counts) std::ranges::copy(Calls(count).run(), std::back_inserter(rows));
    return rows;
});

}  // namespace
}  // namespace fixstep::bench
