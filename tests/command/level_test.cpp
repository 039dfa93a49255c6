// `fixstep inspect` and `fixstep bake`, and runs on maps from editors.

#include <nlohmann/json.hpp>

#include "command/command.hpp"

namespace fixstep {
namespace {

class LevelCommand : public Command {
protected:
    void SetUp() override {
        Command::SetUp();
        write("cavé.TMX", R"(<map width="6" height="4" tilewidth="16" tileheight="16">
            <layer name="Floor" width="6" height="4"><data encoding="csv">0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,1,1</data></layer>
            <objectgroup name="Walls"><object x="32" y="0"><polyline points="0,0 0,64"/></object>
              <object x="64" y="2" width="20.5" height="20"/></objectgroup>
            <objectgroup name="Things"><object name="&lt;/script>&#27;[2J" x="8" y="8"><properties>
              <property name="gold" type="int" value="70000"/></properties></object></objectgroup></map>)");
    }

    [[nodiscard]] nlohmann::json inspect(const std::string& arguments) const {
        const Outcome outcome = shell("\"$fixstep\" inspect --json " + arguments);
        EXPECT_EQ(outcome.error, "");
        return nlohmann::json::parse(outcome.out);
    }
};

TEST_F(LevelCommand, InspectCountsWhatTheRulesMakeSolid) {
    const nlohmann::json usual = inspect("cavé.TMX");
    EXPECT_EQ(usual["solid_cells"], 0);
    EXPECT_EQ(usual["walls"], 2);
    EXPECT_EQ(usual["bounds"].dump(), "[32,0,84.5,64]");
    EXPECT_EQ(usual["markers"][0]["properties"]["gold"], 70000);
    const nlohmann::json chosen = inspect("--solid layer:Floor --solid class:x cavé.TMX --scale 0.5");
    EXPECT_EQ(chosen["solid_cells"], 2);
    EXPECT_EQ(chosen["bounds"].dump(), "[32,24,48,32]");

    const Outcome refused = shell("\"$fixstep\" inspect cavé.TMX --solid layer:Flor --html p.html");
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.error, testing::HasSubstr(R"(Layers: "Floor", "Walls", "Things")"));
    EXPECT_THAT(files(), testing::ElementsAre("cavé.TMX"));
}

TEST_F(LevelCommand, AMarkersNameStaysText) {
    const Outcome outcome = shell("\"$fixstep\" inspect cavé.TMX --html p.html");
    EXPECT_THAT(outcome.out, testing::HasSubstr("</script>?[2J at (8, 8)"));
    EXPECT_THAT(read("p.html"), testing::AllOf(testing::HasSubstr("<script"), testing::Not(testing::HasSubstr("[2J"))));
}

TEST_F(LevelCommand, ABakedMapRunsAsItsSourceDoesAndNoAgentIsWalledOff) {
    ASSERT_EQ(shell("\"$fixstep\" bake cavé.TMX c.fxl").status, 0);
    const auto summary = [&](const std::string& map) { return nlohmann::json::parse(run(map + " --agents 8 --json")); };
    const nlohmann::json source = summary("cavé.TMX");
    EXPECT_EQ(source["arrived"], 8);
    EXPECT_EQ(summary("c.fxl")["hash"], source["hash"]);
    EXPECT_EQ(inspect("c.fxl")["markers"], inspect("cavé.TMX")["markers"]);
    EXPECT_THAT(shell("\"$fixstep\" bake cavé.TMX ./cavé.TMX").error, testing::HasSubstr("is an input"));
}

TEST_F(LevelCommand, TheGameBoyAdvanceDemoHoldsWhatBakingItsMapGives) {
    const Outcome outcome = shell(
        R"(demo=$source/ports/gba/demo; "$fixstep" bake "$demo/level.toml" l.fxl && cmp l.fxl "$demo/level.fxl")");
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.error << "Bake it again, as level.toml says.";
}

}  // namespace
}  // namespace fixstep
