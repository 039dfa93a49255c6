#include <nlohmann/json.hpp>

#include "command/command.hpp"

namespace fixstep {
namespace {

using testing::HasSubstr;

class PathCommand : public Command {
protected:
    void SetUp() override {
        Command::SetUp();
        write("a.map", "type octile\nheight 2\nwidth 5\nmap\n...@.\n...@.\n");
        write("a.scen",
              "version 1\n0 a.map 5 2 0 0 2 1 2.41\n0 a.map 5 2 0 0 4 0 0\n0 a.map 5 2 0 0 3 0 0\n0 a.map 5 2 1 1 1 1 "
              "0\n");
    }
};

TEST_F(PathCommand, PrintsALengthOrNoneForEachProblem) {
    const Outcome outcome = shell("$fixstep path a.map a.scen");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "2.414214\nnone\nnone\n0.000000\n");
}

TEST_F(PathCommand, PrintsJson) {
    const auto report = nlohmann::json::parse(shell("$fixstep path a.map a.scen --json").out);
    EXPECT_NEAR(report["lengths"][0].get<double>(), 2.41421356, 1e-8);
    EXPECT_TRUE(report["lengths"][1].is_null());
    EXPECT_GT(report["prepare_ms"].get<double>(), 0);
    EXPECT_GT(report["mean_us"].get<double>(), 0);
}

TEST_F(PathCommand, RefusesAMissingOrMismatchedScenario) {
    write("b.scen", "version 1\n0 b.map 9 2 0 0 2 1 2.41\n");
    for (const auto& [file, message] :
         {std::pair{"b.scen", "b.scen:2:9: this problem is for a map of width"}, {"c.scen", "c.scen"}}) {
        const Outcome outcome = shell(std::string("$fixstep path a.map ") + file);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.error, HasSubstr(message));
    }
}

}  // namespace
}  // namespace fixstep
