// --record, --sync-test, verify and diff.

#include "command/command.hpp"

namespace fixstep {
namespace {

using testing::HasSubstr;

class ReplayCommands : public Command {
protected:
    void SetUp() override {
        Command::SetUp();
        write_scene("a.toml", "1.5");
    }

    void write_scene(const std::string& name, const std::string& speed) const {
        write(name, R"(ticks = 90
map.rows = ["........", "...#....", "........"]
body = [{ name = "scout", position = [0.5, 1.5], radius = 0.4, goal = [7, 1.5] },
        { name = "ball", position = [1, 0.3], radius = 0.2, collides_with = 0 }]
command = [{ tick = 40, body = "ball", velocity = [)" +
                        speed + ", 0] }]");
    }

    void expect(const std::string& arguments, int status, const std::string& words) const {
        const Outcome outcome = shell("\"$fixstep\" " + arguments);
        EXPECT_EQ(outcome.status, status) << arguments;
        EXPECT_THAT(status == 2 ? outcome.error : outcome.out, HasSubstr(words));
        EXPECT_EQ(status == 2 ? outcome.out : outcome.error, "");
    }
};

TEST_F(ReplayCommands, ARecordingVerifiesAndGivesTheSameTrace) {
    const std::string summary = run("a.toml --record a.fxr --trace run.csv --sync-test 5");
    EXPECT_THAT(summary, HasSubstr("sync test passed at depth 5"));
    expect("verify a.fxr --simd off --trace again.csv", 0,
           "All 90 ticks play as recorded, and end on hash " + summary.substr(summary.find("hash      ") + 10, 16));
    EXPECT_EQ(read("again.csv"), read("run.csv"));
    run("a.toml --record plain.fxr");
    EXPECT_EQ(read("plain.fxr"), read("a.fxr"));
}

TEST_F(ReplayCommands, DiffFindsAChangeOfRawOne) {
    write_scene("b.toml", "1.50002");
    run("a.toml --record a.fxr");
    run("b.toml --record b.fxr");
    run("a.toml --record short.fxr --ticks 30");
    expect("diff a.fxr a.fxr", 0, "the same from tick 0 to tick 90");
    expect("diff a.fxr b.fxr", 1, "tick 40, body 1 \"ball\", vx: 1.5 against 1.50002\n");
    expect("diff b.fxr short.fxr", 1, "the same from tick 0 to tick 30");
}

TEST_F(ReplayCommands, ARunThatIsKilledLeavesAReplay) {
    const Outcome killed = shell(R"sh("$fixstep" run a.toml --record a.fxr --ticks 2000000000 & pid=$!
        while [ "$(cat a.fxr 2>/dev/null | wc -c)" -lt 9000 ] && kill -0 $pid; do :; done; kill -9 $pid; wait $pid)sh");
    EXPECT_EQ(killed.status, 137);
    expect("verify a.fxr", 0, "a.fxr was cut short, and ends at tick ");
}

TEST_F(ReplayCommands, BadInputIsNamedAndLosesNothing) {
    run("a.toml --record a.fxr");
    const std::string whole = read("a.fxr");
    std::string damaged = whole;
    damaged[damaged.size() / 2] ^= 1;
    write("damaged.fxr", damaged);
    write("empty.fxr", "");
    expect("verify damaged.fxr", 2, "damaged.fxr: the replay is damaged: the record at byte");
    expect("diff a.fxr empty.fxr", 2, "empty.fxr: these 0 bytes are not a replay");
    expect("verify a.toml", 2, "not a replay");
    expect("verify missing.fxr", 2, "missing.fxr: cannot be read");
    expect("verify a.fxr --html ./a.fxr", 2, "both the replay and the page");
    expect("run a.fxr", 2, "fixstep verify");
    expect("run a.toml --record a.toml", 2, "is an input");
    expect("run a.toml --sync-test 0", 2, "--sync-test must be a whole number from 1 to 1000");
    EXPECT_EQ(shell("trap '' XFSZ; ulimit -f 8; \"$fixstep\" run a.toml --ticks 900 --record a.fxr").status, 2);
    EXPECT_EQ(read("a.fxr"), whole);
    EXPECT_THAT(files(), testing::ElementsAre("a.fxr", "a.toml", "damaged.fxr", "empty.fxr"));
}

}  // namespace
}  // namespace fixstep
