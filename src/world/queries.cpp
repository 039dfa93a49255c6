#include "collide/found_targets.hpp"
#include "world/body_search.hpp"

namespace fixstep {
namespace {

// The level and the bodies that a filter lets a query see.
class FilteredWorld {
public:
    FilteredWorld(Engine& engine, const Filter& filter) : engine_(engine), filter_(filter) { engine.prepare_search(); }

    template <class Visitor>
    void for_each_body(const Probe& probe, const Visitor& visit) const {
        const Bodies& bodies = engine_.bodies;
        for_each_body_along(engine_, probe, [&](int32_t slot) {
            if ((bodies.layer(slot) & filter_.layers) != 0 && bodies.id(slot) != filter_.except) visit(slot);
        });
    }

    [[nodiscard]] Contact cast(const Probe& probe) const {
        FirstContact first(probe.motion);
        engine_.level.data().cast(probe, first);
        Probe so_far = probe;
        so_far.motion = travel(probe.motion, first.earliest());
        so_far.hull.radius += contact_tolerance;
        for_each_body(so_far, [&](int32_t slot) {
            const Feature feature(TargetKind::body, slot);
            first.offer(impact(piece(feature), probe), feature);
        });
        return first.result();
    }

    [[nodiscard]] Piece piece(Feature feature) const {
        if (feature.kind() != TargetKind::body) return engine_.level.data().piece(feature);
        Piece result = piece_of(engine_.bodies.hull(feature.index()), engine_.bodies.position.offset(feature.index()));
        result.one_way = engine_.bodies.has(feature.index(), body_flag::one_way);
        return result;
    }

    [[nodiscard]] Target target(Feature feature) const {
        return feature.kind() == TargetKind::body ? engine_.bodies.target(feature.index())
                                                  : engine_.level.data().target(feature);
    }

private:
    const Engine& engine_;
    Filter filter_;
};

struct Nearer {
    bool operator()(const NearBody& a, const NearBody& b) const {
        return std::pair(a.distance, a.body.slot) < std::pair(b.distance, b.body.slot);
    }
};

int64_t distance_to(const Bodies& bodies, int32_t slot, Offset point) {
    const Offset away = place(bodies.hull(slot), bodies.position.offset(slot) - point).outward();
    return std::max<int64_t>(ceiling_root(dot(away, away) + 1) - 1 - bodies.radius[slot], 0);
}

}  // namespace

Result<Hit> Queries::cast(const Sweep& sweep, const Filter& filter) {
    if (const Status status = check_sweep(sweep); !status) return status;
    return first_hit(FilteredWorld(engine_of(*this), filter), to_probe(sweep, filter));
}

Result<Hit> Queries::ray(Vec2 from, Vec2 to, const Filter& filter) { return cast({{}, from, to}, filter); }

Result<bool> Queries::line_of_sight(Vec2 from, Vec2 to, const Filter& filter) {
    const Sweep sweep{{}, from, to};
    if (const Status status = check_sweep(sweep); !status) return status;
    return !FilteredWorld(engine_of(*this), filter).cast(to_probe(sweep, filter));
}

Result<bool> Queries::overlaps(const Shape& shape, Vec2 position, const Filter& filter) {
    const Result<size_t> count = find_overlaps(shape, position, {}, filter);
    return count.ok() ? Result<bool>(*count > 0) : count.status();
}

Result<size_t> Queries::find_overlaps(const Shape& shape, Vec2 position, std::span<Target> found,
                                      const Filter& filter) {
    if (const Status status = check_sweep({shape, position, position}); !status) return status;
    Engine& engine = engine_of(*this);
    const Probe probe = to_probe({shape, position, position}, filter);
    FoundTargets targets(found);
    fixstep::find_overlaps(engine.level.data(), probe.hull, probe.from, filter.layers, targets);
    const FilteredWorld world(engine, filter);
    world.for_each_body(probe, [&](int32_t slot) {
        if (covers(world.piece({TargetKind::body, slot}), probe.hull, probe.from))
            targets.add(engine.bodies.target(slot));
    });
    return targets.finish();
}

Result<size_t> Queries::find_at(Vec2 point, std::span<Target> found, const Filter& filter) {
    return find_overlaps({}, point, found, filter);
}

Result<size_t> Queries::find_nearest(Vec2 point, std::span<NearBody> found, Fixed range, const Filter& filter) {
    if (const Status status = check_position(point); !status) return status;
    if (range < Fixed{}) return Status::with_fixed(Error::invalid_argument, "range is negative: {}", range.raw());
    Engine& engine = engine_of(*this);
    const Bodies& bodies = engine.bodies;
    if (found.empty() || bodies.count == 0) return size_t{0};
    const FilteredWorld world(engine, filter);
    // The search widens until it holds enough. Where it starts changes its speed alone.
    for (int64_t reach = engine.grid.band_height();; reach *= 3) {
        reach = std::min<int64_t>(reach, range.raw());
        LeastItems<NearBody, Nearer> nearest(found);
        world.for_each_body({{{reach + 1, reach + 1}}, to_offset(point)}, [&](int32_t slot) {
            const int64_t distance = distance_to(bodies, slot, to_offset(point));
            if (distance > reach) return;
            nearest.add(
                {bodies.id(slot), static_cast<uint32_t>(bodies.user[slot]), Fixed::from_raw(saturated(distance))});
        });
        if (nearest.worst() != nullptr || reach == range.raw()) return std::min(nearest.finish(), found.size());
    }
}

}  // namespace fixstep
