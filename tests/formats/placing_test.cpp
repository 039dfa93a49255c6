#include <set>

#include "formats/reading.hpp"

namespace fixstep::formats {
namespace {

using Cell = std::pair<int32_t, int32_t>;

Cell cell_of(Vec2 point) { return {floor_to_int(point.x), floor_to_int(point.y)}; }

// Rooms of 9 and 6 cells, and a cell that touches one of them only by a corner.
LevelDescription two_rooms() {
    return accepted(read_moving_ai_map("height 4\nwidth 6\nmap\n...@..\n...@..\n...@..\n@@@.@@", "m.map"));
}

TEST(Populate, GivesEachAgentItsOwnCellAndItsOwnReachableGoal) {
    for (uint32_t seed = 0; seed < 50; ++seed) {
        const Scene scene = accepted(populate(two_rooms(), {.agents = 15, .seed = seed}, "m.map"));
        std::set<Cell> starts, goals;
        for (const SceneBody& agent : scene.bodies) {
            const Cell start = cell_of(agent.def.position), goal = cell_of(*agent.goal);
            EXPECT_TRUE(start.first != 3 && start.second != 3 && start != goal);
            EXPECT_EQ(start.first < 3, goal.first < 3);
            EXPECT_TRUE(agent.def.shape == circle(0.4_fx) && agent.def.max_speed == 6_fx);
            starts.insert(start);
            goals.insert(goal);
        }
        EXPECT_EQ(starts.size(), 15U);
        EXPECT_EQ(goals, starts);
    }
}

TEST(Populate, SharesGoalsEvenlyInTheLargestRoom) {
    std::map<Cell, int> bound_for;
    for (const SceneBody& agent : accepted(populate(two_rooms(), {.agents = 6, .goals = 2}, "m.map")).bodies) {
        EXPECT_TRUE(agent.def.position.x < 3_fx && agent.goal->x < 3_fx);
        ++bound_for[cell_of(*agent.goal)];
    }
    EXPECT_THAT(bound_for, ::testing::ElementsAre(::testing::Pair(::testing::_, 3), ::testing::Pair(::testing::_, 3)));
}

TEST(Populate, RefusesAnAgentTooMany) {
    EXPECT_EQ(message_of(populate(two_rooms(), {.agents = 16}, "m.map")),
              "m.map: the map has room for 15 agents, not 16");
}

// 16 spots, less a solid tile and the four that the box covers.
std::string with_groups(int second_count) {
    return R"(map.rows = ["#.......", "........", "........", "........"]
body = [{ position = [3, 3], half_size = [0.5, 0.5] }]
[[group]]
name = "red"
count = 6
area = [[4, 4], [0, 0]]
goal_area = [[4, 0], [8, 3]]
radius = 0.4
[[group]]
area = [[0, 0], [4, 4]]
goal_area = [[4, 0], [8, 3]]
radius = 0.4
count = )" +
           std::to_string(second_count);
}

TEST(Group, KeepsClearOfTheLevelOtherBodiesAndOtherGoals) {
    const Scene scene = accepted(try_scene(with_groups(5)));
    ASSERT_EQ(scene.bodies.size(), 12U);
    EXPECT_EQ(scene.bodies[6].name, "red-5");
    EXPECT_EQ(scene.bodies[7].name, "7");
    std::set<Cell> used{{0, 0}, {2, 2}, {2, 3}, {3, 2}, {3, 3}};
    for (const SceneBody& body : std::span(scene.bodies).subspan(1)) {
        EXPECT_TRUE(body.def.position.x < 4_fx && body.goal->x > 4_fx && body.goal->y < 3_fx);
        EXPECT_TRUE(used.insert(cell_of(body.def.position)).second);
        EXPECT_TRUE(used.insert(cell_of(*body.goal)).second);
    }
}

TEST(Group, SaysHowManyWouldFit) {
    EXPECT_EQ(message_of(try_scene(with_groups(6))), "s.toml:10:8: area has room for 5 of these bodies, not 6");
}

TEST(Group, RefusesABodyTooManyBeforePlacingAny) {
    EXPECT_EQ(message_of(try_scene(with_groups(max_scene_bodies - 6))),
              "s.toml:13:9: too many bodies: a scene holds at most 1000000");
}

TEST(Group, FollowsTheSeed) {
    const auto starts = [](std::optional<uint32_t> seed) {
        std::vector<Cell> cells;
        for (const SceneBody& body : accepted(load_scene("s", resolver_of({{"s", with_groups(5)}}), seed)).bodies) {
            cells.push_back(cell_of(body.def.position));
        }
        return cells;
    };
    EXPECT_EQ(starts({}), starts(1));
    EXPECT_NE(starts({}), starts(2));
}

}  // namespace
}  // namespace fixstep::formats
