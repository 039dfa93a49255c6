// Driven bodies sliding among tiles, beside Chipmunk.

#include <chipmunk/chipmunk.h>
#include <fmt/format.h>

#include <unistd.h>

#include <cstdio>
#include <vector>

#include "harness.hpp"
#include "scene_timing.hpp"
#include "workloads.hpp"

namespace fixstep::bench {
namespace {

/// Frictionless discs that cannot spin, whose velocity is set on every tick. Each solid tile is a static box.
class ChipmunkRubble {
public:
    explicit ChipmunkRubble(const formats::Scene& scene) : scene_(scene), space_(new_space()) {
        const formats::LevelDescription& level = scene.level;
        for (int32_t cell = 0; cell < level.columns * level.rows; ++cell) {
            if (level.cells[static_cast<size_t>(cell)] == 0) continue;
            const int32_t column = cell % level.columns;
            const int32_t row = cell / level.columns;
            add(cpBoxShapeNew2(cpSpaceGetStaticBody(space_), cpBBNew(column, row, column + 1, row + 1), 0));
        }
        for (const formats::SceneBody& source : scene.bodies) {
            cpBody* const body = bodies_.emplace_back(cpSpaceAddBody(space_, cpBodyNew(1, INFINITY)));
            cpBodySetPosition(body, to_vector(source.def.position));
            add(cpCircleShapeNew(body, to_double(source.def.shape.radius), cpvzero));
        }
    }
    ChipmunkRubble(const ChipmunkRubble&) = delete;
    ChipmunkRubble& operator=(const ChipmunkRubble&) = delete;

    ~ChipmunkRubble() {
        cpSpaceFree(space_);
        for (cpShape* shape : shapes_) cpShapeFree(shape);
        for (cpBody* body : bodies_) cpBodyFree(body);
    }

    void step() {
        for (size_t index = 0; index < bodies_.size(); ++index)
            cpBodySetVelocity(bodies_[index], to_vector(*scene_.bodies[index].def.drive));
        cpSpaceStep(space_, 1.0 / scene_.tick_rate);
    }

private:
    // Chipmunk greets on standard output, where the report goes.
    static cpSpace* new_space() {
        std::fflush(stdout);
        const int report = dup(STDOUT_FILENO);
        dup2(STDERR_FILENO, STDOUT_FILENO);
        cpSpace* const space = cpSpaceNew();
        std::fflush(stdout);
        dup2(report, STDOUT_FILENO);
        close(report);
        return space;
    }

    static cpVect to_vector(Vec2 vector) { return cpv(to_double(vector.x), to_double(vector.y)); }
    void add(cpShape* shape) { shapes_.push_back(cpSpaceAddShape(space_, shape)); }

    const formats::Scene& scene_;
    cpSpace* space_;
    std::vector<cpBody*> bodies_;
    std::vector<cpShape*> shapes_;
};

formats::Scene with_shape(formats::Scene scene, const Shape& shape) {
    for (formats::SceneBody& body : scene.bodies) body.def.shape = shape;
    return scene;
}

const Group rubble("rubble", [] {
    const formats::Scene scene = workloads::rubble(10000);
    const formats::Scene apart = workloads::rubble_apart(10000);
    ChipmunkRubble chipmunk(scene);
    const double peer = milliseconds_per_tick(chipmunk, scene.ticks);
    const char* const caveat = "Debian's Chipmunk has its assertions on.";

    std::vector<Row> rows;
    for (const auto& [name, source, target] :
         {std::tuple("rubble", &scene, 5.0), std::tuple("rubble_apart", &apart, 10.0)}) {
        const double circles = median_tick(*source, 5);
        rows.push_back({fmt::format("{} 10,000", name), circles, peer, "ms", "Chipmunk on rubble", target, caveat});
        for (const auto& [form, shape] :
             {std::pair("boxes", box(0.35_fx, 0.35_fx)), std::pair("capsules", capsule(0.25_fx, 0.15_fx))}) {
            rows.push_back({fmt::format("{} 10,000, {}", name, form), median_tick(with_shape(*source, shape), 5),
                            circles, "ms", "our circles", 1 / 1.5});
        }
    }
    return rows;
});

}  // namespace
}  // namespace fixstep::bench
