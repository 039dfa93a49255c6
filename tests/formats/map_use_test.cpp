// Maps as people save them, name them in scenes, and publish them.

#include <clocale>
#include <filesystem>

#include <fixstep/simulation.hpp>

#include "formats/maps.hpp"
#include "support/files.hpp"

namespace fixstep::formats {
namespace {

const std::string yard = tmx(4, 3, {{"Murs é", {0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1}}}, "csv", R"(<objectgroup>
<object name="héros" x="8.5" y="8"/><object name="pit" x="0" y="20" width="16" height="4"/></objectgroup>)");

Loaded<Scene> scene_on_yard(const std::string& more) {
    return load_scene("s.toml", resolver_of({{"s.toml", "[map]\nfile = 'y.tmx'\nsolid = ['layer:Murs é']\n" + more},
                                             {"y.tmx", yard}}));
}

TEST(MapInScene, BodiesAndSensorsStandAtMarkers) {
    Scene scene = accepted(
        scene_on_yard("tile_size = 1\n[[body]]\nat = 'héros'\nradius = 2\ndrive = [0, 600]\n[[sensor]]\nat = 'pit'\n"));
    ASSERT_EQ(scene.sensors.size(), 1U);
    EXPECT_EQ(text_of(fixstep::bounds_of(scene.sensors[0].def.shape, scene.sensors[0].def.position)), "[0,16]x[20,24]");
    auto simulation = Simulation::start(scene);
    ASSERT_TRUE(simulation);
    for (int tick = 0; tick < 9; ++tick) simulation->step();
    const Vec2 end = simulation->world().body(simulation->ids()[0])->position;
    EXPECT_EQ(end.x, 8.5_fx);
    EXPECT_NEAR(to_double(end.y), 30, 1.0 / 4096);

    EXPECT_EQ(accepted(scene_on_yard("scale = 0.0625")).level.cell_size, (Vec2{1_fx, 1_fx}));
    EXPECT_EQ(message_of(scene_on_yard("[[body]]\nat = 'hero'\nradius = 1")),
              R"(s.toml:5:6: no marker is named "hero")");
    EXPECT_THAT(message_of(scene_on_yard("[[body]]\nat = 'héros'")), HasSubstr("a body needs a size"));
    EXPECT_THAT(message_of(scene_on_yard("origin = [1, 1]")), HasSubstr("origin is for rows"));
}

TEST(MapInScene, BakedItReadsBackTheSame) {
    const std::vector<std::byte> bytes = baked_form(try_map(yard, {.solid = {"layer:Murs é"}}));
    const std::string file(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    EXPECT_EQ(baked_form(load_map("y.FXL", resolver_of({{"y.FXL", file}}))), bytes);
}

/// Each way of saving a file must give the level that the clean one does.
void expect_one_level_however_saved() {
    const std::string objects = R"({"type":"objectgroup","objects":[
{"name":"é","x":0.5,"y":1.25e1}]})";
    const std::string tileset =
        "<?xml version=\"1.0\"?>\n" + tileset_of(shaped_tile(0, "\n<object width='2.5' height='4'/>\n")) + "\n";
    const std::pair<std::string, std::string> maps[] = {
        {"TMX", tmx(2, 1, {{"Walls", {1, 2}}}, "csv", "<tileset firstgid='1' source='tuilés.TSX'/>\n")},
        {"TMJ", tmj(2, 1, {{"Walls", {1, 2}}}, "zlib", R"({"firstgid":1,"source":"tuil\u00e9s.TSX"})", objects)},
        {"LDtk", map_files::ldtk(2, 1, {{"Walls", {1, 0}}})},
        {"MAP", "type octile\nheight 1\nwidth 2\nmap\n@.\n"}};
    const std::function<std::string(const std::string&)> ways[] = {
        [](const std::string& text) { return text; }, [](const std::string& text) { return "\xEF\xBB\xBF" + text; },
        [](const std::string& text) { return replaced(text, "\n", "\r\n"); },
        [](const std::string& text) { return text.substr(0, text.size() - 1); },
        [](const std::string& text) { return "\n" + replaced(text, "\n", "\n\n \n"); }};
    for (const auto& [extension, text] : maps) {
        const std::string path = "forêt/carte." + extension;
        std::vector<std::byte> clean;
        for (const auto& saved : ways) {
            const auto level = load_map(path, resolver_of({{path, saved(text)}, {"forêt/tuilés.TSX", saved(tileset)}}));
            if (clean.empty()) clean = baked_form(level);
            EXPECT_EQ(baked_form(level), clean) << extension;
            if (level && extension == "TMJ") {
                EXPECT_EQ(level->markers.at(0).position, (Vec2{0.5_fx, 12.5_fx}));
            }
        }
    }
}

TEST(SavedMaps, GiveOneLevelHoweverTheyAreSaved) { expect_one_level_however_saved(); }

// Turkish has a decimal comma, and its own idea of what I is in lower case.
TEST(SavedMaps, GiveTheSameInTurkish) {
    setenv("LOCPATH", FIXSTEP_LOCALES, 1);
    if (std::setlocale(LC_ALL, "tr_TR") == nullptr) GTEST_SKIP() << "the locale could not be built";
    ASSERT_STREQ(std::localeconv()->decimal_point, ",");
    expect_one_level_however_saved();
    std::setlocale(LC_ALL, "C");
}

class PublicMaps : public ::testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(folder_)) GTEST_SKIP() << folder_ << " is absent";
    }

    [[nodiscard]] Loaded<LevelDescription> load(const std::filesystem::path& file,
                                                const MapOptions& options = {}) const {
        return load_map((folder_ / file).string(), testing::from_disk, options);
    }

    [[nodiscard]] std::vector<std::filesystem::path> all_with(const std::string& extension) const {
        std::vector<std::filesystem::path> paths;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder_)) {
            if (entry.path().extension() == extension) paths.push_back(entry.path());
        }
        return paths;
    }

    /// The rules that make every layer solid.
    [[nodiscard]] MapOptions everything_in(const std::filesystem::path& file) const {
        MapOptions options{.solid = {"none"}};
        if (const auto level = load(file, options)) {
            for (const std::string& layer : level->survey.layers) options.solid.push_back("layer:" + layer);
        }
        return options;
    }

    const std::filesystem::path folder_ = testing::public_folder;
};

TEST_F(PublicMaps, EachLoadsOrSaysWhyNot) {
    int count = 0;
    for (const char* extension : {".tmx", ".tmj", ".ldtk"}) {
        for (const auto& file : all_with(extension)) {
            const std::string outcome = message_of(load(file));
            EXPECT_THAT(outcome, ::testing::ContainsRegex("^accepted|nothing is marked as solid|orientation is"));
            if (outcome.find("orientation is") == outcome.npos)
                count += baked_form(load(file, everything_in(file))).empty() ? 0 : 1;
        }
    }
    EXPECT_GE(count, 80);
}

TEST_F(PublicMaps, TwinsGiveTheSameLevel) {
    int count = 0;
    for (const auto& file : all_with(".tmx")) {
        for (const char* extension : {".tmj", ".json"}) {
            const auto twin = std::filesystem::path(file).replace_extension(extension);
            if (!std::filesystem::exists(twin) || file.parent_path().filename() == "hexagonal") continue;
            EXPECT_TRUE(baked_form(load(file, everything_in(file))) == baked_form(load(twin, everything_in(twin))))
                << file;
            ++count;
        }
    }
    EXPECT_GE(count, 20);
}

}  // namespace
}  // namespace fixstep::formats
