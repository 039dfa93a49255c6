#include <array>

#include "move/hit_report.hpp"
#include "world/motion/company.hpp"
#include "world/motion/pairs.hpp"

namespace fixstep {
namespace {

constexpr uint32_t last_moment = UINT32_MAX;

// False if nothing in the world crosses anything.
bool may_cross(const Engine& engine) {
    constexpr auto crosses = static_cast<int32_t>(Response::cross);
    return engine.rules.ruled_layers() != 0 || (engine.motion.summary.any_flags & crosses) == crosses;
}

// The events of one body's move.
class MoveReport final : HitSink {
public:
    MoveReport(Engine& engine, int32_t slot)
        : engine_(engine),
          bodies_(engine.bodies),
          motion_(engine.motion),
          slot_(slot),
          company_(engine, slot, WorldCompany::View::settled),
          scenery_(engine.level.data(), company_, motion_.probe(bodies_, slot)) {}

    void run() {
        if (motion_.slid.has(slot_)) {
            const Outcome outcome = motion_.outcome(slot_);
            for (Touch touch : outcome.touched()) {
                // A short step keeps no times, and is taken to touch where it ends.
                if (motion_.is_short.has(slot_) && motion_.tries(slot_) <= tries_before_sweeps)
                    touch.corner.time = last_moment;
                add(touch);
            }
        } else if (reports()) {
            add_tile_sides();
        }
        report_hits(scenery_, motion_.track(bodies_, slot_), {touches_.data(), count_}, reports() && may_cross(engine_),
                    *this);
    }

private:
    [[nodiscard]] bool reports() const { return bodies_.has(slot_, body_flag::reports_contacts); }

    // A body may touch one thing twice as it works its way into a corner.
    void add(const Touch& touch) {
        const auto is_same = [&](const Touch& other) {
            return other.feature == touch.feature && other.normal == touch.normal;
        };
        if (std::none_of(touches_.data(), touches_.data() + count_, is_same)) touches_[count_++] = touch;
    }

    // The kernel that stops short steps at tiles does not say at which.
    void add_tile_sides() {
        const Offset direction = signs(motion_.step.offset(slot_));
        for (size_t axis = 0; axis < 2; ++axis) {
            if (!motion_.clamped[axis].has(slot_)) continue;
            const Offset into = axis == 0 ? Offset{direction.x, 0} : Offset{0, direction.y};
            const Contact contact = engine_.level.data().cast(scenery_.probe(motion_.end.offset(slot_), into));
            if (contact) add({{motion_.end[slot_], last_moment}, contact.feature, to_vec2(contact.impact.normal)});
        }
    }

    [[nodiscard]] bool has_touched(int32_t slot, int32_t other) const {
        return motion_.slid.has(slot) && motion_.record(slot).has_touched(other);
    }

    // A platform is held back only by a body that has nowhere to go.
    [[nodiscard]] bool crushes(int32_t other) const {
        const Offset lost = bodies_.position.offset(slot_) + motion_.step.offset(slot_) - motion_.end.offset(slot_);
        return bodies_.has(slot_, body_flag::platform) && !bodies_.has(other, body_flag::platform) && !lost.is_zero();
    }

    void raise(EventType type, int32_t slot, const Target& other, Vec2 point, Vec2 normal) {
        engine_.events.add({type, bodies_.id(slot), static_cast<uint32_t>(bodies_.user[slot]), other, point, normal});
    }

    void take(const Hit& hit) override {
        if (hit.target.kind == TargetKind::limit) return;
        if (reports())
            raise(hit.crossed ? EventType::cross : EventType::contact, slot_, hit.target, hit.point, hit.normal);
        if (hit.crossed || hit.target.kind != TargetKind::body) return;
        const auto other = static_cast<int32_t>(hit.target.index);
        if (bodies_.has(other, body_flag::reports_contacts) && !has_touched(other, slot_))
            raise(EventType::contact, other, bodies_.target(slot_), hit.point, -hit.normal);
        if (crushes(other)) raise(EventType::crush, slot_, hit.target, hit.point, hit.normal);
    }

    Engine& engine_;
    const Bodies& bodies_;
    const Motion& motion_;
    int32_t slot_;
    WorldCompany company_;
    Scenery scenery_;
    std::array<Touch, touches_a_tick> touches_;
    size_t count_ = 0;
};

bool has_news(const Engine& engine, int32_t slot) {
    const Bodies& bodies = engine.bodies;
    return std::ranges::any_of(engine.motion.record(slot).touched(), [&](const Touched& touch) {
        return touch.feature.kind() == TargetKind::body &&
               (bodies.has(slot, body_flag::platform) || engine.motion.reporting.has(touch.feature.index()));
    });
}

}  // namespace

void report_contacts(Engine& engine) {
    const Motion& motion = engine.motion;
    if ((motion.summary.any_flags & (body_flag::reports_contacts | body_flag::platform)) == 0) return;
    for (int32_t word = 0; word < SlotSet::words_for(engine.bodies.end); ++word) {
        for (uint32_t rest = motion.reporting.words[word] | motion.slid.words[word]; rest != 0; rest &= rest - 1) {
            const int32_t slot = word * 32 + std::countr_zero(rest);
            const bool may_have_hits = motion.slid.has(slot) || motion.clamped[0].has(slot) ||
                                       motion.clamped[1].has(slot) || may_cross(engine);
            if (motion.reporting.has(slot) ? may_have_hits : has_news(engine, slot)) MoveReport(engine, slot).run();
        }
    }
}

}  // namespace fixstep
