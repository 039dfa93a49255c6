#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <vector>

#include <fixstep/baked.hpp>
#include <fixstep/world.hpp>

#include "baked/layout.hpp"
#include "collide/level_data.hpp"

namespace fixstep {
namespace {

using Bytes = std::vector<std::byte>;
using testing::HasSubstr;

constexpr std::array<Vec2, 3> ramp{{{0_fx, 8_fx}, {8_fx, 8_fx}, {8_fx, 0_fx}}};
constexpr std::array<Vec2, 4> other_winding{{{0_fx, 0_fx}, {0_fx, 0_fx}, {5_fx, 1_fx}, {2_fx, 7_fx}}};
constexpr std::array<Vec2, 2> ledge{{{-3_fx, 1_fx}, {4.5_fx, 2_fx}}};
constexpr std::array<WallDef, 2> parts{{{.points = ramp}, {.position = {2_fx, 2_fx}, .shape = circle(1_fx)}}};
constexpr std::array<TileKind, 3> kinds{
    {{TileForm::empty, 1, 3}, {TileForm::solid, 4, 0, 300}, {TileForm::shaped, 1, 0, 0, parts}}};
constexpr std::array<uint16_t, 6> cells{0, 0, 2, 1, 1, 1};
constexpr std::array<WallDef, 3> walls{{{.position = {-30_fx, 5_fx}, .shape = {{2_fx, 3_fx}, 0.5_fx}, .user = 70000},
                                        {.position = {40_fx, 0_fx}, .points = other_winding, .layer = 0x8000},
                                        {.points = ledge, .one_way = true}}};
constexpr LevelDef level{{3, 2, cells, kinds, {8_fx, 8_fx}, {-8_fx, 0.25_fx}, Edge::wall, 2}, walls, 9, 4};
constexpr std::array<Property, 3> properties{{{"to", PropertyType::text, "cave"},
                                              {"gold", PropertyType::number, {}, -250000.5_wide},
                                              {"locked", PropertyType::boolean, {}, 1_fx}}};
constexpr std::array<Marker, 2> markers{
    {{.name = "start", .position = {1_fx, 2_fx}, .points = ledge},
     {"door", "Exit", "Things", "7", {3_fx, 4_fx}, box(1_fx, 2_fx), Angle::from_raw(1U << 30), {}, properties}}};

Bytes baked_sample() {
    Bytes bytes;
    EXPECT_TRUE(bake_level(level, markers, bytes));
    return bytes;
}

uint64_t hash_of(const LevelDef& def) {
    Level loaded;
    EXPECT_TRUE(loaded.load(def));
    return loaded.data().hash;
}

TEST(BakedLevel, OpensInALentBlockAsTheSameLevelAndMarkers) {
    Bytes bytes = baked_sample();
    bytes.resize(bytes.size() + 3);
    Bytes block(BakedLevel::memory_needed(bytes).value());
    BakedLevel baked;
    EXPECT_EQ(baked.open(bytes, std::span(block).subspan(1)).error(), Error::out_of_memory);
    ASSERT_TRUE(baked.open(bytes, block));
    EXPECT_EQ(hash_of(baked.def()), hash_of(level));

    ASSERT_EQ(baked.markers().size(), 2U);
    EXPECT_THAT(baked.markers()[0].points, testing::ElementsAreArray(ledge));
    EXPECT_FALSE(baked.markers()[0].is_sensor());
    const Marker& door = *find_marker(baked.markers(), "door");
    EXPECT_EQ(std::tie(door.type, door.layer, door.id, door.position, door.shape, door.rotation),
              std::tie(markers[1].type, markers[1].layer, markers[1].id, markers[1].position, markers[1].shape,
                       markers[1].rotation));
    EXPECT_EQ(door.property("to")->text, "cave");
    EXPECT_EQ(door.property("gold")->number, -250000.5_wide);
    EXPECT_EQ(door.property("locked")->type, PropertyType::boolean);
    EXPECT_EQ(door.property("silver"), nullptr);
}

// Files that users have stored must go on opening, so version 1 never changes.
TEST(BakedLevel, KeepsTheBytesOfVersionOne) {
    const Bytes bytes = baked_sample();
    EXPECT_EQ(bytes.size(), 355U);
    EXPECT_EQ(baked::checksum(bytes), 2851417708U);
    EXPECT_EQ(baked::checksum(std::as_bytes(std::span("foobar", 6))), 0xBF9CF968U);  // As published for FNV-1a.
}

TEST(BakedLevel, RefusesEveryCutAndEveryFlippedBit) {
    Bytes bytes = baked_sample();
    BakedLevel baked;
    for (size_t index = 0; index < bytes.size(); ++index) {
        EXPECT_FALSE(baked.open(Bytes(bytes.data(), bytes.data() + index))) << index;
        for (int bit = 0; bit < 8; ++bit) {
            bytes[index] ^= std::byte{1} << bit;
            EXPECT_FALSE(baked.open(bytes)) << index;
            bytes[index] ^= std::byte{1} << bit;
        }
    }
    bytes[4] = std::byte{2};
    EXPECT_THAT(baked.open(bytes).message(), HasSubstr("version 2"));
    EXPECT_TRUE(baked.def().walls.empty());
}

TEST(BakedLevel, SplitsRunsThatOutgrowACount) {
    const std::vector<TileKind> many_kinds(65536);
    const std::vector<uint16_t> same_cells(90000, 65535);
    Bytes bytes;
    ASSERT_TRUE(bake_level({.tiles = {300, 300, same_cells, many_kinds}}, {}, bytes));
    BakedLevel baked;
    ASSERT_TRUE(baked.open(bytes));
    EXPECT_TRUE(std::ranges::equal(baked.def().tiles.cells, same_cells));
}

TEST(BakedLevel, WritesNothingOfABadLevel) {
    Bytes bytes;
    EXPECT_FALSE(bake_level({.tiles = {3, 3, cells}}, {}, bytes));
    EXPECT_FALSE(bake_level(level, std::array{Marker{.position = {32001_fx, 0_fx}}}, bytes));
    EXPECT_TRUE(bytes.empty());
}

TEST(BakedLevel, OfAnEditedWorldTakesThatWorldsSnapshots) {
    for (const LevelDef& def :
         {level, LevelDef{}, LevelDef{.tiles = {0, 0, {}, kinds, {8_fx, 8_fx}}, .walls = walls}}) {
        World world({.max_bodies = 4});
        ASSERT_TRUE(world.set_level(def));
        world.set_tile(0, 1, 0);
        world.remove_wall(world.level().loaded_wall(1));
        ASSERT_TRUE(world.add_wall({.points = ramp}).ok());
        Snapshot snapshot;
        world.save(snapshot);

        Bytes bytes;
        ASSERT_TRUE(bake_level(world.level(), bytes));
        BakedLevel baked;
        ASSERT_TRUE(baked.open(bytes));
        World other({.max_bodies = 4});
        ASSERT_TRUE(other.set_level(baked.def()));
        EXPECT_EQ(other.level().data().hash, hash_of(def));
        ASSERT_TRUE(other.restore(snapshot));
        EXPECT_EQ(other.hash(), world.hash());
    }
}

}  // namespace
}  // namespace fixstep
