// The Moving AI scenarios, and their reader.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fixstep/formats/path_problems.hpp>
#include <fixstep/navigate/path_grid.hpp>

#include "support/files.hpp"

namespace fixstep {
namespace {

using ::testing::HasSubstr;

class Scenario : public ::testing::TestWithParam<const char*> {};

TEST_P(Scenario, EveryLengthMatches) {
    const std::string name = GetParam();
    const std::optional<formats::LevelDescription> map = testing::public_map(name);
    if (!map) GTEST_SKIP() << "the public maps are not here";
    const auto text = testing::from_disk(testing::public_folder / "movingai" / (name + ".map.scen"));
    const auto problems = formats::read_path_problems(*text, name, *map);
    ASSERT_TRUE(problems) << problems.problem().message();
    ASSERT_GT(problems->size(), 100);
    PathGrid grid;
    ASSERT_TRUE(grid.load({map->columns, map->rows, formats::cell_costs(*map)}).ok());
    for (const formats::PathProblem& problem : *problems) {
        const GridPath path =
            grid.find_path({problem.from_column, problem.from_row}, {problem.to_column, problem.to_row});
        // Some files give six digits.
        const double stated = std::stod(problem.stated_length);
        ASSERT_NEAR(to_double(path.length), stated, stated * 6e-6);
    }
}

INSTANTIATE_TEST_SUITE_P(MovingAi, Scenario,
                         ::testing::Values("8room_000", "AR0011SR", "Aftershock", "Berlin_0_256", "arena", "brc202d",
                                           "den312d", "maze512-32-0", "random512-10-0"));

std::string reading_of(std::string_view text) {
    const auto problems = formats::read_path_problems(text, "p.scen", {.columns = 4, .rows = 3});
    if (!problems) return problems.problem().message();
    std::string summary;
    for (const formats::PathProblem& problem : *problems) {
        for (const int32_t value : {problem.from_column, problem.from_row, problem.to_column, problem.to_row}) {
            summary += std::to_string(value);
        }
        summary += "=" + problem.stated_length + ";";
    }
    return summary;
}

TEST(ScenarioReader, TakesFilesAsTheyAreReallySaved) {
    for (const char* text :
         {"version 1\n0\ta.map\t4\t3\t0\t1\t3\t2\t3.41\n",
          "\xEF\xBB\xBFVersion 1.0\r\n\r\n 0 my maps/a.map  4 3 0 1 3 2 3.41 \r\n\r\n", "0 a 4 3 0 1 3 2 3.41"}) {
        EXPECT_EQ(reading_of(text), "0132=3.41;");
    }
    EXPECT_EQ(reading_of("version 1\n"), "");
}

TEST(ScenarioReader, NamesThePlaceAndCauseOfAFault) {
    EXPECT_THAT(reading_of(" \n"), HasSubstr("p.scen: the file is empty"));
    EXPECT_THAT(reading_of("version 1\n0 a 4 3 0 1 3"), HasSubstr("p.scen:2:1: a problem has 9 fields"));
    EXPECT_THAT(reading_of("version 1\n0 a 5 3 0 1 3 2 1"), HasSubstr("2:5: this problem is for a map of width \"5\""));
    EXPECT_THAT(reading_of("version 1\n\n0 a 4 3 0 1 3 3 1"),
                HasSubstr("3:15: goal y must be a whole number from 0 to 2"));
    EXPECT_THAT(reading_of("0 a 4 3 x 1 3 2 1"), HasSubstr("start x"));
}

}  // namespace
}  // namespace fixstep
