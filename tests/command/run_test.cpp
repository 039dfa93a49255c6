#include <nlohmann/json.hpp>

#include "command/command.hpp"

namespace fixstep {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string ball = "tick_rate = 2\nticks = 2\n[[body]]\nposition = [1, 0.1]\nradius = 1\nvelocity = [-1, 0]\n";
const std::string yard = "type octile\nheight 5\nwidth 9\nmap\n.........\n.........\n....@....\n.........\n.........\n";

TEST_F(Command, TracesEachBodyFromTickZero) {
    write("ball.toml", ball + "heading = -180\n[[body]]\nposition = [9, 9]\nradius = 1\nheading = 200.5");
    run("ball.toml --trace t.csv");
    EXPECT_EQ(read("t.csv"),
              "tick,name,x,y,vx,vy,heading,turn_rate,grounded\n"
              "0,0,1,0.1,-1,0,180,0,0\n0,1,9,9,0,0,-159.5,0,0\n"
              "1,0,0.5,0.1,-1,0,180,0,0\n1,1,9,9,0,0,-159.5,0,0\n"
              "2,0,0,0.1,-1,0,180,0,0\n2,1,9,9,0,0,-159.5,0,0\n");
}

TEST_F(Command, KeepsNamesAsTextInTheTrace) {
    const std::pair<std::string, std::string> cases[] = {
        {"'=1+1'", "'=1+1"}, {"'@a'", "'@a"}, {R"("a,\"b\"\n")", "\"a,\"\"b\"\"\n\""}, {"'Zoë-2'", "Zoë-2"}};
    for (const auto& [name, cell] : cases) {
        write("ball.toml", ball + "turn_rate = 45\nname = " + name);
        run("ball.toml --ticks 0 --trace t.csv");
        EXPECT_THAT(read("t.csv"), testing::EndsWith("\n0," + cell + ",1,0.1,-1,0,0,45,0\n"));
    }
}

TEST_F(Command, SummarisesAsJson) {
    write("ball.toml", ball);
    const json summary = json::parse(run("ball.toml --json --ticks 010 --simd off"));
    EXPECT_EQ(summary.at("ticks"), 10);
    EXPECT_EQ(summary.at("bodies"), 1);
    EXPECT_EQ(summary.at("arrived"), 0);
    EXPECT_EQ(summary.at("simd"), "scalar");
    EXPECT_GT(summary.at("snapshot_bytes"), 0);
    EXPECT_GE(summary.at("ms_worst"), summary.at("ms_per_tick"));
    EXPECT_THAT(run("ball.toml --ticks 10"), HasSubstr("hash      " + summary.at("hash").get<std::string>()));
}

TEST_F(Command, GivesOneHashForOneSeed) {
    const auto hash = [&](const std::string& options) {
        return json::parse(run("\"$source/scenes/showcase.map\" --agents 600 --ticks 30 --json " + options)).at("hash");
    };
    const json plain = hash("");
    EXPECT_EQ(hash("--simd off"), plain);
    EXPECT_EQ(hash("--threads 3"), plain);
    EXPECT_NE(hash("--seed 2"), plain);
}

TEST_F(Command, RefusesBadInputWithOneLine) {
    write("ball.toml", ball);
    write("far.toml", "[[body]]\nposition = [32001, 0]");
    write("YARD.MAP", yard);
    write("cut.map", yard.substr(0, 45));
    const std::pair<std::string, std::string> cases[] = {
        {"", "give a command"},
        {"run", "file is required"},
        {"run gone.toml", "gone.toml: cannot be read: No such file"},
        {"run .", ".: cannot be read: Is a directory"},
        {"run far.toml", "far.toml:2:12: position x is 32001"},
        {"run cut.map --agents 1", "cut.map:6: this row has 2 cells"},
        {"run YARD.MAP", "add --agents N"},
        {"run YARD.MAP --agents 45", "YARD.MAP: the map has room for 44 agents, not 45"},
        {"run YARD.MAP --agents 1000001", "--agents must be a whole number from 0 to 1000000"},
        {"run ball.toml --agents 1", "--agents is for a map"},
        {"run ball.toml --ticks 1,000", R"(not "1,000")"},
        {"run ball.toml --simd mmx", "--simd must be off,"},
        {"run ball.toml --tick 1", "--tick"},
        {"run ball.toml --html gone/page.html", "gone/page.html: cannot be written: No such file"},
        {"run ball.toml --trace ./ball.toml", "is an input"},
        {"run ball.toml --trace a --html ./a", "both the trace and the page"},
    };
    for (const auto& [arguments, cause] : cases) {
        const Outcome outcome = shell("\"$fixstep\" " + arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.error, HasSubstr(cause));
        EXPECT_EQ(outcome.error.find('\n'), outcome.error.size() - 1) << outcome.error;
    }
    EXPECT_EQ(files().size(), 4U);
}

// The trace fits under the limit on file size and the page does not.
TEST_F(Command, LeavesBothOldFilesWhenOneWriteFails) {
    write("ball.toml", ball);
    write("p.html", "old page");
    write("t.csv", "old trace");
    const Outcome outcome = shell("trap '' XFSZ; ulimit -f 4; \"$fixstep\" run ball.toml --trace t.csv --html p.html");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.error, HasSubstr("p.html: cannot be written"));
    EXPECT_EQ(read("p.html") + read("t.csv"), "old pageold trace");
    EXPECT_THAT(files(), ElementsAre("ball.toml", "p.html", "t.csv"));
}

TEST_F(Command, LeavesTheOldFileWhenInterrupted) {
    write("ball.toml", ball);
    write("p.html", "old page");
    EXPECT_EQ(shell("timeout -s INT 0.5 \"$fixstep\" run ball.toml --ticks 2000000000 --html p.html").status, 124);
    EXPECT_EQ(read("p.html"), "old page");
    EXPECT_THAT(files(), ElementsAre("ball.toml", "p.html"));
}

TEST_F(Command, WritesThroughALinkAndIntoAPipe) {
    write("ball.toml", ball);
    write("real.csv", "old");
    EXPECT_EQ(
        shell("ln -s real.csv link.csv && \"$fixstep\" run ball.toml --trace link.csv && test -L link.csv").status, 0);
    EXPECT_THAT(read("real.csv"), testing::StartsWith("tick,name"));
    EXPECT_THAT(shell("\"$fixstep\" run ball.toml --trace /dev/stdout | cat").out,
                testing::StartsWith(read("real.csv")));
}

}  // namespace
}  // namespace fixstep
