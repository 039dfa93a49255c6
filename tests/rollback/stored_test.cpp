// Stored snapshots and the game's regions.

#include <set>

#include "navigate/stage.hpp"
#include "rollback/checksum.hpp"
#include "rollback/stored/form.hpp"
#include "rollback/support.hpp"
#include "world/engine.hpp"
#include "world/snapshot.hpp"

namespace fixstep {
namespace {

/// Gives altered bytes a good checksum again.
void reseal(ByteString& bytes) {
    const size_t size = bytes.size() - stored::checksum_size;
    ByteWriter(&bytes[size]).put(checksum_of(Bytes(bytes).first(size)));
}

ByteString with_word(ByteString bytes, std::string_view section, size_t word, int32_t value) {
    const Bytes rows = stored::Form::open(bytes)->find(section).value().rows;
    ByteWriter(&bytes[static_cast<size_t>(rows.data() - bytes.data()) + 4 * word]).put(value);
    reseal(bytes);
    return bytes;
}

TEST(Stored, EveryStateOfARandomGameLoadsIntoAnotherWorldAndPlaysOnAlike) {
    for_each_seed(12, [](uint64_t seed) {
        RandomGame game(seed);
        RandomGame other(seed);
        for (int tick = 0; tick < 120; ++tick) {
            const ByteString bytes = stored_form(game.world);
            // It has other caches, and other leavings in the rows that are not state.
            if (tick % 3 == 0) other.play();
            ASSERT_THAT(load_snapshot(other.world, bytes), IsOk()) << "tick " << tick;
            ASSERT_EQ(stored_form(other.world), bytes);
            game.play();
            other.play();
            ASSERT_EQ(describe(first_difference(game.world, other.world)), "none");
            ASSERT_EQ(game.world.hash(), other.world.hash());
            ASSERT_TRUE(std::ranges::equal(game.world.events(), other.world.events()));
        }
    });
}

TEST(Stored, TheNamesOfTheArraysAreDistinct) {
    struct Namer final : StateWalker {
        std::set<std::string> names;
        void visit(const Array& array) override { EXPECT_TRUE(names.insert(array.name).second) << array.name; }
    } namer;
    const World world;
    const WorldDef def;
    stored::for_each_setting(def, [&](const char* name, const auto&) { namer.names.insert(name); });
    read_state(world.engine(), namer);
    EXPECT_GT(namer.names.size(), 90U);
}

TEST(Stored, DescribesAWorldThatTakesIt) {
    World world({.max_bodies = 7,
                 .tick_rate = 25,
                 .seed = 9,
                 .gravity = {1_fx, 2_fx},
                 .max_events = 0,
                 .navigation = {.finds_routes = false, .work_per_body = 0},
                 .steering = {.max_behaviours = 0, .max_point_lists = 0, .max_points = 0}});
    world.go_to(world.create({.shape = circle(1_fx)}), {9_fx, 0_fx});
    world.step();
    ByteString bytes = stored_form(world);
    const size_t size = bytes.size();
    bytes.resize(size + 100);

    const SnapshotInfo info = describe_snapshot(bytes);
    EXPECT_EQ(std::tuple(info.version, info.revision, info.tick, info.level, info.size),
              std::tuple(snapshot_version, simulation_revision, 1U, uint64_t{0}, size));
    EXPECT_EQ(std::tuple(info.def.max_bodies, info.def.seed, info.def.gravity), std::tuple(7, 9U, Vec2{1_fx, 2_fx}));
    // A world in a block has no level at all, which counts as an empty one.
    ByteString block(World::memory_needed(info.def));
    World again(info.def, block);
    ASSERT_THAT(load_snapshot(again, bytes), IsOk());
    EXPECT_EQ(stored_form(again), stored_form(world));
}

TEST(Stored, UsesTheCallersBuffers) {
    RandomGame game(2);
    game.play();
    ByteString buffer(stored_size(game.world));
    EXPECT_THAT(store_snapshot(game.world, std::span(buffer).subspan(1)), IsRefused(Error::full, "too small"));
    EXPECT_EQ(*store_snapshot(game.world, std::span(buffer)), buffer.size());
    EXPECT_EQ(buffer, stored_form(game.world));

    game.play();
    ByteString scratch(game.world.snapshot_size());
    EXPECT_THAT(load_snapshot(game.world, buffer, std::span(scratch).subspan(1)),
                IsRefused(Error::out_of_memory, "too small"));
    EXPECT_THAT(load_snapshot(game.world, buffer, scratch), IsOk());
    EXPECT_EQ(game.world.tick(), 1U);
}

TEST(Stored, LoadsWhereThereIsRoomAndNamesWhatIsLacking) {
    World world({.max_bodies = 8});
    for (int count = 0; count < 5; ++count)
        world.create({.position = {Fixed::from_int(3 * count), 0_fx}, .shape = circle(1_fx)});
    const ByteString bytes = stored_form(world);
    for (const int32_t room : {5, 500}) {
        World other({.max_bodies = room});
        EXPECT_THAT(load_snapshot(other, bytes), IsOk());
        EXPECT_EQ(other.hash(), world.hash());
    }
    const auto load_into = [&](const WorldDef& def, const auto& prepare) {
        World other(def);
        prepare(other);
        return load_snapshot(other, bytes);
    };
    const auto as_it_is = [](World&) {};
    uint32_t lives = 3;
    EXPECT_THAT(load_into({.max_bodies = 4}, as_it_is), IsRefused(Error::full, "max_bodies of 5"));
    EXPECT_THAT(load_into({.tick_rate = 30}, as_it_is), IsRefused(Error::mismatch, "tick_rate is 60"));
    EXPECT_THAT(load_into({.navigation = {.work_per_tick = 9}}, as_it_is), IsRefused(Error::mismatch, "work_per_tick"));
    EXPECT_THAT(load_into({}, [](World& other) { other.set_level(testing::RandomLevel(1).def); }),
                IsRefused(Error::mismatch, "another level"));
    EXPECT_THAT(load_into({}, [&](World& other) { other.add_region("lives", lives); }),
                IsRefused(Error::mismatch, "regions"));
}

TEST(Stored, RefusesEveryCutAndEveryFlippedByte) {
    RandomGame game(4);
    game.play();
    const ByteString bytes = stored_form(game.world);
    for (size_t place = 0; place < bytes.size(); ++place) {
        ASSERT_THAT(load_snapshot(game.world, Bytes(bytes).first(place)), IsRefused(Error::damaged, "cut short"));
        ByteString flipped = bytes;
        flipped[place] ^= std::byte{0x10};
        ASSERT_EQ(load_snapshot(game.world, flipped).error(), Error::damaged) << place;
    }
    EXPECT_THAT(load_snapshot(game.world, bytes_of("tick_rate = 60")),
                IsRefused(Error::damaged, "not a stored snapshot"));

    ByteString later = bytes;
    later[stored::magic.size()] = static_cast<std::byte>(snapshot_version + 1);
    reseal(later);
    EXPECT_THAT(load_snapshot(game.world, later), IsRefused(Error::too_new, "later release"));
}

TEST(Stored, NamesWhatIsWrongBehindAGoodChecksum) {
    World world;
    const BodyId body = world.create({.position = {1_fx, 1_fx}, .shape = circle(1_fx)});
    world.add_behaviour(body, behaviour::FollowPath{world.add_points(std::array{Vec2{}, Vec2{5_fx, 0_fx}})});
    world.go_to(body, {9_fx, 0_fx});
    world.go_to(body, {9_fx, 9_fx}, When::queued);
    world.add_sensor({.shape = circle(1_fx), .rides_on = body});
    world.add_wall({.position = {50_fx, 0_fx}, .shape = box(1_fx, 1_fx)});
    const ByteString bytes = stored_form(world);
    const auto refusal = [&](std::string_view section, size_t word, int32_t value) {
        return load_snapshot(world, with_word(bytes, section, word, value));
    };
    EXPECT_THAT(refusal("x", 0, 65536), IsOk());
    EXPECT_THAT(refusal("x", 0, INT32_MAX), IsRefused(Error::damaged, "body 0 has a place"));
    EXPECT_THAT(refusal("slots used", 0, -1), IsRefused(Error::damaged, "a count is -1"));
    EXPECT_THAT(refusal("slots used", 0, 2), IsRefused(Error::damaged, "its count"));
    EXPECT_THAT(refusal("alive", 0, 3), IsRefused(Error::damaged, "past its end"));
    EXPECT_THAT(refusal("behaviours", 3, 0), IsRefused(Error::damaged, "tangled"));
    EXPECT_THAT(refusal("point_lists", 1, 3), IsRefused(Error::damaged, "list of points 0"));
    EXPECT_THAT(refusal("orders", 0, 0), IsRefused(Error::damaged, "orders of body 0"));
    EXPECT_THAT(refusal("sensors", 7, 5), IsRefused(Error::damaged, "sensor 0"));
    EXPECT_THAT(refusal("added pieces", 7, 9), IsRefused(Error::damaged, "added wall 0"));
}

/// Two rooms, and a way between them that is one body wide.
const testing::Drawing two_rooms = testing::Drawing(30, 9).fill(11, 0, 8, 4).fill(11, 5, 8, 4);

TEST(Stored, ATurnAtANarrowWayIsSafeWhateverItHolds) {
    testing::Stage world(two_rooms, {.max_bodies = 2});
    for (const int32_t column : {8, 21}) {
        const BodyId body =
            world.create({.position = testing::middle_of(column, 4), .shape = circle(0.4_fx), .max_speed = 6_fx});
        world.go_to(body, testing::middle_of(29 - column, 4));
    }
    const Turns& turns = world.engine().navigation.turns;
    while (turns.count == 0 && world.tick() < 600) world.step();
    ASSERT_EQ(turns.count, 1);
    const ByteString bytes = stored_form(world);
    for (size_t word = 0; word < sizeof(PassageTurn) / 4; ++word) {
        for (const int32_t value : {INT32_MIN, -1, 0, 1, 2, 12 << 16, 29 << 16, INT32_MAX}) {
            const bool names_no_slot = word == offsetof(PassageTurn, leader) / 4 && value != 0 && value != 1;
            ASSERT_EQ(load_snapshot(world, with_word(bytes, "turns", word, value)).ok(), !names_no_slot)
                << word << ' ' << value;
            for (int tick = 0; tick < 40; ++tick) ASSERT_THAT(world.step(), IsOk());
            ASSERT_THAT(load_snapshot(world, stored_form(world)), IsOk());
        }
    }
}

TEST(Stored, AFlowFieldCountsAsWholeIfItsAccountClaimsMoreCellsThanThereAre) {
    testing::Stage world(two_rooms,
                         {.max_bodies = 40, .navigation = {.max_fields = 1, .work_per_tick = 100, .work_per_body = 0}});
    for (int32_t index = 0; index < 40; ++index)
        world.go_to(world.ghost(testing::middle_of(index % 10, index / 10)), testing::middle_of(28, 0));
    world.step();
    const ByteString bytes = stored_form(world);
    const auto outcome = [&](int32_t built) {
        EXPECT_THAT(load_snapshot(world, with_word(bytes, "field accounts", 4, built)), IsOk());
        for (int tick = 0; tick < 8; ++tick) world.step();
        return world.hash();
    };
    const auto open_cells = static_cast<int32_t>(std::ranges::count(two_rooms.cells, testing::grass));
    EXPECT_EQ(outcome(INT32_MAX), outcome(open_cells));
    EXPECT_NE(outcome(0), outcome(open_cells));
}

TEST(Stored, AWorldSurvivesWhateverItAcceptsAndIsUntouchedByWhatItRefuses) {
    int refused = 0;
    int accepted = 0;
    for_each_seed(6, [&](uint64_t seed) {
        RandomGame game(seed);
        RandomGame twin(seed);
        RandomGame victim(seed);
        testing::RandomLevel random(seed);
        for (int round = 0; round < 100; ++round) {
            ByteString bytes = stored_form(game.world);
            game.play();
            twin.play();
            bytes[static_cast<size_t>(random.between(500, std::ssize(bytes) - 9))] =
                static_cast<std::byte>(random.between(0, 255));
            reseal(bytes);
            if (load_snapshot(victim.world, bytes)) {
                ++accepted;
                victim.play();
                continue;
            }
            ++refused;
            ASSERT_FALSE(load_snapshot(game.world, bytes));
            ASSERT_EQ(game.world.hash(), twin.world.hash());
            ASSERT_TRUE(std::ranges::equal(game.world.events(), twin.world.events()));
        }
    });
    EXPECT_GT(std::min(refused, accepted), 100);
}

TEST(Regions, AreSavedRestoredAndHashed) {
    World world;
    Snapshot without;
    world.save(without);
    std::vector<uint16_t> ammunition{1, 2, 3};
    ASSERT_THAT(world.add_region("ammunition", std::span(ammunition)), IsOk());
    EXPECT_THAT(world.restore(without), IsRefused(Error::mismatch, "other regions"));

    Snapshot snapshot;
    world.save(snapshot);
    const uint64_t hash = world.hash();
    EXPECT_EQ(hash_of_snapshot(world.engine(), snapshot), hash);
    ammunition[2] = 7;
    EXPECT_NE(world.hash(), hash);
    snapshot.resize(snapshot.size() + 9);
    ASSERT_THAT(world.restore(snapshot), IsOk());
    EXPECT_EQ(ammunition[2], 3);
    EXPECT_EQ(world.hash(), hash);
}

TEST(Regions, RefuseWhatCannotBeKept) {
    World world({.max_regions = 1});
    std::array<uint32_t, 2> words{};
    EXPECT_THAT(world.add_region("", words), IsRefused(Error::out_of_range, "0 bytes"));
    EXPECT_THAT(world.add_region(std::string(32, 'a'), words), IsRefused(Error::out_of_range, "32 bytes"));
    EXPECT_THAT(world.add_region("a\nb", words), IsRefused(Error::invalid_argument, "control"));
    EXPECT_THAT(world.add_region("a", nullptr, 4, 4), IsRefused(Error::invalid_argument, "empty"));
    EXPECT_THAT(world.add_region("a", words.data(), 6, 4), IsRefused(Error::invalid_argument, "word_size is 4"));
    EXPECT_THAT(world.add_region("a", words.data(), 6, 3), IsRefused(Error::invalid_argument, "word_size is 3"));
    ASSERT_THAT(world.add_region("a", words), IsOk());
    EXPECT_THAT(world.add_region("a", words), IsRefused(Error::invalid_argument, "already"));
    EXPECT_THAT(world.add_region("b", words), IsRefused(Error::full, "max_regions is 1"));
}

}  // namespace
}  // namespace fixstep
