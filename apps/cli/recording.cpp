#include "recording.hpp"

#include <algorithm>
#include <bit>

namespace fixstep::cli {
namespace {

/// In base64, even uncompressed, this is under 15 MB.
constexpr size_t budget = 10'500'000;
/// The first and last key of each track are kept at any coarseness, so a huge crowd gets this for each body instead.
constexpr size_t least_budget_per_body = 128;

// At coarseness 0, a step is at most 1/512 of the body's reach, and 1/2048 of a turn. Each level doubles them.
constexpr int tolerance = 2;
constexpr int position_bits = 9;
constexpr int heading_shift = 21;
constexpr int coarsest_heading = 6;
constexpr int coarsest = 10;

/// A few bodies are watched from close by, and a crowd from afar.
int first_coarseness(size_t bodies) { return bodies <= 100 ? 0 : 3; }

/// As the viewer's `Progress` numbers them.
int64_t progress_of(OrderStatus status) {
    if (status == OrderStatus::idle || status == OrderStatus::holding) return 0;
    if (status == OrderStatus::stopped_short) return 3;
    return status == OrderStatus::arrived ? 2 : status == OrderStatus::stuck ? 3 : 1;
}

}  // namespace

Track<2> position_track(const Shape& shape, int coarseness) {
    const Vec2 extent = shape.extent();
    const int reach_bits = static_cast<int>(std::bit_width(static_cast<uint32_t>(min(extent.x, extent.y).raw()))) - 1;
    return {std::max(0, reach_bits - position_bits + coarseness), tolerance};
}

void append_shape(std::string& bytes, const Shape& shape) {
    for (const Fixed size : {shape.half_size.x, shape.half_size.y, shape.radius})
        append_number(bytes, static_cast<uint64_t>(size.raw()));
}

Recording::Recording(const formats::Scene& scene) : coarseness_(first_coarseness(scene.bodies.size())) {
    bodies_.reserve(scene.bodies.size());
    for (const formats::SceneBody& body : scene.bodies) {
        bodies_.push_back({.shape = body.def.shape,
                           .goal = body.goal.value_or(Vec2{}),
                           .position = position_track(body.def.shape, coarseness_),
                           .heading = {heading_shift + coarseness_, tolerance}});
    }
}

void Recording::add(const Simulation& simulation) {
    const World& world = simulation.world();
    last_tick_ = world.tick();
    for (size_t index = 0; index < bodies_.size(); ++index) {
        BodyTracks& tracks = bodies_[index];
        const Body body = world.body(simulation.ids()[index]);
        tracks.turned += (body.heading - Angle::from_raw(static_cast<uint32_t>(tracks.turned))).signed_raw();
        tracks.position.add(last_tick_, {body.position.x.raw(), body.position.y.raw()});
        tracks.heading.add(last_tick_, {tracks.turned});
        tracks.errand.add(last_tick_,
                          {progress_of(world.order_status(body.id)), tracks.goal.x.raw(), tracks.goal.y.raw()});
        const Bounds reach = bounds_of(body.shape, body.position);
        bounds_ = {min(bounds_.low, reach.low), max(bounds_.high, reach.high)};
    }
    while (coarseness_ < coarsest && size() > std::max(budget, least_budget_per_body * bodies_.size())) coarsen();
}

size_t Recording::size() const {
    size_t bytes = 0;
    for (const BodyTracks& tracks : bodies_)
        bytes += tracks.position.size() + tracks.heading.size() + tracks.errand.size();
    return bytes;
}

void Recording::coarsen() {
    ++coarseness_;
    for (BodyTracks& tracks : bodies_) {
        tracks.position.coarsen();
        if (coarseness_ <= coarsest_heading) tracks.heading.coarsen();
    }
}

void Recording::append_to(std::string& bytes) {
    for (BodyTracks& tracks : bodies_) {
        append_shape(bytes, tracks.shape);
        tracks.position.append_to(bytes);
        tracks.heading.append_to(bytes);
        tracks.errand.append_to(bytes);
    }
}

}  // namespace fixstep::cli
