// A strategy skirmish between two peers, with rollback over a slow link that loses packets. Each side has three squads,
// and scores for every tick in which it has more soldiers on the hill.
//
//     example_skirmish         Two bots play, and it checks that both peers saw the same battle.
//     example_skirmish play    You are the capitals. Each second, type "SQUAD COLUMN ROW" or just Enter.

#include <algorithm>
#include <array>
#include <deque>
#include <iostream>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include <fixstep/fixstep.hpp>

using namespace fixstep;

namespace {

constexpr int32_t columns = 40, rows = 13, tick_rate = 30;
constexpr uint32_t squads = 3, squad_size = 6, army = squads * squad_size, last_tick = 30 * tick_rate;
constexpr Layers level_layer = 1, shot_layer = 8;
constexpr Vec2 hill{20_fx, 6.5_fx};

constexpr Layers layer_of(uint32_t side) { return static_cast<Layers>(2 << side); }

/// One player's input for one tick. All zeros, which is what the timeline fills gaps with, is no order.
struct Order {
    uint8_t squad = 0;  ///< From 1.
    uint8_t column = 0;
    uint8_t row = 0;
};

struct Soldier {
    BodyId body{};
    int32_t health = 4;
    uint32_t loaded_at = 0;  ///< A tick.
};

/// All that the rules keep outside the world. As a region, it is rolled back and hashed with it.
struct Battle {
    std::array<Soldier, 2 * army> soldiers{};  ///< A body's `user` is its place here.
    std::array<int32_t, 2> score{};
};

bool is_rock(int32_t column, int32_t row) { return (column == 12 || column == 27) && row % 6 != 3 && row % 6 != 4; }

class Rules final : public Game {
public:
    explicit Rules(World& world) {
        std::array<uint16_t, size_t{columns} * rows> cells{};
        for (int32_t cell = 0; cell < columns * rows; ++cell) cells[cell] = is_rock(cell % columns, cell / columns);
        world.set_tiles({.columns = columns, .rows = rows, .cells = cells});
        world.add_region("battle", battle);
        hill_ = world.add_sensor({.position = hill, .shape = circle(3_fx), .detects = layer_of(0) | layer_of(1)});
        for (uint32_t index = 0; index < 2 * army; ++index) {
            const uint32_t side = index / army, place = index % army;
            const Fixed from_edge = 1.5_fx + 1_fx * (place % 3);
            battle.soldiers[index].body = world.create(
                {.position = {side == 0 ? from_edge : 1_fx * columns - from_edge, 2_fx * (place / 3) + 1.5_fx},
                 .shape = circle(0.4_fx),
                 .layer = layer_of(side),
                 .user = index,
                 .max_speed = 3_fx,
                 .manners = {.team = static_cast<uint8_t>(side)}});
        }
    }

    void play_tick(World& world, const Inputs& inputs) override {
        for (uint32_t index = 0; index < 2 * army; ++index) {
            Soldier& soldier = battle.soldiers[index];
            if (soldier.health <= 0) continue;
            const auto order = inputs.as<Order>(static_cast<int32_t>(index / army));
            if (order.squad == index % army / squad_size + 1)
                world.go_to(soldier.body, {1_fx * order.column + 0.5_fx, 1_fx * order.row + 0.5_fx});
            if (world.tick() >= soldier.loaded_at) shoot(world, soldier, 1 - index / army);
        }
        world.step();
        for (const Event& event : world.events()) {
            if (event.type == EventType::contact && event.user >= 2 * army) strike(world, event);
        }
        score_hill(world);
    }

    /// An order is given once, so the best guess is that none follows it.
    void predict(int32_t /*player*/, uint32_t /*tick*/, std::span<std::byte> input) override {
        std::ranges::fill(input, std::byte{});
    }

    Battle battle;

private:
    static void shoot(World& world, Soldier& soldier, uint32_t enemy_side) {
        const Vec2 from = world.body(soldier.body)->position;
        std::array<NearBody, 1> nearest{};
        if (*world.find_nearest(from, nearest, 5_fx, {.layers = layer_of(enemy_side)}) == 0) return;
        const Vec2 to = world.body(nearest[0].body)->position;
        if (!*world.line_of_sight(from, to, {.layers = level_layer})) return;
        world.create({.position = from,
                      .shape = circle(0.05_fx),
                      .velocity = with_length(to - from, 25_fx),
                      .response = Response::stop,
                      .layer = shot_layer,
                      .collides_with = static_cast<Layers>(level_layer | layer_of(enemy_side)),
                      .user = 2 * army,
                      .physics = {.reports_contacts = true}});
        soldier.loaded_at = world.tick() + 2 * tick_rate;
    }

    void strike(World& world, const Event& contact) {
        // A shot that met two things in one tick is gone by the second.
        if (!world.destroy(contact.body) || !world.contains(contact.other.body())) return;
        Soldier& victim = battle.soldiers[contact.other.user];
        if (--victim.health == 0) world.destroy(victim.body);
    }

    void score_hill(const World& world) {
        std::array<BodyId, 2 * army> found{};
        int32_t balance = 0;
        for (const BodyId id : std::span(found).first(world.sensed_bodies(hill_, found))) {
            if (const Result<Body> body = world.body(id); body.ok()) balance += body->user < army ? 1 : -1;
        }
        if (balance != 0) ++battle.score[balance > 0 ? 0 : 1];
    }

    SensorId hill_;
};

/// What one machine holds.
struct Peer {
    explicit Peer(int32_t player)
        : timeline(world, rules, {.input_size = sizeof(Order), .local_player = player, .prediction_window = 10}) {}

    World world{{.max_bodies = 128, .tick_rate = tick_rate, .max_sensor_overlaps = 2 * army}};
    Rules rules{world};
    Timeline timeline;
    std::deque<std::vector<std::byte>> inbox{6};  ///< A packet waits here for six frames. A lost one is empty.
    Order next_order{};
    int32_t repeated = 0;
};

Status run_frame(Peer& peer, Peer& other, int32_t other_player, bool loses_packet) {
    if (!peer.inbox.front().empty()) {
        if (const Status status = peer.timeline.read_packet(peer.inbox.front()); !status) return status;
    }
    peer.inbox.pop_front();
    const bool is_playing = peer.timeline.tick() < last_tick;
    // During a stall the order is not taken, and waits for a later frame.
    if (is_playing && *peer.timeline.add_local_input(input_bytes(peer.next_order))) peer.next_order = {};
    const Result<Advance> advance = is_playing ? peer.timeline.advance() : peer.timeline.settle();
    peer.repeated += advance->repeated;

    std::vector<std::byte>& packet = other.inbox.emplace_back(1200);
    packet.resize(loses_packet ? 0 : *peer.timeline.write_packet(other_player, packet));
    return advance.status();
}

void draw(const Peer& peer) {
    std::vector<std::string> lines(rows, std::string(columns, '.'));
    for (int32_t cell = 0; cell < columns * rows; ++cell) {
        const int32_t column = cell % columns, row = cell / columns;
        if (is_rock(column, row)) lines[row][column] = '#';
        if (distance({1_fx * column + 0.5_fx, 1_fx * row + 0.5_fx}, hill) < 3_fx) lines[row][column] = '^';
    }
    std::vector<Body> bodies(peer.world.body_count());
    peer.world.read_bodies(bodies);
    for (const Body& body : bodies)
        lines[floor_to_int(body.position.y)][floor_to_int(body.position.x)] = "ABCabc*"[body.user / squad_size];
    for (const std::string& line : lines) std::cout << line << '\n';
    std::cout << "score " << peer.rules.battle.score[0] << " : " << peer.rules.battle.score[1] << '\n';
}

Order ask_player() {
    std::string line;
    std::getline(std::cin, line);
    char squad = 0;
    int32_t column = 0, row = 0;
    if (!(std::istringstream(line) >> squad >> column >> row)) return {};
    return {static_cast<uint8_t>(std::toupper(squad) - 'A' + 1),
            static_cast<uint8_t>(std::clamp(column, 0, columns - 1)),
            static_cast<uint8_t>(std::clamp(row, 0, rows - 1))};
}

Order ask_bot(std::mt19937& random) {
    const auto any = [&](int32_t low, int32_t high) { return static_cast<uint8_t>(random_int(random, low, high)); };
    return {any(1, squads), any(16, 23), any(3, 9)};
}

}  // namespace

int main(int count, char** /*arguments*/) {
    const bool has_player = count > 1;
    std::mt19937 random(7);
    Peer west(0), east(1);
    for (uint32_t frame = 0; std::min(west.timeline.confirmed_tick(), east.timeline.confirmed_tick()) < last_tick;
         ++frame) {
        if (frame % tick_rate == 0) {
            if (has_player) draw(west);
            west.next_order = has_player ? ask_player() : ask_bot(random);
            east.next_order = ask_bot(random);
        }
        Status status = run_frame(west, east, 1, random_chance(random, 0.2_fx));
        if (status) status = run_frame(east, west, 0, random_chance(random, 0.2_fx));
        if (!status) {
            std::cerr << status.message() << '\n';
            return 1;
        }
    }
    draw(west);
    const auto fallen = std::ranges::count(west.rules.battle.soldiers, 0, &Soldier::health);
    const bool agree = west.world.hash() == east.world.hash();
    std::cout << fallen << " fell. " << west.repeated + east.repeated << " ticks were played again, and the peers "
              << (agree ? "agree" : "DISAGREE") << ".\n";
    return agree && (has_player || (fallen > 0 && west.repeated > 0)) ? 0 : 1;
}
