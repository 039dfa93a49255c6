// Rays of 32 tiles on the rubble map, beside Box2D.

#include <box2d/box2d.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include <fixstep/collide.hpp>

#include "harness.hpp"
#include "workloads.hpp"

namespace fixstep::bench {
namespace {

b2Vec2 to_vector(Vec2 vector) {
    return {static_cast<float>(to_double(vector.x)), static_cast<float>(to_double(vector.y))};
}

/// Each solid tile is a static box.
class Box2dMap final : b2RayCastCallback {
public:
    explicit Box2dMap(const formats::LevelDescription& level) {
        const b2BodyDef def;
        b2Body* const ground = world_.CreateBody(&def);
        for (int32_t cell = 0; cell < level.columns * level.rows; ++cell) {
            if (level.cells[static_cast<size_t>(cell)] == 0) continue;
            b2PolygonShape tile;
            tile.SetAsBox(0.5F, 0.5F,
                          to_vector({1_fx * (cell % level.columns) + 0.5_fx, 1_fx * (cell / level.columns) + 0.5_fx}),
                          0);
            ground->CreateFixture(&tile, 0);
        }
    }

    /// The share of the way to the first hit.
    double ray(const Sweep& way) {
        nearest_ = 1;
        world_.RayCast(this, to_vector(way.from), to_vector(way.to));
        return nearest_;
    }

private:
    float ReportFixture(b2Fixture* /*fixture*/, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                        float fraction) override {
        return nearest_ = fraction;
    }

    b2World world_{{0, 0}};
    float nearest_ = 1;
};

const Group rays("ray", [] {
    const formats::Scene scene = workloads::rubble(10000);
    Level level;
    level.load(formats::LevelView(scene.level).def());
    Box2dMap box2d(scene.level);

    // Far more rays than a branch predictor can learn, each from somewhere in an empty cell.
    workloads::Dice dice(2);
    std::vector<Sweep> ways;
    for (int round = 0; round < 10; ++round) {
        for (const formats::SceneBody& body : scene.bodies) {
            const Vec2 from = body.def.position + Vec2{dice.fraction() - 0.5_fx, dice.fraction() - 0.5_fx} * 0.98_fx;
            ways.push_back({{}, from, from + direction(dice.angle()) * 32});
        }
    }
    std::vector<double> ours(ways.size());
    std::vector<double> theirs(ways.size());
    const auto time_each = [&](std::vector<double>& shares, const auto& cast) {
        std::vector<double> runs(5);
        for (double& seconds : runs) seconds = seconds_of([&] { std::ranges::transform(ways, shares.begin(), cast); });
        std::ranges::sort(runs);
        return runs[2] * 1e9 / static_cast<double>(ways.size());
    };
    const double own = time_each(
        ours, [&](const Sweep& way) { return static_cast<double>(level.ray(way.from, way.to)->time.raw()) * 0x1p-32; });
    const double peer = time_each(theirs, [&](const Sweep& way) { return box2d.ray(way); });

    size_t agreed = 0;
    for (size_t index = 0; index < ways.size(); ++index) agreed += std::abs(ours[index] - theirs[index]) < 1e-3 ? 1 : 0;
    return std::vector<Row>{{"ray of 32 tiles", own, peer, "ns", "Box2D 2.4.1", 20,
                             fmt::format("The two agree on {} of {} rays.", agreed, ways.size())}};
});

}  // namespace
}  // namespace fixstep::bench
