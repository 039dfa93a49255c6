// A packet repeats all that its reader has not acknowledged, so any of them may be lost. It is made of:
//
//   the sender, the revision, players, input_size; the sender's tick and lead; its confirmed tick and that one's hash
//   for each player: the sender's `input_end`, then a first tick, a count and that many inputs
//   a checksum, seeded with the match

#include <fixstep/rollback/stored.hpp>

#include "base/damage.hpp"
#include "rollback/checksum.hpp"
#include "rollback/timeline/timeline_state.hpp"

namespace fixstep {
namespace {

constexpr size_t packet_frame_size = 32;
constexpr size_t player_frame_size = 10;
constexpr size_t packet_checksum_size = 4;
constexpr int32_t no_lead = INT32_MIN;

struct InputRun {
    int64_t first = 0;
    int64_t count = 0;
    Bytes bytes{};
};

/// Calls `visit(tick, input)` on those that the log has a place for. The rest are old, or will come again.
template <class Visitor>
void for_each_wanted(const InputLog& inputs, int32_t player, const InputRun& run, const Visitor& visit) {
    const int64_t end = std::min(run.first + run.count, inputs.limit());
    for (int64_t tick = std::max(run.first, inputs.oldest()); tick < end; ++tick) {
        const size_t size = run.bytes.size() / static_cast<size_t>(run.count);
        if (inputs.stay(player).covers(tick))
            visit(tick, run.bytes.subspan(static_cast<size_t>(tick - run.first) * size, size));
    }
}

/// Cuts the longest runs until all together are no more than `room`.
void share_out(std::span<InputRun> runs, int64_t room) {
    int64_t total = 0;
    for (const InputRun& run : runs) total += run.count;
    for (; total > room; --total) {
        // Of the inputs that could go, the latest is needed last.
        --std::ranges::max_element(runs, {}, [](const InputRun& run) {
              return run.count == 0 ? -1 : run.first + run.count;
          })->count;
    }
}

}  // namespace

Result<size_t> Timeline::write_packet(int32_t peer, std::span<std::byte> buffer) const {
    const State& self = *state_;
    const InputLog& inputs = self.inputs;
    if (const Status status = self.check_player(peer); !status) return status;
    const auto input_size = static_cast<size_t>(self.def.input_size);
    const size_t frame_size = packet_frame_size + player_frame_size * static_cast<size_t>(self.def.players);
    if (buffer.size() < frame_size + input_size) {
        return Status(Error::full, "the buffer is too small: a packet with one input takes {} bytes",
                      static_cast<int64_t>(frame_size + input_size));
    }

    const std::optional<State::Peer>& heard = self.peers[static_cast<size_t>(peer)];
    std::array<InputRun, most_players> runs;
    for (int32_t player = 0; player < self.def.players; ++player) {
        const InputLog::Stay& stay = inputs.stay(player);
        if (player == peer || stay.joins == no_tick) continue;
        const int64_t wanted =
            std::max(heard ? heard->input_ends[static_cast<size_t>(player)] : inputs.oldest(), stay.joins);
        if (wanted < std::min(inputs.oldest(), stay.leaves))
            return Status(Error::too_old, "the peer needs tick {}, which is older than the timeline's history", wanted);
        runs[static_cast<size_t>(player)] = {
            wanted, std::clamp<int64_t>(std::min(inputs.end_of(player), stay.leaves) - wanted, 0, UINT16_MAX)};
    }
    share_out(runs, static_cast<int64_t>(std::min<size_t>((buffer.size() - frame_size) / input_size, INT32_MAX)));

    ByteWriter out(buffer.data());
    out.put(static_cast<uint8_t>(self.def.local_player));
    out.put(simulation_revision);
    out.put(static_cast<uint8_t>(self.def.players));
    out.put(static_cast<uint16_t>(input_size));
    out.put(tick());
    out.put(heard ? saturate(self.tick - heard->tick) : no_lead);
    out.put(confirmed_tick());
    out.put(self.hashes.own(inputs, inputs.confirmed()));
    for (int32_t player = 0; player < self.def.players; ++player) {
        const InputRun& run = runs[static_cast<size_t>(player)];
        out.put(static_cast<uint32_t>(inputs.end_of(player)));
        out.put(static_cast<uint32_t>(run.first));
        out.put(static_cast<uint16_t>(run.count));
        for (int64_t index = 0; index < run.count; ++index) out.put(inputs.input(player, run.first + index));
    }
    out.put(static_cast<uint32_t>(checksum_of(buffer.first(out.size()), self.def.match)));
    return out.size();
}

Status Timeline::read_packet(std::span<const std::byte> packet) {
    State& self = *state_;
    if (!self.status) return self.status;
    const Bytes body = packet.first(packet.size() - std::min(packet.size(), packet_checksum_size));
    const auto checksum = ByteReader(packet.subspan(body.size())).take<uint32_t>();
    if (packet.size() < packet_frame_size ||
        (heeds_checksums && checksum != static_cast<uint32_t>(checksum_of(body, self.def.match))))
        return damage("the packet is damaged, or of another match");

    ByteReader in(body);
    const int32_t sender = in.take<uint8_t>();
    if (const auto revision = in.take<uint32_t>(); revision != simulation_revision)
        return {Error::mismatch, "the peer runs simulation revision {}, which is not this one", revision};
    if (in.take<uint8_t>() != self.def.players || in.take<uint16_t>() != self.def.input_size)
        return {Error::mismatch, "peer {} has another number of players or input_size", sender};
    if (sender == self.def.local_player) return {Error::mismatch, "the peer's local_player is {} too", sender};
    State::Peer said{in.take<uint32_t>(), in.take<int32_t>(), {}};
    if (said.lead == no_lead) said.lead.reset();
    const auto hash_tick = in.take<uint32_t>();
    const auto hash = in.take<uint64_t>();

    std::array<InputRun, most_players> runs;
    Status status;
    for (int32_t player = 0; player < self.def.players && !in.has_failed(); ++player) {
        said.input_ends[static_cast<size_t>(player)] = in.take<uint32_t>();
        InputRun& run = runs[static_cast<size_t>(player)] = {in.take<uint32_t>(), in.take<uint16_t>()};
        run.bytes = in.take(static_cast<uint64_t>(run.count * self.def.input_size));
        if (in.has_failed()) break;
        for_each_wanted(self.inputs, player, run, [&](int64_t tick, Bytes input) {
            if (self.inputs.contradicts(player, tick, input))
                status = {Error::mismatch, "the packet has another input for tick {} than came before", tick};
        });
    }
    if (in.has_failed() || !in.rest().empty() || sender >= self.def.players) return damage("the packet is malformed");
    if (!status) return status;

    for (int32_t player = 0; player < self.def.players; ++player) {
        for_each_wanted(self.inputs, player, runs[static_cast<size_t>(player)],
                        [&](int64_t tick, Bytes input) { self.take_input(player, tick, input); });
    }
    if (self.inputs.check_held(hash_tick)) self.hashes.add(self.inputs, sender, hash_tick, hash);
    std::optional<State::Peer>& heard = self.peers[static_cast<size_t>(sender)];
    // A packet that was overtaken says less than is known.
    if (heard && heard->tick > said.tick) return {};
    heard = said;
    return {};
}

}  // namespace fixstep
