// The engine's shortcuts must not cost bodies their way. The reference is the textbook solver in floating point: each
// circle in turn sweeps to its first contact and slides on, up to four times, with all the others standing still.

#include <gtest/gtest.h>

#include <complex>
#include <map>

#include <fixstep/simulation.hpp>

#include "support/random_level.hpp"
#include "workloads.hpp"

namespace fixstep {
namespace {

using Point = std::complex<double>;

Point to_point(Vec2 vector) { return {to_double(vector.x), to_double(vector.y)}; }
double dot(Point a, Point b) { return (a * std::conj(b)).real(); }

struct FirstHit {
    Point from;
    Point motion;
    double time = 1;
    Point normal{};

    void disc(Point centre, double radius) {
        const double closing = dot(centre - from, motion);
        const double square = closing * closing - std::norm(motion) * (std::norm(centre - from) - radius * radius);
        if (closing <= 1e-12 || square <= 0) return;
        const double when = std::max((closing - std::sqrt(square)) / std::norm(motion), 0.0);
        const Point out = from + motion * when - centre;
        if (when < time) *this = {from, motion, when, out / std::abs(out)};
    }

    void tile(Point centre, double radius) {
        for (const Point out : {Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1)}) {
            disc(centre + out * Point(0.5, 0.5), radius);
            const double gap = dot(from - centre, out) - 0.5 - radius;
            if (dot(motion, out) >= -1e-12 || gap < -1e-6) continue;
            const double when = std::max(gap / -dot(motion, out), 0.0);
            if (when <= time && std::abs(dot(from + motion * when - centre, out * Point(0, 1))) <= 0.5)
                *this = {from, motion, when, out};
        }
    }
};

class Reference {
public:
    explicit Reference(const formats::Scene& scene) : scene_(scene) {
        for (const formats::SceneBody& body : scene.bodies) positions.push_back(to_point(body.def.position));
    }

    void step() {
        std::multimap<int, size_t> by_cell;
        for (size_t index = 0; index < positions.size(); ++index) by_cell.emplace(cell_of(positions[index]), index);
        for (size_t index = 0; index < positions.size(); ++index) {
            Point motion = to_point(*scene_.bodies[index].def.drive) / static_cast<double>(scene_.tick_rate);
            for (int leg = 0; leg < 4 && std::norm(motion) > 0; ++leg) {
                const FirstHit hit = first_hit(index, motion, by_cell);
                positions[index] += motion * hit.time;
                motion = (motion - hit.normal * dot(motion, hit.normal)) * (1 - hit.time);
            }
        }
    }

    std::vector<Point> positions;

private:
    [[nodiscard]] int cell_of(Point point) const {
        return static_cast<int>(point.imag()) * scene_.level.columns + static_cast<int>(point.real());
    }

    [[nodiscard]] FirstHit first_hit(size_t index, Point motion, const std::multimap<int, size_t>& by_cell) const {
        const BodyDef& def = scene_.bodies[index].def;
        const double radius = to_double(def.shape.radius);
        const int columns = scene_.level.columns;
        FirstHit hit{positions[index], motion};
        for (const int rows : {-1, 0, 1}) {
            const int middle = cell_of(hit.from) + rows * columns;
            for (int cell = middle - 1; cell <= middle + 1; ++cell) {
                const int row = cell / columns;
                if (scene_.level.cells[static_cast<size_t>(cell)] != 0)
                    hit.tile(Point(cell % columns + 0.5, row + 0.5), radius);
            }
            if ((def.layer & def.collides_with) == 0) continue;
            for (auto other = by_cell.lower_bound(middle - 1); other != by_cell.end() && other->first <= middle + 1;
                 ++other) {
                if (other->second != index) hit.disc(positions[other->second], 2 * radius);
            }
        }
        return hit;
    }

    const formats::Scene& scene_;
};

TEST(Rubble, BodiesTravelAsFarAsUnderAPlainSolver) {
    const auto count = static_cast<int32_t>(std::min<int64_t>(testing::case_count(1000), 10000));
    for (const formats::Scene& scene : {workloads::rubble(count), workloads::rubble_apart(count)}) {
        auto simulation = Simulation::start(scene);
        ASSERT_TRUE(simulation);
        Reference reference(scene);
        std::vector<Point> ours = reference.positions;
        double own_way = 0;
        double reference_way = 0;
        for (int32_t tick = 0; tick < scene.ticks; ++tick) {
            const std::vector<Point> before = reference.positions;
            reference.step();
            simulation->step();
            for (size_t index = 0; index < ours.size(); ++index) {
                const Point now = to_point(simulation->world().body(simulation->ids()[index])->position);
                // Only headway counts, so that jitter earns nothing.
                const Point heading = to_point(*scene.bodies[index].def.drive);
                own_way += dot(now - std::exchange(ours[index], now), heading);
                reference_way += dot(reference.positions[index] - before[index], heading);
            }
        }
        RecordProperty(scene.file, std::to_string(own_way / reference_way));
        EXPECT_GE(own_way, 0.95 * reference_way) << scene.file;
        EXPECT_LE(own_way, 1.05 * reference_way) << scene.file << ": the reference is snagging";
    }
}

}  // namespace
}  // namespace fixstep
