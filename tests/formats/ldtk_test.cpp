#include "formats/maps.hpp"

namespace fixstep::formats {
namespace {

std::string int_grid(const std::string& name, const std::string& cells, int size = 16) {
    return R"({"__type":"IntGrid","__identifier":")" + name + R"(","__gridSize":)" + std::to_string(size) +
           R"(,"__cHei":1,"__cWid":)" + std::to_string(std::ranges::count(cells, ',') + 1) + R"(,"intGridCsv":[)" +
           cells + R"(],"autoLayerTiles":[{"px":[0,0]}]})";
}

std::string level_of(const std::string& name, const std::string& keys, const std::string& layers) {
    return R"({"identifier":")" + name + R"(","iid":"id-of-)" + name + "\"," + keys + R"(,"layerInstances":[)" +
           layers + "]}";
}

std::string world_of(const std::string& layout, const std::string& levels) {
    return R"({"identifier":")" + layout + R"(","worldLayout":")" + layout + R"(","levels":[)" + levels + "]}";
}

TEST(Ldtk, PlacesAnEntityByItsPivotLayerAndLevel) {
    const std::string project =
        world_of("Free", level_of("a", R"("worldX":256,"worldY":-128,"pxWid":64,"pxHei":64)", R"(
        {"__type":"Entities","__identifier":"Things","__gridSize":16,"__pxTotalOffsetX":4,"__pxTotalOffsetY":0,"entityInstances":[
          {"__identifier":"Door","iid":"e1","__pivot":[0.5,1],"px":[40,64],"width":16,"height":24,"__tags":["exit"],"fieldInstances":[
            {"__identifier":"Name","__value":"north"},{"__identifier":"locked","__value":false},{"__identifier":"unset","__value":null},
            {"__identifier":"way","__value":[{"cx":1,"cy":2}]},{"__identifier":"to","__value":{"entityIid":"e2","levelIid":"l"}},
            {"__identifier":"odds","__value":[0.25,3]}]}]})"));
    const auto level = try_map(project, {.solid = {"class:Door"}});
    EXPECT_THAT(wall_areas(level), ElementsAre("[292,308]x[-88,-64]"));
    ASSERT_EQ(accepted(level).markers.size(), 1U);
    const MarkerDescription& door = level->markers[0];
    EXPECT_EQ(text_of(fixstep::bounds_of(door.shape, door.position)), "[292,308]x[-88,-64]");
    EXPECT_EQ(door.name + door.type + door.layer + door.id, "northDoorThingse1");
    EXPECT_EQ(properties_text(door),
              "Name='north' exit=yes locked=no odds.0=0.25 odds.1=3 to='e2' way.0.x=284 way.0.y=-88");
}

TEST(Ldtk, ValuesAreSolidByTheirNamesGroupsAndLayers) {
    const auto cells = [](const std::string& layer, const std::vector<std::string>& rules = {}) {
        const std::string definitions =
            R"({"defs":{"layers":[{"__type":"IntGrid","gridSize":16,"identifier":")" + layer + R"(",
            "intGridValuesGroups":[{"uid":1,"identifier":"walls"}],"intGridValues":[{"value":1,"identifier":"dirt","groupUid":1},
            {"value":2,"identifier":"ladder"},{"value":3,"identifier":"Solid"},{"value":4,"identifier":null},{"value":9,"identifier":"one_way"}]}]},)";
        return picture(try_map(
            definitions +
                world_of("Free", level_of("a", R"("pxWid":96,"pxHei":16)", int_grid(layer, "0,1,2,3,4,9"))).substr(1),
            {.solid = rules}));
    };
    EXPECT_EQ(cells("Grid"), ".#.#.-");
    EXPECT_EQ(cells("Collisions"), ".#.##-");
    EXPECT_EQ(cells("Collisions", {"value:2", "value:DIRT"}), ".##...");
    EXPECT_EQ(cells("Grid", {"layer:Grid"}), ".####-");
    EXPECT_THAT(
        cells("Grid", {"value:ice"}),
        HasSubstr(
            R"(Layers: "Grid". Values: "dirt", "ladder", "Solid", "4", "one_way". Choose as in --solid "value:dirt")"));
}

TEST(Ldtk, LaysOutEachKindOfWorld) {
    const auto two_levels = [](const std::string& first, const std::string& second) {
        return level_of("a", R"("pxWid":24,"pxHei":16,)" + first, int_grid("Walls", "1,0")) + "," +
               level_of("b", R"("pxWid":32,"pxHei":16,)" + second, int_grid("Walls", "0,1"));
    };
    const std::string unplaced = two_levels(R"("worldX":-1,"worldY":-1)", R"("worldX":-1,"worldY":-1)");
    const std::string project =
        R"({"levels":[],"worlds":[)" + world_of("LinearHorizontal", unplaced) + "," +
        world_of("LinearVertical", unplaced) + "," +
        world_of("GridVania", two_levels(R"("worldX":-32,"worldY":16)", R"("worldX":0,"worldY":0)")) + "," +
        world_of("Free", two_levels(R"("worldDepth":1)", R"("worldDepth":0,"worldX":5)")) + "]}";
    EXPECT_EQ(picture(try_map(project)), "#..#");
    EXPECT_EQ(solid_area(try_map(project)), "[0,64]x[0,16]");
    EXPECT_THAT(accepted(try_map(project)).survey.notes, ElementsAre(HasSubstr("--world")));
    EXPECT_EQ(solid_area(try_map(project, {.level = "b"})), "[16,32]x[0,16]");
    EXPECT_EQ(picture(try_map(project, {.world = "linearvertical"})), "#./.#");
    EXPECT_EQ(picture(try_map(project, {.world = "2"})), "...#/#...");
    EXPECT_EQ(solid_area(try_map(project, {.world = "2", .level = "id-of-a"})), "[-32,-16]x[16,32]");
    EXPECT_EQ(solid_area(try_map(project, {.world = "Free"})), "[21,37]x[0,16]");
    EXPECT_EQ(solid_area(try_map(project, {.world = "Free", .depth = 1})), "[0,16]x[0,16]");
    EXPECT_EQ(message_of(try_map(project, {.level = "c"})), R"(maps/m.json: there is no level "c"; it has "a", "b")");
    EXPECT_THAT(message_of(try_map(project, {.depth = 4})), HasSubstr("no level lies at depth 4"));
}

TEST(Ldtk, ALayerWithOtherCellsBecomesWalls) {
    const auto level =
        try_map(world_of("Free", level_of("a", R"("pxWid":32,"pxHei":8)",
                                          int_grid("Walls", "0,1") + "," + int_grid("Solids", "1,0,0,0", 8))));
    EXPECT_EQ(picture(level), "#.../....");
    EXPECT_THAT(wall_areas(level), ElementsAre("[16,32]x[0,16]"));
}

TEST(Ldtk, ReadsOnlyTheLevelFilesThatItNeeds) {
    const auto stub = [](const std::string& name) {
        return R"({"identifier":")" + name + R"(","pxWid":32,"pxHei":16,"layerInstances":null,"externalRelPath":"m/)" +
               name + R"(.ldtkl"})";
    };
    const std::string project = world_of("Free", stub("a") + ",\n" + stub("b"));
    const Files files{{"maps/m/a.ldtkl", level_of("a", R"("pxWid":32)", int_grid("Walls", "0,1"))}};
    EXPECT_EQ(picture(try_map(project, {.level = "a"}, files)), ".#");
    EXPECT_EQ(picture(try_map(project, {}, files)), "maps/m.json:2: maps/m/b.ldtkl: is missing");
}

}  // namespace
}  // namespace fixstep::formats
