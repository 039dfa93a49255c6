#include <array>
#include <functional>

#include "collide/found_targets.hpp"
#include "world/motion/stages.hpp"
#include "world/motion/track_index.hpp"

namespace fixstep {
namespace {

// One sensor on its way through this tick.
class SweptSensor {
public:
    SweptSensor(const Engine& engine, const SensorRow& row) : engine_(engine), row_(row), hull_(to_hull(row.shape)) {
        Offset offset = to_offset(row.position);
        if (row.carrier) {
            if (row.has(SensorRow::mirrored)) offset.x = -offset.x;
            track_ = engine.motion.track(engine.bodies, static_cast<int32_t>(row.carrier.slot));
        }
        for (size_t index = 0; index < track_.corners.size(); ++index) {
            const Corner& corner = track_.corners[index];
            corners_[index] = {to_vec2(to_offset(corner.position) + offset), corner.time};
        }
        track_ = {track_.start + offset, track_.end + offset, {corners_.data(), track_.corners.size()}};
    }
    SweptSensor(const SweptSensor&) = delete;

    [[nodiscard]] bool holds_at_end(int32_t slot) const {
        return detects(slot) && sum_with(slot, engine_.motion.end.offset(slot) - track_.end).covers_origin();
    }

    /// Calls `visit(slot)`, in no fixed order, for each body that is in it at any moment.
    template <class Visitor>
    void for_each_body_met(const Visitor& visit) const {
        if (!row_.has(SensorRow::enabled) || !engine_.motion.is_indexed) return;
        for_each_track_near(engine_, hull_, track_, std::nullopt, [&](int32_t rank, const Area& /*bounds*/) {
            const int32_t slot = engine_.grid.slot[rank];
            if (!detects(slot)) return;
            const Track track = engine_.motion.track(engine_.bodies, slot);
            if (holds_at_end(slot) || sum_with(slot, track.start - track_.start).covers_origin() ||
                first_meeting(hull_ + engine_.bodies.hull(slot), track_, track))
                visit(slot);
        });
    }

private:
    [[nodiscard]] bool detects(int32_t slot) const {
        return row_.has(SensorRow::enabled) && row_.has(engine_.bodies.layer(slot)) &&
               engine_.bodies.id(slot) != row_.carrier;
    }
    [[nodiscard]] RoundedBox sum_with(int32_t slot, Offset offset) const {
        return place(hull_ + engine_.bodies.hull(slot), offset);
    }

    const Engine& engine_;
    const SensorRow& row_;
    Hull hull_;
    Track track_;
    std::array<Corner, touches_a_tick> corners_;
};

class SensorPass {
public:
    explicit SensorPass(Engine& engine)
        : engine_(engine), pool_(engine.sensors), room_(pool_.overlap_capacity - pool_.overlap_count) {}

    void run() {
        for (int32_t sensor = 0; sensor < pool_.end; ++sensor) {
            if (pool_.rows[sensor].has(SensorRow::exists)) report(sensor);
        }
        std::swap(pool_.overlaps, pool_.next_overlaps);
        pool_.overlap_count = kept_;
    }

private:
    void report(int32_t sensor) {
        const SweptSensor swept(engine_, pool_.rows[sensor]);
        const std::span<const SensorOverlap> before = pool_.overlaps_of(sensor);
        const auto slot_of = [](const SensorOverlap& overlap) { return static_cast<int32_t>(overlap.body.slot); };

        const std::span<int32_t> arrivals(pool_.arrivals, static_cast<size_t>(pool_.overlap_capacity));
        LeastItems<int32_t, std::less<>> least(arrivals);
        swept.for_each_body_met([&](int32_t slot) {
            const auto known = std::ranges::lower_bound(before, slot, {}, slot_of);
            if (known == before.end() || known->body != engine_.bodies.id(slot)) least.add(slot);
        });
        const size_t count = least.finish();
        pool_.has_overflowed = pool_.has_overflowed || count > arrivals.size();

        auto old = before.begin();
        for (const int32_t slot : arrivals.first(std::min(count, arrivals.size()))) {
            for (; old != before.end() && slot_of(*old) <= slot; ++old) keep_or_release(swept, *old);
            if (room_ == 0 && swept.holds_at_end(slot)) {
                pool_.has_overflowed = true;
                continue;
            }
            const SensorOverlap overlap{sensor, engine_.bodies.id(slot),
                                        static_cast<uint32_t>(engine_.bodies.user[slot])};
            raise(EventType::sensor_enter, overlap);
            --room_;
            keep_or_release(swept, overlap);
        }
        for (; old != before.end(); ++old) keep_or_release(swept, *old);
    }

    void keep_or_release(const SweptSensor& swept, const SensorOverlap& overlap) {
        const Result<int32_t> slot = engine_.bodies.find(overlap.body);
        if (slot.ok() && swept.holds_at_end(slot)) {
            pool_.next_overlaps[kept_++] = overlap;
        } else {
            raise(EventType::sensor_exit, overlap);
            ++room_;
        }
    }

    void raise(EventType type, const SensorOverlap& overlap) {
        const SensorRow& row = pool_.rows[overlap.sensor];
        const Result<int32_t> slot = engine_.bodies.find(overlap.body);
        engine_.events.add({type,
                            overlap.body,
                            overlap.user,
                            {TargetKind::sensor, 0, static_cast<uint32_t>(overlap.sensor), row.generation, row.user},
                            slot.ok() ? engine_.motion.end[slot] : Vec2{}});
    }

    Engine& engine_;
    SensorPool& pool_;
    int32_t room_;  // For new overlaps. Those of sensors yet to come keep their places.
    int32_t kept_ = 0;
};

}  // namespace

void report_sensors(Engine& engine) {
    SensorPool& pool = engine.sensors;
    pool.has_overflowed = false;
    if (std::none_of(pool.rows, pool.rows + pool.end, [](const SensorRow& row) { return row.has(SensorRow::exists); }))
        return;
    if (!engine.motion.is_indexed && engine.sorted_grid().count > 0) index_tracks(engine);
    SensorPass(engine).run();
}

}  // namespace fixstep
