// Two processes play over ENet on loopback, with delay, loss and reordering, and end on one hash.

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cinttypes>
#include <cstdio>
#include <utility>

#include "bad_link.hpp"
#include "tag.hpp"

namespace {

using namespace std::chrono_literals;

constexpr uint32_t last_tick = 600;
/// Time runs this many times too fast, so that ten seconds of play take one.
constexpr int haste = 10;
constexpr auto longest_delay = std::chrono::microseconds(120ms) / haste;

void require(const fixstep::Status& status) {
    if (!status) throw std::runtime_error(status.message());
}

class Player {
public:
    Player(int32_t number, BadLink& link)
        : number_(number),
          link_(link),
          timeline_(game_.world, game_, {.players = 2, .input_size = sizeof(Stick), .local_player = number}),
          thumb_(static_cast<uint32_t>(number)) {}

    void play_frame() {
        link_.poll([&](std::span<const std::byte> packet) { require(timeline_.read_packet(packet)); });
        const auto now = BadLink::Clock::now();
        if (now > deadline_) throw std::runtime_error("the other player does not answer");
        const std::chrono::nanoseconds passed = now - std::exchange(last_frame_, now);
        for (int32_t due = clock_.advance(passed.count() * haste); due > 0 && link_.is_connected(); --due) play_tick();
    }

    [[nodiscard]] bool has_finished() const { return timeline_.confirmed_tick() == last_tick; }

    [[nodiscard]] uint64_t report() const {
        std::printf("Player %d: %u to %u, hash %016" PRIx64 ", with %d ticks played again and %d stalls\n", number_,
                    game_.scores[0], game_.scores[1], game_.world.hash(), repeated_, stalls_);
        return game_.world.hash();
    }

private:
    void play_tick() {
        if (thumb_() % 12 == 0) stick_ = {static_cast<int8_t>(thumb_() % 3 - 1), static_cast<int8_t>(thumb_() % 3 - 1)};
        timeline_.add_local_input(fixstep::input_bytes(stick_));
        const fixstep::Result<fixstep::Advance> advance =
            timeline_.tick() < last_tick ? timeline_.advance() : timeline_.settle();
        require(advance.status());
        repeated_ += advance->repeated;
        stalls_ += advance->stalled ? 1 : 0;
        if (timeline_.tick() % 60 == 0) clock_.slow_down(timeline_.lead(1 - number_));

        std::array<std::byte, 1200> packet{};
        const fixstep::Result<size_t> size = timeline_.write_packet(1 - number_, packet);
        require(size.status());
        link_.send(std::span(packet).first(size), longest_delay);
    }

    int32_t number_;
    BadLink& link_;
    Tag game_;
    fixstep::Timeline timeline_;
    fixstep::FixedClock clock_{60};
    BadLink::Clock::time_point last_frame_ = BadLink::Clock::now();
    BadLink::Clock::time_point deadline_ = last_frame_ + 120s;
    std::mt19937 thumb_;
    Stick stick_;
    int32_t repeated_ = 0;
    int32_t stalls_ = 0;
};

/// Returns whether both ended on one hash, which they tell each other through `referee`.
bool play(int32_t number, BadLink& link, int referee) {
    Player player(number, link);
    while (!player.has_finished()) player.play_frame();
    const uint64_t hash = player.report();
    if (write(referee, &hash, sizeof(hash)) != sizeof(hash)) return false;
    // The other may still need inputs from here.
    for (pollfd news{referee, POLLIN, 0}; poll(&news, 1, 0) == 0;) player.play_frame();
    uint64_t other_hash = 0;
    return read(referee, &other_hash, sizeof(other_hash)) == sizeof(other_hash) && other_hash == hash;
}

}  // namespace

int main() try {
    std::array<int, 2> referee{};
    if (enet_initialize() != 0 || socketpair(AF_UNIX, SOCK_STREAM, 0, referee.data()) != 0) return 1;
    BadLink link(1);
    const pid_t guest = fork();
    if (guest < 0) return 1;
    close(referee[guest == 0 ? 0 : 1]);
    if (guest == 0) {
        const uint16_t host_port = link.port();
        link = BadLink(2);
        link.connect(host_port);
        return play(1, link, referee[1]) ? 0 : 1;
    }
    const bool agrees = play(0, link, referee[0]);
    int guest_status = 1;
    waitpid(guest, &guest_status, 0);
    return agrees && guest_status == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "netplay: %s\n", error.what());
    return 1;
}
