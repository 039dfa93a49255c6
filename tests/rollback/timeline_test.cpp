// Timelines. The oracle is one world that plays the true inputs straight through.

#include <deque>
#include <map>
#include <random>

#include "rollback/support.hpp"

namespace fixstep {
namespace {

/// It changes every few ticks.
uint8_t true_input(int32_t player, uint32_t tick) {
    return static_cast<uint8_t>((tick + 3 * player) / 5 * (2 * player + 1) % 4);
}

/// One machine, which checks what its timeline tells it against what it has been told before.
struct Machine {
    Machine(uint64_t seed, TimelineDef settings, std::span<const std::byte> start = {}) : game(seed), def(settings) {
        if (!start.empty()) {
            EXPECT_THAT(load_snapshot(game.world, start), IsOk());
        }
        recorder.emplace(game.world, RecorderDef{.key_frame_interval = 20});
        def.recorder = &*recorder;
        timeline.emplace(game.world, game, def);
    }

    void play_frame(uint32_t last_tick) {
        const uint32_t due = timeline->tick() + static_cast<uint32_t>(def.input_delay);
        ASSERT_THAT(timeline->add_local_input(input_bytes(true_input(def.local_player, due))), IsOk());
        const Result<Advance> advance = timeline->tick() < last_tick ? timeline->advance() : timeline->settle();
        ASSERT_THAT(advance, IsOk());
        ASSERT_LE(timeline->tick() - timeline->confirmed_tick(), static_cast<uint32_t>(def.prediction_window));
        repeated += advance->repeated;
        stalls += advance->stalled ? 1 : 0;
        for (const TimelineEvent& news : timeline->events()) {
            if (news.stage == EventStage::happened) {
                ASSERT_TRUE(news.serial > last_serial && open.emplace(news.serial, news.tick).second);
                last_serial = news.serial;
                continue;
            }
            ASSERT_EQ(open.erase(news.serial), 1U);
            cancelled += news.stage == EventStage::cancelled ? 1 : 0;
            if (news.stage == EventStage::confirmed) confirmed.push_back(news.event);
        }
    }

    RandomGame game;
    TimelineDef def;
    std::optional<Recorder> recorder;
    std::optional<Timeline> timeline;
    std::map<uint64_t, uint32_t> open;
    std::vector<Event> confirmed;
    uint64_t last_serial = 0;
    int repeated = 0;
    int stalls = 0;
    int cancelled = 0;
};

/// Machines whose packets are delayed, reordered, repeated and lost.
class Match {
public:
    explicit Match(uint64_t seed) : random_(seed) {}

    std::deque<Machine> machines;
    size_t packet_size = 1200;

    void play(uint32_t last_tick, int32_t silent = -1) {
        const auto is_done = [&](const Machine& machine) {
            return machine.def.local_player == silent || machine.timeline->confirmed_tick() >= last_tick;
        };
        for (int frames = 0; !std::ranges::all_of(machines, is_done) && !::testing::Test::HasFailure(); ++frames) {
            ASSERT_LT(frames, 3000);
            play_frame(last_tick, silent);
        }
    }

    void play_frame(uint32_t last_tick, int32_t silent = -1) {
        ++frame_;
        for (Machine& machine : machines) {
            if (machine.def.local_player == silent || random_() % 8 == 0) continue;
            machine.play_frame(last_tick);
            for (Machine& peer : machines) {
                if (&peer == &machine || peer.def.local_player == silent) continue;
                ByteString packet(packet_size);
                const Result<size_t> size = machine.timeline->write_packet(peer.def.local_player, packet);
                ASSERT_THAT(size, IsOk());
                packet.resize(size);
                for (uint64_t copies = random_() % 3; copies > 0; --copies)
                    in_flight_.emplace(frame_ + random_() % 9, std::pair(&peer, packet));
            }
        }
        for (; !in_flight_.empty() && in_flight_.begin()->first <= frame_; in_flight_.erase(in_flight_.begin())) {
            const auto& [peer, packet] = in_flight_.begin()->second;
            ASSERT_THAT(peer->timeline->read_packet(packet), IsOk());
        }
    }

private:
    std::mt19937_64 random_;
    uint64_t frame_ = 0;
    std::multimap<uint64_t, std::pair<Machine*, ByteString>> in_flight_;
};

/// `input_of(player, tick)` gives none for a player who is absent.
template <class InputOf>
void expect_true_course(Machine& machine, uint64_t seed, uint32_t last_tick, const InputOf& input_of) {
    const ByteString file = file_of(*machine.recorder);
    Replay replay(file);
    RandomGame truth(seed);
    std::vector<Event> events;
    for (uint32_t tick = 0; tick < last_tick; ++tick) {
        ByteString bytes;
        uint32_t absent = 0;
        for (int32_t player = 0; player < machine.def.players; ++player) {
            bytes.push_back(std::byte{input_of(player, tick).value_or(0)});
            absent |= input_of(player, tick) ? 0 : 1U << player;
        }
        truth.play_tick(truth.world, {bytes, machine.def.players, absent});
        if (tick < replay.info().first_tick) continue;
        events.insert(events.end(), truth.world.events().begin(), truth.world.events().end());
        ASSERT_EQ(*replay.hash(tick + 1), truth.world.hash()) << "tick " << tick;
        ASSERT_TRUE(std::ranges::equal(replay.inputs(tick)->bytes, bytes));
        if (const Result<uint64_t> hash = machine.timeline->hash(tick + 1); hash.ok()) {
            ASSERT_EQ(*hash, truth.world.hash());
        }
    }
    EXPECT_EQ(describe(first_difference(machine.game.world, truth.world)), "none");
    EXPECT_TRUE(machine.confirmed == events);
    EXPECT_TRUE(machine.open.empty());
    EXPECT_THAT(replay.verify(), IsOk());
}

TEST(Timelines, PeersOnABadNetworkAllPlayTheTrueGame) {
    int cancelled = 0;
    for_each_seed(6, [&](uint64_t seed) {
        const auto players = static_cast<int32_t>(2 + seed % 2);
        const int32_t window = std::array{8, 0, 3}[seed % 3];
        Match match(seed);
        // With room for a few inputs only.
        if (seed % 4 == 3) match.packet_size = 68;
        for (int32_t player = 0; player < players; ++player) {
            match.machines.emplace_back(seed, TimelineDef{.players = players,
                                                          .input_size = 1,
                                                          .local_player = player,
                                                          .input_delay = player,
                                                          .prediction_window = window,
                                                          .history = 24});
        }
        match.play(70);
        for (Machine& machine : match.machines) {
            expect_true_course(machine, seed, 70, [](int32_t player, uint32_t tick) {
                return std::optional(tick < static_cast<uint32_t>(player) ? uint8_t{0} : true_input(player, tick));
            });
            EXPECT_EQ(machine.repeated > 0, window > 0);
            EXPECT_TRUE(machine.stalls > 0 || window == 8);
            cancelled += machine.cancelled;
        }
    });
    EXPECT_GT(cancelled, 0);
}

TEST(Timelines, OnePlayerJoinsLateAndAnotherIsDropped) {
    for_each_seed(3, [](uint64_t seed) {
        TimelineDef def{.players = 3, .input_size = 1, .input_delay = 0, .absent = 1 << 2};
        Match match(seed);
        for (def.local_player = 0; def.local_player < 2; ++def.local_player) match.machines.emplace_back(seed, def);
        for (int frame = 0; frame < 25; ++frame) match.play_frame(1000);

        ByteString start;
        Timeline& host = *match.machines[0].timeline;
        ASSERT_THAT(host.store_confirmed(start), IsOk());
        EXPECT_EQ(describe_snapshot(start)->tick, host.confirmed_tick());
        match.machines.emplace_back(seed, def, start);
        for (Machine& machine : match.machines) ASSERT_THAT(machine.timeline->join_player(2, 40), IsOk());
        while (host.tick() < 55 && !::testing::Test::HasFailure()) match.play_frame(1000);

        // Player 1 falls silent, and the others may have heard different amounts from it.
        Timeline& joiner = *match.machines[2].timeline;
        const uint32_t gone = std::max(*host.input_end(1), *joiner.input_end(1));
        for (Timeline* timeline : {&host, &joiner}) ASSERT_THAT(timeline->drop_player(1, gone), IsOk());
        match.play(90, 1);
        for (const size_t index : {0, 2}) {
            expect_true_course(match.machines[index], seed, 90, [&](int32_t player, uint32_t tick) {
                const bool is_absent = (player == 1 && tick >= gone) || (player == 2 && tick < 40);
                return is_absent ? std::nullopt : std::optional(true_input(player, tick));
            });
        }
    });
}

/// Player 1's input makes a body with that `user`, which at once enters a sensor.
struct Spawner final : Game {
    explicit Spawner(const TimelineDef& def = {
                         .input_size = 1, .input_delay = 0, .prediction_window = 4, .history = 8}) {
        world.add_sensor({.shape = circle(100_fx)});
        timeline.emplace(world, *this, def);
    }

    void play_tick(World& played, const Inputs& inputs) override {
        if (const auto user = inputs.as<uint8_t>(1); user != 0)
            played.create({.position = {Fixed::from_int(static_cast<int32_t>(played.tick())), 0_fx},
                           .shape = circle(0.25_fx),
                           .user = user});
        if (steps) played.step();
    }
    void predict(int32_t /*player*/, uint32_t tick, std::span<std::byte> input) override {
        input[0] = std::byte{tick == 1 ? guess_for_tick_1 : uint8_t{0}};
    }

    Advance frame() {
        timeline->add_local_input(input_bytes(uint8_t{0}));
        return timeline->advance();
    }
    Status give(uint32_t tick, uint8_t input) { return timeline->add_input(1, tick, input_bytes(input)); }

    [[nodiscard]] std::string news() const {
        std::string text;
        for (const TimelineEvent& event : timeline->events())
            text += "HCX"[static_cast<int>(event.stage)] + std::to_string(event.serial) + ' ';
        return text;
    }

    World world{{.max_bodies = 16}};
    std::optional<Timeline> timeline;
    uint8_t guess_for_tick_1 = 0;
    bool steps = true;
};

TEST(Timelines, TellOfEachEventOnceAndOfTheBodiesThatARollbackChanged) {
    Spawner game;
    game.guess_for_tick_1 = 5;
    game.frame();
    game.frame();
    EXPECT_EQ(game.news(), "H1 ");
    game.give(2, 7);
    game.frame();
    EXPECT_EQ(game.news(), "H2 ");

    // The first body turns out to have another user. The second, and its event, come about as before.
    game.give(1, 6);
    EXPECT_EQ(game.timeline->settle()->repeated, 2);
    EXPECT_EQ(game.news(), "X1 H3 ");
    EXPECT_THAT(game.timeline->made_bodies(), ::testing::ElementsAre(BodyId{0, 1}));
    EXPECT_THAT(game.timeline->removed_bodies(), ::testing::ElementsAre(BodyId{0, 1}));

    game.give(0, 0);
    EXPECT_EQ(game.timeline->settle()->repeated, 0);
    EXPECT_EQ(game.news(), "C3 C2 ");
    EXPECT_TRUE(game.timeline->made_bodies().empty());

    game.frame();
    game.give(3, 9);
    game.timeline->settle();
    EXPECT_THAT(game.timeline->made_bodies(), ::testing::ElementsAre(BodyId{2, 1}));
    EXPECT_TRUE(game.timeline->removed_bodies().empty());
}

TEST(Timelines, StallAtTheWindowAndRefuseInputsOutsideTheHistory) {
    Spawner game;
    for (int frame = 0; frame < 4; ++frame) EXPECT_FALSE(game.frame().stalled);
    EXPECT_TRUE(game.frame().stalled);
    EXPECT_FALSE(*game.timeline->add_local_input(input_bytes(uint8_t{1})));
    EXPECT_EQ(*game.timeline->lead(1), 4);
    EXPECT_THAT(game.give(8, 0), IsRefused(Error::out_of_range, "tick 8 is further ahead"));
    for (uint32_t tick = 0; tick < 12; ++tick) {
        EXPECT_THAT(game.give(tick, 0), IsOk());
        EXPECT_FALSE(game.frame().stalled);
    }
    EXPECT_THAT(game.give(3, 0), IsRefused(Error::too_old, "tick 3 is older"));
    EXPECT_THAT(game.give(4, 0), IsOk());
    EXPECT_THAT(game.give(4, 1), IsRefused(Error::mismatch, "another input for tick 4"));
    EXPECT_THAT(game.timeline->add_input(2, 12, input_bytes(uint8_t{0})),
                IsRefused(Error::out_of_range, "no player 2"));
    EXPECT_THAT(game.timeline->add_input(1, 12, input_bytes(0)), IsRefused(Error::invalid_argument, "4 bytes"));
    EXPECT_THAT(game.timeline->drop_player(1, 11), IsRefused(Error::too_old, "confirmed already"));
    EXPECT_THAT(game.timeline->hash(13), IsRefused(Error::out_of_range, "not confirmed"));
}

TEST(Timelines, StopAtAHashThatDiffersUntilThatPeerIsDropped) {
    Spawner game;
    EXPECT_THAT(game.timeline->add_hash(1, 0, game.world.hash()), IsOk());
    EXPECT_THAT(game.timeline->add_hash(1, 2, 1234), IsOk());
    for (uint32_t tick = 0; tick < 2; ++tick) {
        EXPECT_FALSE(game.timeline->desync());
        game.give(tick, 0);
        game.frame();
    }
    const Desync desync = game.timeline->desync().value();
    EXPECT_EQ(std::tuple(desync.peer, desync.tick, desync.own_hash, desync.peer_hash),
              std::tuple(1, 2U, game.world.hash(), uint64_t{1234}));
    EXPECT_THAT(game.timeline->advance(), IsRefused(Error::desync, "tick 2"));
    game.timeline->drop_player(1, 2);
    EXPECT_THAT(game.timeline->advance(), IsOk());
}

Status pass_packet(const Timeline& from, int32_t to_player, Timeline& to) {
    ByteString packet(200);
    const Result<size_t> size = from.write_packet(to_player, packet);
    return size.ok() ? to.read_packet(std::span(packet).first(size)) : size.status();
}

TEST(Timelines, MeasureTheLeadWhateverTheDelay) {
    Spawner first({.input_size = 1, .prediction_window = 30});
    Spawner second({.input_size = 1, .local_player = 1, .prediction_window = 30});
    for (int frame = 0; frame < 6; ++frame) first.frame();
    std::deque<std::pair<ByteString, ByteString>> in_flight;
    for (int frame = 0; frame < 20; ++frame) {
        first.frame();
        second.frame();
        auto& [out, back] = in_flight.emplace_back(200, 200);
        out.resize(first.timeline->write_packet(1, out));
        back.resize(second.timeline->write_packet(0, back));
        if (in_flight.size() <= 5) continue;
        second.timeline->read_packet(in_flight.front().first);
        first.timeline->read_packet(in_flight.front().second);
        in_flight.pop_front();
    }
    EXPECT_NEAR(*first.timeline->lead(1), 6, 1);
    EXPECT_NEAR(*second.timeline->lead(0), -6, 1);
}

TEST(Timelines, RefuseForeignAndDamagedPackets) {
    Spawner game({.input_size = 1});
    Spawner peer({.input_size = 1, .local_player = 1});
    peer.frame();
    ByteString packet(200);
    EXPECT_THAT(peer.timeline->write_packet(0, std::span(packet).first(52)), IsRefused(Error::full, "53 bytes"));
    packet.resize(peer.timeline->write_packet(0, packet));
    for (size_t place = 0; place < packet.size(); ++place) {
        ByteString flipped = packet;
        flipped[place] ^= std::byte{2};
        EXPECT_EQ(game.timeline->read_packet(flipped).error(), Error::damaged);
        EXPECT_EQ(game.timeline->read_packet(std::span(packet).first(place)).error(), Error::damaged);
    }
    const auto from = [&](const TimelineDef& def) { return pass_packet(*Spawner(def).timeline, 0, *game.timeline); };
    EXPECT_THAT(from({.input_size = 1, .local_player = 1, .match = 7}), IsRefused(Error::damaged, "another match"));
    EXPECT_THAT(from({.input_size = 2, .local_player = 1}), IsRefused(Error::mismatch, "input_size"));
    EXPECT_THAT(from({.input_size = 1}), IsRefused(Error::mismatch, "local_player is 0 too"));
    EXPECT_EQ(*game.timeline->input_end(1), 0U);
    EXPECT_THAT(game.timeline->read_packet(packet), IsOk());
    EXPECT_EQ(*game.timeline->input_end(1), 3U);

    // Their worlds differ from the start, which the first packet shows.
    World other({.max_bodies = 16});
    Timeline stranger(other, peer, {.input_size = 1, .local_player = 1});
    EXPECT_THAT(pass_packet(stranger, 0, *game.timeline), IsOk());
    EXPECT_THAT(game.timeline->advance(), IsRefused(Error::desync, "tick 0"));
}

TEST(Timelines, NameAWrongDefinitionOrGame) {
    EXPECT_THAT(Spawner({.players = 33}).timeline->advance(), IsRefused(Error::out_of_range, "players is 33"));
    EXPECT_THAT(Spawner({.local_player = 2}).timeline->add_hash(0, 0, 0),
                IsRefused(Error::out_of_range, "local_player is 2"));
    EXPECT_THAT(Spawner({.history = 10}).timeline->lead(0), IsRefused(Error::out_of_range, "history is 10"));
    Spawner idle;
    idle.steps = false;
    EXPECT_THAT(idle.timeline->advance(), IsRefused(Error::invalid_argument, "must step the world once"));
}

}  // namespace
}  // namespace fixstep
