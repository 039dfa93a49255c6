// No tunnelling, no overlap and no snagging, for single moves against the level.

#include <gtest/gtest.h>

#include "move/slide.hpp"
#include "support/random_level.hpp"

namespace fixstep {
namespace {

using testing::RandomLevel;

struct Case {
    Shape shape;
    Vec2 from;
    Offset motion;
    Response response;
};

// Returns what is wrong with a move, or null.
const char* fault_of(const RandomLevel& random, const Case& move, const SlideResult& result,
                     std::span<const Touch> touches) {
    const Vec2 end = to_vec2(result.end);
    if (!check_position(end)) return "it left the limits";
    Vec2 from = move.from;
    for (const Touch& touch : touches) {
        if (oracle::overlaps_any(oracle::swept(move.shape, from, touch.corner.position), random.solids))
            return "a leg passes through something";
        from = touch.corner.position;
        if (touch.feature.kind() == TargetKind::limit) continue;
        if (!oracle::overlaps_any(oracle::placed(move.shape, from).grown(contact_tolerance + 1), random.solids))
            return "it stopped short";
    }
    if (oracle::overlaps_any(oracle::swept(move.shape, from, end), random.solids))
        return "the last leg passes through something";

    const Offset wanted = to_offset(move.from) + move.motion;
    if (touches.empty()) return result.end == wanted ? nullptr : "it lost motion without a contact";
    const bool is_way_clear =
        check_position(to_vec2(wanted)) &&
        !oracle::overlaps_any(oracle::swept(move.shape, move.from, to_vec2(wanted)), random.solids);
    if (is_way_clear) return "it hit something that was not in its way";
    const Offset made = result.end - to_offset(move.from);
    if (ceiling_root(dot(made, made)) > ceiling_root(dot(move.motion, move.motion)) + 2 * contact_tolerance)
        return "it gained motion";
    return nullptr;
}

TEST(MoveGuarantees, HoldOverRandomMoves) {
    int64_t moves = 0;
    int64_t contacts = 0;
    for (uint64_t seed = testing::first_seed(); moves < testing::case_count(200000); ++seed) {
        RandomLevel random(seed);
        Level level;
        ASSERT_TRUE(level.load(random.def));
        for (int body = 0; body < 20; ++body) {
            Case move{random.shape(),
                      random.position(),
                      {},
                      static_cast<Response>(std::max<int64_t>(random.between(-4, 2), 0))};
            if (!random.is_clear(move.shape, move.from)) continue;
            // A walk that often repeats its step presses into corners and along walls.
            for (int step = 0; step < 40; ++step, ++moves) {
                if (step == 0 || random.between(0, 2) == 0) {
                    const oracle::Point motion = random.motion(31);
                    move.motion = {motion.x, motion.y};
                }
                std::array<Touch, most_touches> touches;
                const SlideRequest request{.probe = {to_hull(move.shape), to_offset(move.from), move.motion},
                                           .response = move.response};
                const SlideResult result = slide(level.data(), nullptr, request, touches);
                const char* const fault = fault_of(random, move, result, std::span(touches).first(result.touch_count));
                ASSERT_EQ(fault, nullptr) << fault << ": seed " << seed << ", body " << body << ", step " << step;
                contacts += result.touch_count > 0 ? 1 : 0;
                move.from = to_vec2(result.end);
            }
        }
    }
    EXPECT_GT(contacts, moves / 4);
    RecordProperty("moves", std::to_string(moves));
}

}  // namespace
}  // namespace fixstep
