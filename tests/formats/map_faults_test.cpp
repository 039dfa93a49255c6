#include "formats/maps.hpp"

namespace fixstep::formats {
namespace {

std::string repeated(const std::string& text, size_t count) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
}

TEST(MapFaults, NameThePlaceAndTheCause) {
    const std::string csv = tmx(2, 1, {{"Walls", {1, 7}}}, "csv");
    const std::string json = tmj(2, 1, {{"Walls", {1, 7}}}, "csv");
    const std::string zlib = tmx(2, 1, {{"Walls", {1, 7}}}, "zlib");
    const std::pair<std::string, std::string> cases[] = {
        {" \n", "m.json: the file is empty"},
        {"width 3", "m.json: the file is neither XML nor JSON"},
        {"<tileset/>", "m.json: this is no Tiled map or LDtk project"},
        {"<map>\n<layer>\n</map>", "m.json:3: bad XML: start-end tags mismatch"},
        {"{\n\"a\":1,\n}", "m.json:3: bad JSON: syntax error while parsing object key"},
        {replaced(csv, "orthogonal", "hexagonal"), R"(m.json:2: the map's orientation is "hexagonal"; only)"},
        {replaced(csv, "orthogonal", "staggered"), R"(orientation is "staggered")"},
        {replaced(json, "orthogonal", "oblique"), R"(orientation is "oblique")"},
        {replaced(csv, "tilewidth", "x"), "m.json:2: tilewidth is missing"},
        {replaced(csv, "\"16\"", "\"0\""), R"(tilewidth must be a whole number from 1 to 65536, not "0")"},
        {replaced(csv, "1,7", "1"), "m.json:3: the layer's size calls for 2 cells, and its data has 1"},
        {replaced(csv, "1,7", "1,7,7"), "and its data has more"},
        {replaced(csv, "1,7", "1,,7"), R"(the layer has "" for a tile's number)"},
        {replaced(csv, "1,7", "1,:,1,1,7"), R"(the layer has ":" for a tile's number)"},
        {replaced(csv, "1,7", "1,4294967296"), R"(the layer has "4294967296" for)"},
        {replaced(json, "1,7", "1,-7"), "m.json:2: data must hold whole numbers"},
        {replaced(json, "1,7", "1,7.5"), "data must hold whole numbers"},
        {replaced(json, "tilelayer", "Tiles"), R"(a layer's type is tilelayer, objectgroup or group, not "Tiles")"},
        {replaced(csv, "csv", "hex"), R"(the encoding is "hex")"},
        {replaced(zlib, "zlib", "lzma"), R"(the compression is "lzma")"},
        {replaced(zlib, "zlib", "zstd"), "the layer cannot be unpacked: unknown frame"},
        {replaced(zlib, ">\ne", ">\n!"), R"(base64 has the letter "!")"},
        {with_objects("\n<object x='1,5'/>"), R"(m.json:4: x must be a number within ±2147483647, not "1,5")"},
        {with_objects("<object><polygon points='0,0 5'/></object>"),
         R"(two numbers with a comma between them, not "5")"},
        {with_objects("<object x='40000' width='1' height='1'/>"),
         "past the limit of positions, ±32000; make the level smaller with --scale"},
        {with_objects("<object template='gone.tx'/>"), "m.json:3: maps/gone.tx: is missing"},
        {with_objects("", "<tileset firstgid='1' source='m.json'/>"), "this is no tileset"},
    };
    for (const auto& [text, message] : cases) EXPECT_THAT(message_of(try_map(text)), HasSubstr(message));
    EXPECT_THAT(message_of(try_map(csv, {.scale = 0.0001_wide})), HasSubstr("makes a cell smaller than 1/256"));
    EXPECT_THAT(message_of(try_map(csv, {.level = "a"})), HasSubstr("are for LDtk projects"));
}

TEST(MapFaults, AFileCutShortAnywhereIsRefused) {
    for (const std::string& text : {tmx(2, 1, {{"Walls", {1, 7}}}, "csv"), tmj(2, 1, {{"Walls", {1, 7}}}, "csv"),
                                    map_files::ldtk(2, 1, {{"Walls", {1, 7}}})}) {
        for (size_t size = 0; size < text.size() - 1; ++size) EXPECT_FALSE(try_map(text.substr(0, size))) << size;
    }
    for (const std::string_view encoding : {"base64", "zlib", "gzip", "zstd"}) {
        const std::string data = map_files::encoded({1, 7}, encoding);
        for (size_t size = 0; size < data.find_last_not_of('='); ++size)
            EXPECT_FALSE(try_map(replaced(tmx(2, 1, {{"Walls", {1, 7}}}, encoding), data, data.substr(0, size))))
                << encoding << size;
    }
}

TEST(MapFaults, ACycleOfReferencesIsRefused) {
    const Files files{{"maps/self.tx", "<template><object template='./self.tx'/></template>"},
                      {"maps/self.tsx", "<tileset source='../maps/self.tsx'/>"},
                      {"maps/a.tx", "<template><tileset firstgid='1' source='b.tsx'/><object gid='1'/></template>"},
                      {"maps/b.tsx", tileset_of(shaped_tile(0, "<object template='a.tx'/>"))}};
    for (const std::string& map :
         {with_objects("<object template='self.tx'/>"), with_objects("<object template='a.tx'/>"),
          with_objects("", "<tileset firstgid='1' source='self.tsx'/>")})
        EXPECT_THAT(message_of(try_map(map, {}, files)), HasSubstr("the references form a cycle"));
    // A link to its own folder gives one file ever new names.
    const auto endless = [](const std::string& path) {
        return path == "m.tmx" ? with_objects("<object template='t.tx'/>")
                               : "<template><object template='link/t.tx'/></template>";
    };
    EXPECT_THAT(message_of(load_map("m.tmx", endless)), HasSubstr("more than 8 files deep"));
}

TEST(MapFaults, EachLimitIsNamed) {
    const MapOptions tiny{.scale = 0.001_wide};
    const auto refusal = [&](const std::string& text, const Files& files = {}) {
        return message_of(try_map(text, tiny, files));
    };
    EXPECT_THAT(refusal(tmx(40000, 1, {}, "csv")), HasSubstr("width must be a whole number from 0 to 32768"));
    EXPECT_THAT(refusal(tmx(9000, 9000, {}, "csv")), HasSubstr("the map is 9000 by 9000 cells; the most is"));
    EXPECT_THAT(refusal(tmx(8000, 8000, std::vector<map_files::Layer>(5), "zlib")),
                HasSubstr("more than 268435456 cells in all its layers"));
    EXPECT_THAT(refusal(R"(<map infinite="1" tilewidth="16" tileheight="16"><layer><data><chunk width="1" height="1"/>
        <chunk x="900000" width="1" height="1"/></data></layer></map>)"),
                HasSubstr("the map is 900001 by 1 cells"));
    EXPECT_THAT(refusal(tmx(1, 1, {}, "csv", repeated("<group>", 200) + repeated("</group>", 200))),
                HasSubstr("nested more than 128 deep"));
    EXPECT_THAT(refusal("{\"gridTiles\":" + repeated("[", 200)), HasSubstr("nested more than 128 deep"));
    for (const std::string_view encoding : {"zlib", "zstd"})
        EXPECT_THAT(refusal(tmx(2, 2, {{"Walls", map_files::Cells(100'000)}}, encoding)),
                    HasSubstr("its data has more"));
    const Files large{
        {"maps/t.tx", "<template><object><polyline points='" + repeated("0,0 ", 60000) + "'/></object></template>"}};
    EXPECT_THAT(refusal(with_objects(repeated("<object template='t.tx'/>", 80)), large),
                HasSubstr("more than 4194304 shapes and corners"));
}

}  // namespace
}  // namespace fixstep::formats
