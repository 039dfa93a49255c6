#include "formats/maps.hpp"

namespace fixstep::formats {
namespace {

TEST(SolidRules, LayersAreSolidByTheWordsInTheirNames) {
    for (const char* name :
         {"Walls", "wall", "Walls level 2", "COLLISIONS", "tileCollider", "my_solids", "Platforms2", "FGObstacles"})
        EXPECT_EQ(picture(try_map(tmx(2, 1, {{name, {5, 0}}}, "csv"))), "#.") << name;
    for (const char* name :
         {"Wallpaper", "Swallows", "Ground", "Background walls", "NoCollision", "non-solid", "Wall shadows"})
        EXPECT_THAT(picture(try_map(tmx(2, 1, {{name, {5, 0}}}, "csv"))), HasSubstr("nothing is marked as solid"))
            << name;
    EXPECT_EQ(picture(try_map(tmx(2, 1, {{"OneWayPlatforms", {5, 0}}}, "csv"))), "-.");
}

// The tiles: true, false, a shape, a shape but false, of a class, with a value, one-way.
const std::string varied_tiles =
    tileset_of("<tile id='0'>" + flag("Collides") + "</tile><tile id='1'>" + flag("collides", "false") + "</tile>" +
               shaped_tile(2, "<object type='ledge' width='4' height='4'/>") +
               shaped_tile(3, "<object width='4' height='4'>" + flag("solid", "false") + "</object>") +
               "<tile id='4' class='Rock'/>" +
               "<tile id='5'><properties><property name='body' value='Static'/><property name='mass' type='float' "
               "value='2.0'/></properties></tile>" +
               "<tile id='6'>" + flag("oneWay") + "</tile>");

std::string varied(const std::string& layer, const std::vector<std::string>& rules = {},
                   const std::string& of_layer = "") {
    const std::string map = tmx(8, 1, {{layer, {1, 2, 3, 4, 5, 6, 7, 8}}}, "csv", varied_tiles);
    return picture(try_map(replaced(map, "<data", of_layer + "<data"), {.solid = rules}));
}

TEST(SolidRules, ByDefaultShapesAndPropertiesCountAndFalseLeavesOut) {
    EXPECT_EQ(varied("L"), "#.s...-.");
    EXPECT_EQ(varied("Walls"), "#.s.##-#");
    EXPECT_EQ(varied("L", {}, flag("solid")), "#.s.##-#");
    EXPECT_EQ(varied("L", {}, flag("one_way")), "-.s.----");
    EXPECT_THAT(varied("Walls", {}, flag("collides", "false")), HasSubstr("nothing is marked"));
}

TEST(SolidRules, GivenRulesReplaceTheUsualOnes) {
    EXPECT_EQ(varied("Walls", {"class:rock"}), "....#...");
    EXPECT_EQ(varied("Walls", {"class:ledge"}), "..s.....");
    EXPECT_EQ(varied("Walls", {"property:collides", "shapes"}), "#.ss....");
    EXPECT_EQ(varied("Walls", {"property:collides=false"}), ".#......");
    EXPECT_EQ(varied("Walls", {" Property: body = static "}), ".....#..");
    EXPECT_EQ(varied("Walls", {"property:mass=2"}), ".....#..");
    EXPECT_EQ(varied("a=b:é", {"layer:A=b:é"}), "##ss##-#");
    EXPECT_EQ(varied("Walls", {"none"}), "........");
    for (const char* rule : {"Walls", "layer:", "tile:3", ""})
        EXPECT_THAT(varied("Walls", {rule}), HasSubstr("is layer:NAME, property:"));
}

TEST(SolidRules, SayWhatThereIsToChooseFrom) {
    EXPECT_EQ(
        message_of(try_map(tmx(1, 1, {{"Sky", {1}}, {"Ground", {1}}}, "csv",
                               tileset_of("<tile id='4' type='Rock'>" + flag("hard") + "</tile>")))),
        R"(maps/m.json: nothing is marked as solid. Layers: "Sky", "Ground". Classes: "Rock". Properties: "hard". )"
        R"(Choose as in --solid "layer:Sky", or in a scene solid = ["layer:Sky"])");
    EXPECT_THAT(varied("Walls", {"layer:Wall"}), HasSubstr(R"(the rules given make nothing solid. Layers: "Walls".)"));
    EXPECT_THAT(accepted(try_map(tmx(1, 1, {{"A", {1}}}, "csv"), {.solid = {"layer:A", "layer:B"}})).survey.notes,
                ElementsAre(R"(The rule "layer:B" matches nothing.)"));
}

}  // namespace
}  // namespace fixstep::formats
