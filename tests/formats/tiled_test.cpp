#include <cmath>
#include <numbers>
#include <random>

#include "formats/maps.hpp"

namespace fixstep::formats {
namespace {

const std::string corner_tiles = tileset_of(shaped_tile(6, "<object width='4' height='8'/>"));
const std::string corner_tiles_json = R"({"firstgid":1,"tilewidth":16,"tileheight":16,
    "tiles":[{"id":6,"objectgroup":{"objects":[{"x":0,"y":0,"width":4,"height":8}]}}]})";

TEST(Tiled, ReadsEveryEncodingInBothSyntaxes) {
    // More cells than one block of the decoder holds.
    map_files::Cells cells(size_t{300} * 230);
    std::mt19937 engine(1);
    for (uint32_t& cell : cells) cell = engine() % 3 == 0 ? 0 : static_cast<uint32_t>(engine()) | 1;
    std::vector<uint16_t> solid;
    for (const uint32_t cell : cells) solid.push_back(cell != 0 ? 1 : 0);
    for (const std::string_view encoding : map_files::encodings) {
        EXPECT_TRUE(accepted(try_map(tmx(300, 230, {{"Walls", cells}}, encoding))).cells == solid) << encoding;
        if (encoding == "xml") continue;
        EXPECT_TRUE(accepted(try_map(tmj(300, 230, {{"Walls", cells}}, encoding))).cells == solid) << encoding;
    }
}

TEST(Tiled, TakesBlanksAnywhereInALayersText) {
    const std::string csv = map_files::encoded({1, 0, 0, 2}, "csv");
    EXPECT_EQ(picture(try_map(replaced(tmx(4, 1, {{"Walls", {1, 0, 0, 2}}}, "csv"), csv, " 1 , 0,\r\n\r\n0\t,2,"))),
              "#..#");
    EXPECT_EQ(picture(try_map(replaced(tmj(4, 1, {{"Walls", {1, 0, 0, 2}}}, "csv"), csv, "1.0, 0.0, 0, 2e0"))), "#..#");
    const std::string base64 = map_files::encoded({1, 0, 0, 2}, "base64");
    for (size_t at = 0; at < base64.size() - 2; ++at) {
        const std::string wrapped = std::string(base64).insert(at, "\r\n ");
        EXPECT_EQ(picture(try_map(replaced(tmx(4, 1, {{"Walls", {1, 0, 0, 2}}}, "base64"), base64, wrapped))), "#..#");
    }
}

TEST(Tiled, EachCellIsAsItsTileWhateverTheNumbers) {
    // Tilesets far apart, up to numbers past any table. In each, every seventh tile is solid and every fifth is not.
    const std::array<uint32_t, 4> firsts{1, 90, 3000, 9'000'000};
    std::string tilesets;
    for (const uint32_t first : firsts) {
        tilesets += "<tileset firstgid='" + std::to_string(first) + "'>";
        for (int tile = 5; tile < 100; ++tile) {
            if (tile % 7 == 0 || tile % 5 == 0)
                tilesets +=
                    "<tile id='" + std::to_string(tile) + "'>" + flag("solid", tile % 7 == 0 ? "1" : "0") + "</tile>";
        }
        tilesets += "</tileset>";
    }
    std::mt19937 engine(1);
    for (const bool is_walls : {false, true}) {
        map_files::Cells cells;
        std::vector<uint16_t> solid;
        for (uint32_t cell = 0; cell < 101 * 99; ++cell) {
            // Low tiles at first, and then one tileset more in each fifth of the map.
            const uint32_t first = firsts[cell < 2000 ? 0 : engine() % (cell / 2000)];
            const auto tile = static_cast<uint32_t>(engine() % (cell < 2000 ? 3 : 89));
            const bool is_empty = engine() % 4 == 0;
            const auto flips = static_cast<uint32_t>(engine() % 8 << 29) | (cell % 3001 == 3000 ? 1U << 28 : 0);
            cells.push_back(flips | (is_empty ? 0 : first + tile));
            const bool is_marked = tile >= 5 && (tile % 7 == 0 || tile % 5 == 0);
            solid.push_back(!is_empty && (is_marked ? tile % 7 == 0 : is_walls) ? 1 : 0);
        }
        EXPECT_TRUE(accepted(try_map(tmx(101, 99, {{is_walls ? "Walls" : "L", cells}}, "csv", tilesets))).cells ==
                    solid);
    }
}

TEST(Tiled, AMirroredTileIsAsSolidAsItsTwin) {
    const std::string marked = tileset_of("<tile id='6'>" + flag("collides") + "</tile>");
    EXPECT_EQ(picture(try_map(tmx(3, 1, {{"L", {0x80000007, 7, 6}}}, "csv", marked))), "##.");
    EXPECT_EQ(solid_area(try_map(tmx(1, 1, {{"L", {0x80000007}}}, "csv", corner_tiles))), "[12,16]x[0,8]");
    EXPECT_EQ(solid_area(try_map(tmj(1, 1, {{"L", {0x80000007}}}, "csv", corner_tiles_json))), "[12,16]x[0,8]");
    const std::string object = "<object gid='2147483655' x='16' y='32' width='16' height='16'/>";
    EXPECT_EQ(solid_area(try_map(with_objects(object, marked, "L"))), "[16,32]x[16,32]");
    EXPECT_EQ(solid_area(try_map(with_objects(object, corner_tiles, "L"))), "[28,32]x[16,24]");
    EXPECT_EQ(solid_area(try_map(tmj(4, 4, {}, "csv", corner_tiles_json, R"({"type":"objectgroup","objects":[
        {"gid":2147483655,"x":16,"y":32,"width":16,"height":16}]})"))),
              "[28,32]x[16,24]");
}

TEST(Tiled, FlipsDiagonallyFirst) {
    for (const auto& [flips, area] : {std::pair{0x8U, "[12,16]x[0,8]"},
                                      {0x4U, "[0,4]x[8,16]"},
                                      {0x2U, "[0,8]x[0,4]"},
                                      {0xAU, "[8,16]x[0,4]"},
                                      {0x6U, "[0,8]x[12,16]"},
                                      {0x1U, "[0,4]x[0,8]"}}) {
        const auto level = try_map(tmx(1, 1, {{"L", {flips << 28 | 7}}}, "csv", corner_tiles));
        EXPECT_EQ(solid_area(level), area);
        EXPECT_EQ(picture(level), "s");
    }
}

TEST(Tiled, TypeAndClassGiveTheSameSolids) {
    const std::string objects =
        "<object type='Rock' x='1' y='2' width='3' height='4'/><object type='Bush' width='9' height='9'/>";
    const auto typed = try_map(with_objects(objects, "", "L"), {.solid = {"class:rock"}});
    EXPECT_THAT(wall_areas(typed), ElementsAre("[1,4]x[2,6]"));
    EXPECT_EQ(baked_form(try_map(with_objects(replaced(objects, "type", "class"), "", "L"), {.solid = {"class:rock"}})),
              baked_form(typed));
}

TEST(Tiled, ReadsEachKindOfObject) {
    const auto level = try_map(with_objects(R"(
        <object id="9" x="8" y="8" width="10" height="4" rotation="90"/>
        <object x="0" y="0" width="10" height="10" rotation="45"><ellipse/></object>
        <object x="8" y="8" width="16" height="48"><capsule/></object>
        <object x="2" y="3"><polygon points="0,0 10,0 10,10 5,2 0,10 0,0"/></object>
        <object x="2" y="3"><polyline points="0,0 10,0 10,0 10,-2"/></object>
        <object x="20" y="3" width="5"/>
        <object x="1" y="1"><point/></object> <object x="1" y="1"/> <object width="9" height="9"><text>Hi</text></object>)"));
    ASSERT_EQ(accepted(level).walls.size(), 7U);
    EXPECT_EQ(wall_areas(level)[0], "[4,8]x[8,18]");
    EXPECT_EQ(level->walls[0].def.user, 9U);
    EXPECT_EQ(level->walls[1].def.shape, circle(5_fx));
    EXPECT_NEAR(to_double(level->walls[1].def.position.y), 5 * std::numbers::sqrt2, 1e-4);
    EXPECT_EQ(level->walls[2].def.shape, capsule(8_fx, 16_fx));
    EXPECT_EQ(level->walls[3].points.size(), 5U);
    EXPECT_THAT(level->walls[5].points, ElementsAre(Vec2{12_fx, 3_fx}, Vec2{12_fx, 1_fx}));
    EXPECT_EQ(wall_areas(level)[6], "[20,25]x[3,3]");
}

TEST(Tiled, TurnedShapesCoverWhatTheirEquationsDo) {
    std::mt19937 engine(2);
    for (int round = 0; round < 60; ++round) {
        const double width = 4 + engine() % 400, height = 4 + engine() % 400,
                     degrees = static_cast<double>(engine() % 48) * 7.5;
        const std::string form = std::array{"ellipse", "capsule", "box"}[round % 3];
        const auto whole = [](double value) { return std::to_string(static_cast<int>(value)); };
        LevelDescription description = accepted(
            try_map(with_objects("<object x='30' y='-20' width='" + whole(width) + "' height='" + whole(height) +
                                 "' rotation='" + whole(degrees * 10) + "e-1'><" + form + "/></object>")));
        description.edge = Edge::open;
        Level level;
        ASSERT_TRUE(level.load(LevelView(description).def()));
        const double corner = form == "box" ? 0 : std::min(width, height) / 2;
        const double radius_x = form == "ellipse" ? width / 2 : corner,
                     radius_y = form == "ellipse" ? height / 2 : corner;
        const double turn = degrees * std::numbers::pi / 180;
        for (int step = 0; step < 100; ++step) {
            const double angle = 0.01 + step * 0.0628, c = std::cos(angle), s = std::sin(angle);
            const double normal = std::atan2(s * (radius_x + 1e-9), c * (radius_y + 1e-9));
            for (const double outward : {-0.25, 0.01}) {
                const double x =
                    width / 2 + std::copysign(width / 2 - radius_x, c) + radius_x * c + outward * std::cos(normal);
                const double y =
                    height / 2 + std::copysign(height / 2 - radius_y, s) + radius_y * s + outward * std::sin(normal);
                const Vec2 point{Fixed::from_double(30 + x * std::cos(turn) - y * std::sin(turn)),
                                 Fixed::from_double(-20 + x * std::sin(turn) + y * std::cos(turn))};
                ASSERT_EQ(*level.find_overlaps({}, point, {}) > 0, outward < 0) << form << ' ' << round << ' ' << step;
            }
        }
    }
}

TEST(Tiled, PlacesTileObjectsAsTheEditorDrawsThem) {
    const auto area = [](const std::string& attributes, const std::string& inside, const std::string& object) {
        return solid_area(try_map(with_objects("<object gid='1' x='32' y='32' " + object + "/>",
                                               tileset_of(inside, "tilewidth='16' tileheight='16' " + attributes))));
    };
    const std::string shape = shaped_tile(0, "<object width='4' height='8'/>");
    EXPECT_EQ(area("", "", ""), "[32,48]x[16,32]");
    EXPECT_EQ(area("", "", "width='8' height='4' rotation='90'"), "[32,36]x[32,40]");
    EXPECT_EQ(area("objectalignment='center'", "", "width='8' height='4'"), "[28,36]x[30,34]");
    EXPECT_EQ(area("objectalignment='topright'", shape, "width='32' height='8'"), "[0,8]x[32,36]");
    EXPECT_EQ(area("", "<tileoffset x='1' y='2'/>" + shape, "width='32' height='32'"), "[34,42]x[4,20]");
    EXPECT_EQ(area("fillmode='preserve-aspect-fit'", shape, "width='32' height='16'"), "[40,44]x[16,24]");
}

TEST(Tiled, ShapesThatOutgrowTheirCellBecomeWalls) {
    const std::string tall = shaped_tile(0, "<object width='16' height='32'/>");
    const auto level =
        try_map(tmx(2, 2, {{"L", {0, 0, 0, 1}}}, "csv", tileset_of(tall, "tilewidth='16' tileheight='32'")));
    EXPECT_THAT(wall_areas(level), ElementsAre("[16,32]x[0,32]"));
    EXPECT_EQ(measure_solids(accepted(level)).cells, 1);
    EXPECT_EQ(solid_area(
                  try_map(tmx(1, 1, {{"L", {0x20000001}}}, "csv", tileset_of(tall, "tilewidth='16' tileheight='32'")))),
              "[0,32]x[0,16]");
    EXPECT_EQ(picture(try_map(tmx(1, 1, {{"L", {1}}}, "csv",
                                  tileset_of(tall, "tilewidth='16' tileheight='32' tilerendersize='grid'")))),
              "#");
    EXPECT_EQ(picture(try_map(tmx(1, 1, {{"L", {1}}}, "csv",
                                  tileset_of(shaped_tile(0, "<object x='-0.3' width='16.6' height='16'/>"))))),
              "#");
}

TEST(Tiled, JoinsLayersCellByCell) {
    const std::string tiles = tileset_of(shaped_tile(0, "<object width='4' height='4'/>") +
                                         shaped_tile(1, "<object x='12' width='4' height='4'/>") + "<tile id='2'>" +
                                         flag("one_way") + "</tile><tile id='3'>" + flag("solid") + "</tile>");
    const auto level = try_map(tmx(6, 1, {{"A", {1, 1, 1, 3, 3, 0}}, {"B", {2, 4, 3, 4, 3, 1}}}, "csv", tiles));
    ASSERT_EQ(picture(level), "s#s#-s");
    EXPECT_EQ(level->kinds[level->cells[0]].parts.size(), 2U);
    EXPECT_TRUE(level->kinds[level->cells[2]].parts[1].def.one_way);
}

TEST(Tiled, AddsUpTheOffsetsOfGroups) {
    const auto layer = [](const std::string& offsets, const std::string& cells) {
        return "<layer width='2' height='1' " + offsets + "><data encoding='csv'>" + cells + "</data></layer>";
    };
    const auto level =
        try_map(tmx(2, 1, {}, "csv",
                    "<group name='Walls' offsetx='3' offsety='0.5'><group offsetx='-19'>" + layer("", "1,0") +
                        layer("offsety='16'", "0,1") + layer("offsetx='1'", "1,1") +
                        "<objectgroup offsety='1'><object width='2' height='2'/></objectgroup></group></group>"));
    EXPECT_EQ(picture(level), ".../#../.#.");
    EXPECT_EQ(accepted(level).origin, (Vec2{-16_fx, -15.5_fx}));
    EXPECT_THAT(wall_areas(level), ElementsAre("[-16,-14]x[1.5,3.5]", "[-15,17]x[0.5,16.5]"));
}

TEST(Tiled, AnInfiniteMapTakesInItsChunksAndObjects) {
    const auto level = try_map(R"(<map infinite="1" width="30" height="20" tilewidth="8" tileheight="8">
        <layer name="Walls"><data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">1,0</chunk>
        <chunk x="0" y="0" width="2" height="1">0,1</chunk></data></layer><layer><data encoding="csv"/></layer>
        <objectgroup><object name="start" x="20" y="0"/></objectgroup></map>)");
    EXPECT_EQ(picture(level), "#..../...#.");
    EXPECT_EQ(solid_area(level), "[-16,16]x[-8,8]");
}

TEST(Tiled, AnIsometricMapLiesOnItsOwnSquareGrid) {
    const auto level = try_map(R"(<map orientation="isometric" width="3" height="1" tilewidth="32" tileheight="16">
        <tileset firstgid="1" tilewidth="32" tileheight="40"><tile id="0"><objectgroup>
          <object y="24"><polygon points="16,0 24,4 16,8 8,4"/></object></objectgroup></tile></tileset>
        <tileset firstgid="2" tilewidth="32" tileheight="40"><grid orientation="isometric" width="32" height="16"/>
          <tile id="0"><objectgroup><object x="8" width="8" height="4"/></objectgroup></tile></tileset>
        <layer name="Walls" width="3" height="1"><data encoding="csv">1,2,3</data></layer>
        <objectgroup name="Walls" offsetx="16" offsety="8"><object x="1" y="2" width="3" height="4"/>
          <object gid="3" x="16" y="16" width="32" height="40"/></objectgroup></map>)");
    ASSERT_EQ(picture(level), "ss#");
    EXPECT_EQ(level->cell_size, (Vec2{16_fx, 16_fx}));
    EXPECT_EQ(text_of(bounds_of(level->kinds[level->cells[0]].parts[0])), "[0,8]x[0,8]");
    EXPECT_EQ(text_of(bounds_of(level->kinds[level->cells[1]].parts[0])), "[8,16]x[0,4]");
    EXPECT_THAT(wall_areas(level), ElementsAre("[17,20]x[2,6]", "[16,32]x[0,16]"));
}

TEST(Tiled, ObjectsTakeFromTemplatesAndTilesWhatTheyDoNotSay) {
    const Files files{
        {"kit/crate.tj",
         R"({"tileset":{"firstgid":5,"source":"..\\kit/./t.tsx"},"object":{"name":"crate","gid":5,"width":8,"height":8,
                          "properties":[{"name":"solid","type":"bool","value":true},{"name":"hp","type":"int","value":3}]}})"},
        {"kit/t.tsx",
         "<tileset tilewidth='16' tileheight='16'><tile id='0' type='Prop'>" + flag("burns") + "</tile></tileset>"}};
    const auto level = try_map(with_objects("<object template='../kit/crate.tj' x='8' y='8' width='20'/>"
                                            "<object template='../kit/crate.tj' name='ghost'>" +
                                                flag("solid", "false") + "</object>",
                                            "", "L"),
                               {}, files);
    EXPECT_THAT(wall_areas(level), ElementsAre("[8,28]x[0,8]"));
    ASSERT_EQ(accepted(level).markers.size(), 2U);
    EXPECT_EQ(level->markers[0].name + level->markers[0].type + level->markers[1].name, "cratePropghost");
    EXPECT_EQ(properties_text(level->markers[1]), "burns=yes hp=3 solid=no");
}

TEST(Tiled, NamedObjectsAreMarkersWithTheirProperties) {
    const auto xml =
        try_map(with_objects(R"(<object id="4" name="d&lt;é" type="Door" x="8" y="16" width="4" height="6"><properties>
        <property name="say">a
b</property><property name="cost" type="float" value="-2.50"/><property name="far" type="float" value="1e+20"/>
        <property name="key" type="class"><properties><property name="of" type="object" value="7"/></properties></property>
        <property name="loot" type="list"><item type="bool" value="true"/><item type="list"><item value="x"/></item></property>
        </properties></object><object x="1" y="1"/>)",
                             "", "Things"),
                {.solid = {"none"}});
    ASSERT_EQ(accepted(xml).markers.size(), 1U);
    const MarkerDescription& door = xml->markers[0];
    EXPECT_EQ(door.name + door.type + door.layer + door.id, "d<éDoorThings4");
    EXPECT_EQ(text_of(fixstep::bounds_of(door.shape, door.position)), "[8,12]x[16,22]");
    EXPECT_EQ(properties_text(door), "cost=-2.5 far='1e+20' key.of=7 loot.0=yes loot.1.0='x' say='a\nb'");
    const auto json =
        try_map(tmj(4, 4, {}, "csv", "", R"({"type":"objectgroup","name":"Things","objects":[{"id":4,"name":"d<\u00e9",
        "type":"Door","x":8,"y":16.0,"width":4,"height":6,"ellipse":false,"properties":[{"name":"say","type":"string","value":"a\nb"},
        {"name":"cost","type":"float","value":-2.5},{"name":"far","type":"float","value":1e+20},{"name":"key","type":"class","value":{"of":7}},
        {"name":"loot","type":"list","value":[{"type":"bool","value":true},{"type":"list","value":[{"type":"string","value":"x"}]}]}]}]})"),
                {.solid = {"none"}});
    EXPECT_EQ(baked_form(json), baked_form(xml));
}

TEST(Tiled, TheLongNumbersOfJsonGiveWhatTmxKeeps) {
    const std::string layer = R"({"type":"objectgroup","name":"Walls","objects":[
        {"x":163.089434111595,"y":-0.0396284829721362,"width":1000.125,"height":4,"rotation":54.8081629347}]})";
    EXPECT_EQ(baked_form(try_map(tmj(4, 4, {}, "csv", "", layer))),
              baked_form(try_map(with_objects(
                  "<object x='163.089' y='-0.0396285' width='1000.125' height='4' rotation='54.8082'/>"))));
}

TEST(Tiled, ReadsTheJsonOfVersionsBeforeOnePointTwo) {
    EXPECT_EQ(picture(try_map(tmj(3, 1, {{"L", {1, 2, 3}}}, "csv", R"({"firstgid":1,"tilewidth":16,"tileheight":16,
        "tileproperties":{"0":{"collides":"true"},"2":{"collides":"false"}},"tiles":{"1":{"objectgroup":{"objects":[{"width":4,"height":4}]}}}})"))),
              "#s.");
}

TEST(Tiled, AtAnyScaleObjectsStayOnTheLinesOfTheGrid) {
    for (const Wide scale : {0.1_wide, 0.0416666667_wide, 3_wide}) {
        const auto level =
            accepted(try_map(with_objects("<object x='1584' width='48' height='16'/>"), {.scale = scale}));
        ASSERT_EQ(level.walls.size(), 1U);
        EXPECT_EQ(bounds_of(level.walls[0]),
                  (Bounds{{level.cell_size.x * 99, 0_fx}, {level.cell_size.x * 102, level.cell_size.y}}));
        EXPECT_NEAR(to_double(level.cell_size.x), 16 * to_double(scale), 2e-5);
    }
}

}  // namespace
}  // namespace fixstep::formats
