#include <gtest/gtest.h>

#include <vector>

#include <fixstep/steer/formation.hpp>

#include "steer/oracle.hpp"

namespace fixstep {
namespace {

using namespace oracle;

std::vector<Vec2> slots_of(FormationShape shape, size_t count) {
    std::vector<Vec2> slots(count);
    lay_out_slots(shape, 2_fx, slots);
    return slots;
}

bool segments_cross(Vec2 a, Vec2 a_end, Vec2 b, Vec2 b_end) {
    const double across = to_double(cross(a_end - a, b_end - b));
    const double along_a = to_double(cross(b - a, b_end - b)) / across;
    const double along_b = to_double(cross(b - a, a_end - a)) / across;
    return along_a > 0 && along_a < 1 && along_b > 0 && along_b < 1;
}

TEST(Formation, EachShapeIsWhatItsNameSays) {
    using Slots = std::vector<Vec2>;
    EXPECT_EQ(slots_of(FormationShape::line, 3), (Slots{{0_fx, 2_fx}, {0_fx, -2_fx}, {0_fx, 4_fx}}));
    EXPECT_EQ(slots_of(FormationShape::column, 2), (Slots{{-2_fx, 0_fx}, {-4_fx, 0_fx}}));
    EXPECT_EQ(slots_of(FormationShape::wedge, 3), (Slots{{-2_fx, 2_fx}, {-2_fx, -2_fx}, {-4_fx, 4_fx}}));
    EXPECT_EQ(slots_of(FormationShape::circle, 4), (Slots{{-2_fx, 0_fx}, {0_fx, -2_fx}, {2_fx, 0_fx}, {0_fx, 2_fx}}));
    EXPECT_EQ(slots_of(FormationShape::box, 5),
              (Slots{{0_fx, 2_fx}, {0_fx, -2_fx}, {-2_fx, 0_fx}, {-2_fx, 2_fx}, {-2_fx, -2_fx}}));
}

TEST(Formation, SlotsKeepTheirSpacingAndPathsToThemNeverCross) {
    Dice dice(1);
    for (int round = 0; round < 400; ++round) {
        const auto count = static_cast<size_t>(round < 5 ? most_formation_members : dice.spread(1, 100));
        const std::vector<Vec2> laid_out = slots_of(static_cast<FormationShape>(round % 5), count);
        const Vec2 centre = dice.vector(dice.spread(0.1, 200));
        std::vector<Vec2> members(dice.one_in(3) ? (count + 1) / 2 : count);
        for (Vec2& member : members) member = centre + dice.vector(dice.between(0, 20));
        std::vector<Vec2> slots = laid_out;
        ASSERT_TRUE(assign_slots(members, slots));
        ASSERT_TRUE(std::ranges::is_permutation(slots, laid_out));
        for (size_t first = 0; first < members.size(); ++first) {
            ASSERT_GT(size(slots[first]), 1.995);
            for (size_t second = 0; second < first; ++second) {
                ASSERT_GT(gap(slots[first], slots[second]), 1.995);
                ASSERT_FALSE(segments_cross(members[first], slots[first], members[second], slots[second]));
            }
        }
    }
}

TEST(Formation, RefusesTooManyMembersOrSlots) {
    std::vector<Vec2> many(257);
    EXPECT_EQ(assign_slots({}, many).message(), "the formation has 257 slots, and may have 256");
    EXPECT_EQ(assign_slots(many, std::span(many).first(3)).message(),
              "the formation has more members than its 3 slots");
}

TEST(Formation, TheLeaderSlowsBetweenOneAndTwoSlacks) {
    EXPECT_EQ(leader_pace(2_fx, 2_fx), 1_fx);
    EXPECT_EQ(leader_pace(3_fx, 2_fx), 0.5_fx);
    EXPECT_EQ(leader_pace(50_fx, 2_fx), 0_fx);
    EXPECT_EQ(leader_pace(50_fx, 2_fx, 0.25_fx), 0.25_fx);
}

}  // namespace
}  // namespace fixstep
