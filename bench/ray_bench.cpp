// Rays of 32 tiles on the rubble map, beside Box2D.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include <fixstep/collide.hpp>

#include "box2d_map.hpp"
#include "harness.hpp"
#include "workloads.hpp"

namespace fixstep::bench {
namespace {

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
    const double peer = time_each(theirs, [&](const Sweep& way) { return box2d.ray(way.from, way.to); });

    size_t agreed = 0;
    for (size_t index = 0; index < ways.size(); ++index) agreed += std::abs(ours[index] - theirs[index]) < 1e-3 ? 1 : 0;
    return std::vector<Row>{{"ray of 32 tiles", own, peer, "ns", "Box2D 2.4.1", 20,
                             fmt::format("The two agree on {} of {} rays.", agreed, ways.size())}};
});

}  // namespace
}  // namespace fixstep::bench
