#include "recording.hpp"

#include <algorithm>
#include <bit>

#include <fixstep/simulation/view.hpp>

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

void Recording::add(const World& world, uint32_t tick) {
    bodies_.resize(static_cast<size_t>(world.body_count()));
    world.read_bodies(bodies_);
    if (tick == 0) coarseness_ = first_coarseness(bodies_.size());
    for (const Body& body : bodies_) {
        BodyTracks& tracks = lives_.of(body.id, body.shape, tick, [&](const Life<BodyId>& life) {
            return BodyTracks{life,
                              position_track(body.shape, coarseness_),
                              {heading_shift + std::min(coarseness_, coarsest_heading), tolerance}};
        });
        size_ -= tracks.size();
        tracks.turned += (body.heading - Angle::from_raw(static_cast<uint32_t>(tracks.turned))).signed_raw();
        tracks.position.add(tick, {body.position.x.raw(), body.position.y.raw()});
        tracks.heading.add(tick, {tracks.turned});
        // The goal of a chase moves on every tick.
        const Vec2 goal = goal_of(world, body.id).value_or(tracks.goal);
        if (tick == tracks.life.first_tick || distance(goal, tracks.goal) > body.shape.extent().x) tracks.goal = goal;
        tracks.errand.add(tick, {progress_of(world.order_status(body.id)), tracks.goal.x.raw(), tracks.goal.y.raw()});
        size_ += tracks.size();
        const Bounds reach = bounds_of(body.shape, body.position);
        bounds_ = {min(bounds_.low, reach.low), max(bounds_.high, reach.high)};
    }
    while (coarseness_ < coarsest && size_ > std::max(budget, least_budget_per_body * lives_.all.size())) coarsen();
}

void Recording::coarsen() {
    ++coarseness_;
    size_ = 0;
    for (BodyTracks& tracks : lives_.all) {
        tracks.position.coarsen();
        if (coarseness_ <= coarsest_heading) tracks.heading.coarsen();
        size_ += tracks.size();
    }
}

void Recording::append_to(std::string& bytes) {
    append_number(bytes, lives_.all.size());
    for (BodyTracks& tracks : lives_.all) {
        tracks.life.append_to(bytes);
        tracks.position.append_to(bytes);
        tracks.heading.append_to(bytes);
        tracks.errand.append_to(bytes);
    }
}

}  // namespace fixstep::cli
