#include <locale>
#include <random>

#include <fixstep/simulation.hpp>

#include "formats/reading.hpp"

namespace fixstep::formats {
namespace {

using ::testing::ElementsAre;
using ::testing::StartsWith;

const std::string every_key = R"(tick_rate = 30
ticks = 90.0
seed = 4294967295
gravity = [0, 9.81]
stop_when_settled = true

[map]
rows = ["....", ".--.", "####"]
tile_size = 16
edge = "open"

[[wall]]
position = [4, 9]
half_size = [4, 0.5]
one_way = true

[[wall]]
points = [[0, 0], [3, 0.25], [0, 2]]
layer = 4

[[body]]
name = "éclaireur"
position = [1.5, 2.5]
radius = 0.5
half_size = [0, 0.25]
velocity = [-1, 1e-1]
heading = -160
turn_rate = 45
response = "bounce"
layer = 0b10
collides_with = 0xFF00
goal = [10, 2.5]
align = 170.1
max_speed = 2
max_acceleration = inf
max_turn_rate = 1_000.5
max_turn_acceleration = +90.0

[[body]]
position = [30, 4]
half_size = [1, 2]
drive = [3, 0]
)";

void expect_every_key(const std::string& text) {
    const Scene scene = accepted(try_scene(text));
    EXPECT_EQ(scene.tick_rate, 30);
    EXPECT_EQ(scene.ticks, 90);
    EXPECT_EQ(scene.seed, UINT32_MAX);
    EXPECT_EQ(scene.gravity, (Vec2{0_fx, 9.81_fx}));
    EXPECT_TRUE(scene.stop_when_settled);
    EXPECT_EQ(scene.level.columns, 4);
    EXPECT_THAT(scene.level.cells, ElementsAre(0, 0, 0, 0, 0, 2, 2, 0, 1, 1, 1, 1));
    EXPECT_EQ(scene.level.cell_size, (Vec2{16_fx, 16_fx}));
    EXPECT_EQ(scene.level.edge, Edge::open);

    const LevelView view(scene.level);
    const auto walls = view.def().walls;
    ASSERT_EQ(walls.size(), 2U);
    EXPECT_TRUE(walls[0].one_way && walls[0].shape == box(4_fx, 0.5_fx) && walls[0].position == (Vec2{4_fx, 9_fx}));
    EXPECT_TRUE(walls[1].layer == 4 && walls[1].points.size() == 3 && walls[1].points[1] == (Vec2{3_fx, 0.25_fx}));

    ASSERT_EQ(scene.bodies.size(), 2U);
    const SceneBody& first = scene.bodies[0];
    EXPECT_EQ(first.name, "éclaireur");
    EXPECT_EQ(first.def.position, (Vec2{1.5_fx, 2.5_fx}));
    EXPECT_EQ(first.def.shape, capsule(0.5_fx, 0.25_fx));
    EXPECT_EQ(first.def.velocity, (Vec2{-1_fx, 0.1_fx}));
    EXPECT_TRUE(first.def.heading == -160_deg && first.def.turn_rate == 45_fx && first.align == 170.1_deg);
    EXPECT_TRUE(first.def.response == Response::bounce && first.def.layer == 2 && first.def.collides_with == 0xFF00);
    EXPECT_TRUE(first.goal == (Vec2{10_fx, 2.5_fx}) && first.def.max_speed == 2_fx);
    EXPECT_TRUE(first.def.max_acceleration == Fixed::max());
    EXPECT_TRUE(first.def.max_turn_rate == 1000.5_fx && first.def.max_turn_acceleration == 90_fx);
    EXPECT_EQ(scene.bodies[1].name, "1");
    EXPECT_TRUE(scene.bodies[1].def.drive == (Vec2{3_fx, 0_fx}) && !scene.bodies[1].goal);
}

TEST(Scene, ReadsEveryKey) { expect_every_key(every_key); }

TEST(Scene, ReadsAFileAsWindowsSavesIt) {
    std::string text = "\xEF\xBB\xBF";
    for (const char letter : every_key.substr(0, every_key.size() - 1)) {
        text += letter == '\n' ? "  # déjà vu\r\n\r\n\t" : std::string(1, letter);
    }
    expect_every_key(text);
}

TEST(Scene, IgnoresTheLocale) {
    struct Continental : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Continental));
    expect_every_key(every_key);
    std::locale::global(before);
}

TEST(Scene, HasDefaults) {
    const Scene scene = accepted(try_scene("# nothing yet"));
    EXPECT_TRUE(scene.tick_rate == 60 && scene.ticks == 600 && scene.seed == 1 && scene.gravity == Vec2{});
    EXPECT_TRUE(scene.level.columns == 0 && scene.bodies.empty() && !scene.stop_when_settled);
}

// 1 + 1/131072 is a tie. Both of these are that same double, but they lie on either side of it.
TEST(Scene, RoundsFromTheDigitsAndNotFromADouble) {
    const Scene scene = accepted(try_scene(
        R"(body = [{name = "日本é😀", radius = 1, position = [1.00000762939453124999999, 1.00000762939453125000001]}])"));
    EXPECT_EQ(scene.bodies.at(0).def.position, (Vec2{Fixed::from_raw(65536), Fixed::from_raw(65537)}));
}

TEST(Scene, NamesThePlaceAndTheCause) {
    const std::string body = "[[body]]\nposition = [1, 2]\nradius = 1\n";
    const std::pair<std::string, std::string> cases[] = {
        {" \n", "s.toml: the file is empty"},
        {"\xFF\xFEt", "s.toml: the file is in UTF-16"},
        {"ticks = ", "s.toml:1:9: "},
        {"größe = 1", "s.toml:1:3: "},
        {"ticks = 1é", "s.toml:1:10: "},
        {"tick_rat = 1", R"(s.toml:1:1: unknown key "tick_rat"; did you mean "tick_rate"?)"},
        {"[[bodies]]", R"(s.toml:1:3: unknown key "bodies"; did you mean "body"?)"},
        {"[[body]]\npositon = [1, 2]", R"(s.toml:2:1: unknown key "positon" in body; did you mean "position"?)"},
        {body + "speed = 2", R"(s.toml:4:1: unknown key "speed" in body; did you mean "max_speed"?)"},
        {"\"a\\nb\" = 1", R"(s.toml:1:1: unknown key "a?b")"},
        {"[body]", "s.toml:1:1: write [[body]] with double brackets"},
        {"\n[[body]]\nradius = 1", "s.toml:2:1: a body needs a position"},
        {"[[body]]\nposition = [1, 2]", "s.toml:1:1: a body needs a size"},
        {"[[body]]\nposition = [32001, 2]", "s.toml:2:12: position x is 32001, outside ±32000"},
        {"[[body]]\nposition = [1, 1e9]", "s.toml:2:12: position y is 1e9, outside ±32000"},
        {"[[body]]\nposition = [40000, 2]", "s.toml:2:12: position x is 40000, outside ±32000"},
        {"[[wall]]\npoints = [[0, 0], [1, -40000]]", "s.toml:2:19: points: position y is -40000, outside ±32000"},
        {"gravity = [1, 1e9]", "s.toml:1:15: gravity must be between -32768 and 32768, not 1e9"},
        {"[[body]]\nposition = [1,5, 2,5]", "s.toml:2:12: position must be a pair such as [1, 2.5], not a list of 4"},
        {"[[body]]\nposition = [1, 2]\nradius = -1", "s.toml:3:10: radius must not be negative"},
        {"[[body]]\nposition = [1, 2]\nradius = 0", "s.toml:3:10: "},
        {body + "goal = [0, -32500]", "s.toml:4:8: goal: position y is -32500"},
        {body + "max_speed = nan", "s.toml:4:13: max_speed must be a number, not nan"},
        {body + "max_speed = '2'", R"(s.toml:4:13: max_speed must be a number, not the text "2")"},
        {body + "response = 'slid'", R"(s.toml:4:12: response must be "slide", "stop", "bounce" or "cross", not)"},
        {body + "layer = 0x10000", "s.toml:4:9: layer must be a whole number from 0 to 65535, not 65536"},
        {"tick_rate = 59.94", "s.toml:1:13: tick_rate must be a whole number from 1 to 1000, not 59.94"},
        {"[map]", "s.toml:1:1: a map needs file or rows"},
        {"[map]\nrows = ['..',\n'.']", "s.toml:3:1: this row has 1 tiles, but the first has 2"},
        {"[map]\nrows = ['.█']", R"(s.toml:2:9: unknown tile "█" at place 2)"},
        {"[map]\nrows = ['...']\ntile_size = 11000", "s.toml:3:13: 3 tiles of this size reach past"},
        {"[map]\nfile = 'gone.map'", "s.toml:2:8: gone.map: is missing"},
        {"[[wall]]\nposition = [0, 0]", "s.toml:1:1: a wall needs points, or a position with half_size"},
        {"[[wall]]\npoints = [[0, 0]]", "s.toml:2:10: a wall needs two points or more"},
        {"[[wall]]\npoints = [[0, 0], [32500, 0]]", "s.toml:2:19: "},
    };
    for (const auto& [text, message] : cases) EXPECT_THAT(message_of(try_scene(text)), StartsWith(message)) << text;
}

TEST(Scene, FindsItsMapBesideIt) {
    Files files{{"levels/one.toml", R"(map.file = 'maps\Café.MAP')"},
                {"levels/maps/Café.MAP", "type octile\nheight 1\nwidth 2\nmap\n.@\n"}};
    EXPECT_THAT(accepted(load_scene("levels/one.toml", resolver_of(files))).level.cells, ElementsAre(0, 1));
    files["levels/maps/Café.MAP"] = "type octile\nheight 1\nwidth 2\nmap\n.x\n";
    EXPECT_THAT(message_of(load_scene("levels/one.toml", resolver_of(files))),
                StartsWith("levels/maps/Café.MAP:5:2: "));
}

TEST(Scene, CutOrDamagedAnywhereIsRunOrRefused) {
    int refused = 0;
    const auto check = [&](const std::string& text) {
        const Loaded<Scene> scene = try_scene(text);
        auto simulation = scene ? Simulation::start(*scene) : scene.problem();
        if (simulation) return static_cast<void>(simulation->step());
        ++refused;
        EXPECT_THAT(simulation.problem().message(), StartsWith("s.toml:")) << text;
    };
    for (size_t length = 0; length < every_key.size(); ++length) check(every_key.substr(0, length));
    std::mt19937 engine(1);
    const std::string letters = "[]{}=,.\"'\\#\n -+_e09\xC3\x80\xFF";
    for (int trial = 0; trial < 3000; ++trial) {
        std::string text = every_key;
        text[engine() % text.size()] = letters[engine() % letters.size()];
        check(text);
    }
    EXPECT_GT(refused, 2000);
}

}  // namespace
}  // namespace fixstep::formats
