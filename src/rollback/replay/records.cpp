#include "rollback/replay/records.hpp"

#include "base/damage.hpp"
#include "rollback/checksum.hpp"

namespace fixstep::replay {
namespace {

/// The size of the payload and the kind before it, and the checksum after it.
constexpr size_t lead_size = 5;
constexpr size_t frame_size = lead_size + 4;

uint32_t record_checksum(Bytes lead_and_payload, uint64_t offset) {
    return static_cast<uint32_t>(checksum_of(lead_and_payload, offset));
}

struct Record {
    RecordKind kind{};
    Bytes payload{};
    bool is_complete = false;
    bool is_intact = false;
};

Record record_at(Bytes file, size_t offset) {
    ByteReader in(file.subspan(offset));
    const auto size = in.take<uint32_t>();
    Record record{static_cast<RecordKind>(in.take<uint8_t>()), in.take(size)};
    const auto checksum = in.take<uint32_t>();
    record.is_complete = !in.has_failed();
    record.is_intact =
        record.is_complete &&
        (!heeds_checksums || checksum == record_checksum(file.subspan(offset, lead_size + size), offset));
    return record;
}

/// After a crash the last record is incomplete, or the file ends in zeros where the disk had not caught up.
bool is_cut_at(Bytes file, size_t offset, const Record& record) {
    const Record last = file.size() - offset >= frame_size ? record_at(file, file.size() - frame_size) : Record{};
    if (last.is_intact && last.kind == RecordKind::end) return false;
    if (!record.is_complete) return true;
    const Bytes from_last_byte = file.subspan(offset + frame_size + record.payload.size() - 1);
    return std::ranges::all_of(from_last_byte, [](std::byte byte) { return byte == std::byte{}; });
}

}  // namespace

void append_record(std::vector<std::byte>& out, uint64_t offset, RecordKind kind, Bytes payload) {
    const size_t start = out.size();
    append(out, static_cast<uint32_t>(payload.size()));
    append(out, static_cast<uint8_t>(kind));
    append(out, payload);
    append(out, record_checksum(Bytes(out).subspan(start), offset));
}

void StartRecord::append_to(std::vector<std::byte>& out) const {
    for (const uint32_t word : {info.version, info.revision, info.first_tick}) append(out, word);
    append(out, hash);
    append_counted(out, bytes_of(info.labels.title));
    append_counted(out, bytes_of(info.labels.notes));
    for (const std::string& name : info.labels.body_names) append_counted(out, bytes_of(name));
}

Status StartRecord::read(Bytes payload, StartRecord& record) {
    ByteReader in(payload);
    ReplayInfo& info = record.info;
    info.version = in.take<uint32_t>();
    if (info.version > replay_version)
        return {Error::too_new, "the replay has version {}, which needs a later release", info.version};
    info.revision = in.take<uint32_t>();
    info.first_tick = info.last_tick = in.take<uint32_t>();
    record.hash = in.take<uint64_t>();
    info.labels.title = text_of(in.take_counted());
    info.labels.notes = text_of(in.take_counted());
    while (!in.rest().empty() && std::ssize(info.labels.body_names) < most_bodies)
        info.labels.body_names.emplace_back(text_of(in.take_counted()));
    const bool is_sound = !in.has_failed() && in.rest().empty() && info.version != 0;
    return is_sound ? Status() : damage("the replay is damaged: its first record is malformed");
}

void TickRecord::append_to(std::vector<std::byte>& out) const {
    append(out, hash);
    append_count(out, static_cast<uint64_t>(inputs.players));
    append_count(out, inputs.absent);
    append_counted(out, inputs.bytes);
    append_counted(out, region_changes);
    append(out, calls);
}

Result<TickRecord> TickRecord::read(Bytes payload) {
    ByteReader in(payload);
    TickRecord record{in.take<uint64_t>()};
    record.inputs.players = static_cast<int32_t>(in.take_count());
    record.inputs.absent = in.take_count();
    record.inputs.bytes = in.take_counted();
    record.region_changes = in.take_counted();
    record.calls = in.rest();
    if (in.has_failed() || !check_inputs(record.inputs)) return damage("the replay is damaged: a tick is malformed");
    return record;
}

Status Contents::read(Bytes file) {
    if (!Replay::is_replay(file)) return damage("these {} bytes are not a replay", file.size());
    for (size_t offset = magic.size(); offset < file.size();) {
        if (start.info.is_whole) return damage("the replay is damaged: it goes on past its end at byte {}", offset);
        const Record record = record_at(file, offset);
        if (!record.is_intact) {
            if (is_cut_at(file, offset, record)) break;
            return damage("the replay is damaged: the record at byte {} has a wrong checksum", offset);
        }
        if ((record.kind == RecordKind::start) != (offset == magic.size()))
            return damage("the replay is damaged: the record at byte {} is out of place", offset);
        if (const Status status = take(record.kind, record.payload); !status) return status;
        offset += frame_size + record.payload.size();
    }
    return key_frames.empty() ? damage("the replay is cut short before its first tick") : Status();
}

Status Contents::take(RecordKind kind, Bytes payload) {
    uint32_t& tick = start.info.last_tick;
    switch (kind) {
        case RecordKind::start:
            return StartRecord::read(payload, start);
        case RecordKind::level:
            level_ = payload;
            return {};
        case RecordKind::key_frame:
        case RecordKind::jump: {
            std::vector<KeyFrame>& list = kind == RecordKind::jump ? jumps : key_frames;
            if (level_.empty()) break;
            if (!list.empty() && list.back().tick == tick) list.pop_back();
            list.push_back({tick, level_, payload});
            return {};
        }
        case RecordKind::tick:
            if (key_frames.empty() || tick == UINT32_MAX) break;
            ticks.push_back(payload);
            ++tick;
            return TickRecord::read(payload).status();
        case RecordKind::end:
            start.info.is_whole = true;
            return {};
    }
    return damage("the replay is damaged: a record at tick {} is unknown or out of place", tick);
}

}  // namespace fixstep::replay

namespace fixstep {

bool Replay::is_replay(std::span<const std::byte> bytes) { return text_of(bytes).starts_with(replay::magic); }

}  // namespace fixstep
