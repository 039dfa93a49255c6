#include <filesystem>

#include "formats/reading.hpp"
#include "support/files.hpp"

namespace fixstep::formats {
namespace {

const std::string clean = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

TEST(MovingAi, ReadsAMapHoweverItWasSaved) {
    for (const std::string& text : {
             clean,
             std::string("\xEF\xBB\xBFtype octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW."),
             std::string("type octile\rheight 2\rwidth 4\rmap\r.GS@\rOTW.\r"),
             std::string("\nType octile \n\nWIDTH\t4\nHeight  2\nmap\n\n.GS@  \n\n  OTW.\n\n\n"),
         }) {
        const LevelDescription level = accepted(read_moving_ai_map(text, "m.map"));
        EXPECT_TRUE(level.columns == 4 && level.rows == 2);
        EXPECT_THAT(level.cells, ::testing::ElementsAre(0, 0, 0, 1, 1, 1, 1, 0));
    }
}

TEST(MovingAi, RefusesEveryTruncation) {
    for (size_t length = 0; length < clean.size() - 1; ++length) {
        EXPECT_FALSE(read_moving_ai_map(clean.substr(0, length), "m.map")) << length;
    }
}

TEST(MovingAi, NamesThePlaceAndTheCause) {
    const std::string header = "type octile\nheight 2\nwidth 2\nmap\n";
    const std::pair<std::string, std::string> cases[] = {
        {"", "m.map: the file is empty"},
        {"version 1", R"(m.map:1: expected "type", "height", "width" or "map", not "version 1")"},
        {"height -1", R"(m.map:1: height must be a whole number from 1 to 32000, not "-1")"},
        {"width 99999999999", "m.map:1: width must be a whole number"},
        {"height 1\nmap", "m.map:2: no width is given"},
        {"height 30000\nwidth 30000\nmap", "m.map:3: the map has 900000000 cells; the most is 67108864"},
        {header + "..\n", "m.map:5: the file ends after 1 of 2 rows"},
        {header + "..\n...\n", "m.map:6: this row has 3 cells, but the width is 2"},
        {header + "..\n..\n..\n", "m.map:7: there are more rows than the height, 2"},
        {header + "..\n.é\n", R"(m.map:6:2: unknown terrain "é")"},
    };
    for (const auto& [text, message] : cases) {
        EXPECT_THAT(message_of(read_moving_ai_map(text, "m.map")), ::testing::StartsWith(message));
    }
}

TEST(MovingAi, ReadsThePublicMaps) {
    const std::filesystem::path folder = testing::public_folder / "movingai";
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no " << folder;
    int maps = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() != ".map") continue;
        const std::string text = *testing::from_disk(entry.path());
        const auto is_open = [](char letter) { return letter == '.' || letter == 'G' || letter == 'S'; };
        const LevelDescription level = accepted(read_moving_ai_map(text, entry.path().string()));
        EXPECT_EQ(std::ranges::count(level.cells, LevelDescription::empty), std::ranges::count_if(text, is_open));
        ++maps;
    }
    EXPECT_GT(maps, 0);
}

}  // namespace
}  // namespace fixstep::formats
