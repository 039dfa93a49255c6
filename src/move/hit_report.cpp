#include "move/hit_report.hpp"

#include <array>
#include <utility>

#include "base/unset.hpp"
#include "collide/found_targets.hpp"

namespace fixstep {
namespace {

// Fills a caller's buffer, and counts what does not fit.
class HitBuffer final : public HitSink {
public:
    explicit HitBuffer(std::span<Hit> hits) : hits_(hits) {}

    void take(const Hit& hit) override {
        if (count_ < hits_.size()) hits_[count_] = hit;
        ++count_;
    }

    [[nodiscard]] size_t count() const { return count_; }
    // A caller that gives no buffer has not asked for hits.
    [[nodiscard]] bool is_full() const { return !hits_.empty() && count_ > hits_.size(); }

private:
    std::span<Hit> hits_;
    size_t count_ = 0;
};

struct Earlier {
    bool operator()(const Touch& a, const Touch& b) const {
        return std::pair(a.corner.time, a.feature) < std::pair(b.corner.time, b.feature);
    }
};

// A thing of several pieces is entered through the first that is met, unless the hull began in one.
bool is_entrance(const LevelData& level, Feature feature, const Impact& hit, const Probe& leg) {
    bool is_first = true;
    level.for_each_piece_of(feature, [&](Feature other, const Piece& piece) {
        const std::optional<Impact> rival = level.impact_on(other, piece, leg);
        if (level.is_covered(other, piece, leg.hull, leg.from) ||
            (rival && std::pair(rival->time, other) < std::pair(hit.time, feature)))
            is_first = false;
    });
    return is_first;
}

// Calls `visit(touch)`, in no fixed order, for each thing that a hull on its track passes into.
template <class Visitor>
void for_each_crossing(const Scenery& scenery, const Track& track, const Visitor& visit) {
    const Company& company = scenery.company();
    const auto found = [&](Feature feature, const Impact& hit, int64_t time) {
        visit(Touch{{to_vec2(track.at(time)), static_cast<uint32_t>(time)}, feature, direction_of(hit.normal)});
    };
    Offset from = track.start;
    int64_t from_time = 0;
    for (size_t index = 0; index <= track.corners.size(); ++index) {
        const bool is_last = index == track.corners.size();
        const Offset to = is_last ? track.end : to_offset(track.corners[index].position);
        const int64_t to_time = is_last ? whole_time : track.corners[index].time;
        const Probe leg = scenery.probe(from, to - from);
        scenery.level().for_each_piece_along(leg, whole_time, [&](Feature feature, const Piece& piece) {
            const std::optional<Impact> hit = scenery.level().impact_on(feature, piece, leg);
            if (hit && company.response_to(feature) == Response::cross &&
                is_entrance(scenery.level(), feature, *hit, leg))
                found(feature, *hit, from_time + static_cast<int64_t>(product(hit->time, to_time - from_time) >> 32));
        });
        company.visit_neighbours(leg, [&](const Neighbour& other) {
            const Hull sum = leg.hull + other.hull;
            if (place(sum, other.track.start - track.start).covers_origin()) return;
            const std::optional<Meeting> meeting = first_meeting(sum, track, other.track);
            if (!meeting || meeting->impact.time < from_time || meeting->impact.time >= to_time) return;
            const Feature feature(TargetKind::body, other.index);
            if (company.response_to(feature) == Response::cross) found(feature, meeting->impact, meeting->impact.time);
        });
        from = to;
        from_time = to_time;
    }
}

}  // namespace

Hit describe_touch(const Scenery& scenery, const Touch& touch) {
    return describe_hit({touch.corner.time, to_offset(touch.normal)}, scenery.piece(touch.feature, touch.corner.time),
                        scenery.hull(), to_offset(touch.corner.position), scenery.target(touch.feature));
}

void report_hits(const Scenery& scenery, const Track& track, std::span<const Touch> touches, bool may_cross,
                 HitSink& sink) {
    size_t reported = 0;
    const auto report_touches_until = [&](int64_t time) {
        for (; reported < touches.size() && touches[reported].corner.time <= time; ++reported)
            sink.take(describe_touch(scenery, touches[reported]));
    };

    if (!may_cross) return report_touches_until(whole_time);

    // Crossings have no bound on their number, so they are sorted a batch at a time.
    std::array<Touch, 32> batch;
    Touch last;
    for (bool has_more = true; has_more;) {
        LeastItems<Touch, Earlier> least(batch);
        for_each_crossing(scenery, track, [&](const Touch& crossing) {
            if (Earlier()(last, crossing)) least.add(crossing);
        });
        const size_t count = least.finish();
        for (const Touch& crossing : std::span(batch).first(std::min(count, batch.size()))) {
            report_touches_until(crossing.corner.time);
            Hit hit = describe_touch(scenery, crossing);
            hit.crossed = true;
            sink.take(hit);
        }
        last = batch.back();
        has_more = count > batch.size();
    }
    report_touches_until(whole_time);
}

Moved report_move(const Scenery& scenery, Offset start, const SlideResult& result, std::span<const Touch> touches,
                  bool may_cross, std::span<Hit> hits) {
    HitBuffer buffer(hits);
    touches = touches.first(static_cast<size_t>(result.touch_count));
    Unset<std::array<Corner, most_touches>> corners;
    const Track track{start, result.end, {corners.value.data(), copy_corners(touches, corners.value.data())}};
    report_hits(scenery, track, touches, may_cross, buffer);
    return {to_vec2(result.end), to_vec2(result.velocity), buffer.count(), buffer.is_full()};
}

}  // namespace fixstep
