#include <deque>
#include <vector>

#include <fixstep/baked.hpp>
#include <fixstep/rollback/stored.hpp>

#include "rollback/replay/calls.hpp"
#include "rollback/replay/records.hpp"
#include "rollback/replay/region_changes.hpp"
#include "rollback/tick_keeper.hpp"
#include "world/engine.hpp"

namespace fixstep {
namespace {

using replay::RecordKind;

Status check_recording(const World& world, const RecorderDef& def) {
    if (!world.status()) return world.status();
    if (world.engine().journal != nullptr) return {Error::invalid_argument, "the world has a recorder already"};
    if (const int32_t interval = def.key_frame_interval.value_or(1); interval < 1)
        return {Error::out_of_range, "key_frame_interval is {}, and must be at least 1", interval};
    if (const int64_t names = std::ssize(def.labels.body_names); names > most_bodies)
        return {Error::out_of_range, "there are {} body names, and the most is 1048576", names};
    return {};
}

constexpr Status finished{Error::invalid_argument, "the recording is finished"};

}  // namespace

class Recorder::State final : public Journal, public TickKeeper {
public:
    State(World& world, const RecorderDef& def);
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State();

    Status status;

    Status end_tick(const Inputs& inputs) override;
    Status finish();
    Bytes take_bytes();

    [[nodiscard]] bool is_holding() const { return is_holding_; }

private:
    struct Record {
        replay::RecordKind kind;
        std::vector<std::byte> payload;
    };
    using Records = std::vector<Record>;

    void note_call(int number, const void* const* arguments) override;
    void note_jump(bool has_new_level) override;
    Status start_holding(const World& world) override;
    void confirm_tick() override;
    void take_back(int64_t ticks) override;

    std::vector<std::byte>& add(replay::RecordKind kind) { return open_.emplace_back(Record{kind, {}}).payload; }
    void add_level();
    void write(Records& records);

    World* world_ = nullptr;  ///< Until it lets go.
    int64_t key_frame_interval_ = 1;
    int64_t ticks_ = 0;  ///< With those held back.
    uint64_t last_hash_ = 0;
    bool is_holding_ = false;

    std::vector<std::byte> calls_;  ///< Of the tick that is under way, as are the next two.
    std::vector<std::byte> region_changes_;
    Records open_;
    replay::RegionShadow shadow_;
    std::deque<Records> held_;

    std::vector<std::byte> written_;
    std::vector<std::byte> taken_;
    uint64_t taken_size_ = 0;  ///< All that came before `written_`.
};

Recorder::State::State(World& world, const RecorderDef& def) : status(check_recording(world, def)) {
    if (!status) return;
    world_ = &world;
    world.engine().journal = this;
    key_frame_interval_ = def.key_frame_interval.value_or(10 * world.tick_rate());
    shadow_.copy(world.engine().regions);

    append(written_, bytes_of(replay::magic));
    const ReplayInfo info{replay_version, simulation_revision, world.tick(), 0, false, def.labels};
    last_hash_ = world.hash();
    replay::StartRecord{info, last_hash_}.append_to(add(RecordKind::start));
    add_level();
    store_snapshot(world, add(RecordKind::key_frame));
    write(open_);
}

Recorder::State::~State() {
    if (world_ != nullptr) world_->engine().journal = nullptr;
}

void Recorder::State::note_call(int number, const void* const* arguments) {
    replay::append_call(calls_, number, arguments);
}

void Recorder::State::note_jump(bool has_new_level) {
    calls_.clear();
    std::erase_if(open_, [&](const Record& record) { return has_new_level || record.kind == RecordKind::jump; });
    if (has_new_level) add_level();
    store_snapshot(*world_, add(RecordKind::jump));
    shadow_.copy(world_->engine().regions);
}

void Recorder::State::add_level() {
    const Status baked = bake_level(world_->level(), add(RecordKind::level));
    if (status) status = baked;
}

void Recorder::State::write(Records& records) {
    for (const auto& [kind, payload] : records) {
        if (payload.size() > UINT32_MAX && status)
            status = {Error::out_of_range, "one tick of the replay is over 4 GB"};
        if (status) replay::append_record(written_, taken_size_ + written_.size(), kind, payload);
    }
    records.clear();
}

Status Recorder::State::end_tick(const Inputs& inputs) {
    if (!status) return status;
    if (world_ == nullptr) return finished;
    if (const Status checked = check_inputs(inputs); !checked) return checked;
    region_changes_.clear();
    shadow_.append_changes(world_->engine().regions, region_changes_);
    last_hash_ = world_->hash();
    replay::TickRecord{last_hash_, inputs, region_changes_, calls_}.append_to(add(RecordKind::tick));
    calls_.clear();
    if (++ticks_ % key_frame_interval_ == 0) store_snapshot(*world_, add(RecordKind::key_frame));
    if (is_holding_) {
        held_.push_back(std::exchange(open_, {}));
    } else {
        write(open_);
    }
    return status;
}

Status Recorder::State::finish() {
    if (world_ == nullptr) return status;
    if (!is_holding_ && (!calls_.empty() || !open_.empty())) end_tick({});
    open_.clear();
    // With the last state in the file, a comparison can name a field for a desync in the last seconds too.
    const bool is_as_written = held_.empty() && calls_.empty() && world_->hash() == last_hash_;
    if (is_as_written && ticks_ % key_frame_interval_ != 0) store_snapshot(*world_, add(RecordKind::key_frame));
    add(RecordKind::end);
    write(open_);
    held_.clear();
    std::exchange(world_, nullptr)->engine().journal = nullptr;
    return status;
}

Bytes Recorder::State::take_bytes() {
    taken_size_ += written_.size();
    std::swap(taken_, written_);
    written_.clear();
    return taken_;
}

Status Recorder::State::start_holding(const World& world) {
    if (!status) return status;
    if (world_ == nullptr) return finished;
    if (world_ != &world) return {Error::invalid_argument, "the recorder is of another world"};
    // What was done since the last tick must not be taken back with the next.
    if (!held_.empty() || !open_.empty() || world.hash() != last_hash_) note_jump(!held_.empty());
    ticks_ -= std::ssize(std::exchange(held_, {}));
    write(open_);
    is_holding_ = true;
    return status;
}

void Recorder::State::confirm_tick() {
    if (held_.empty()) return;
    write(held_.front());
    held_.pop_front();
}

void Recorder::State::take_back(int64_t ticks) {
    if (world_ == nullptr || !status) return;
    for (; ticks > 0 && !held_.empty(); --ticks, --ticks_) held_.pop_back();
    calls_.clear();
    open_.clear();
    shadow_.copy(world_->engine().regions);
}

Recorder::Recorder(World& world, const RecorderDef& def)
    : state_(std::make_unique<State>(world, def)), keeper_(state_.get()) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

Status Recorder::status() const { return state_->status; }
Status Recorder::finish() { return state_->finish(); }
std::span<const std::byte> Recorder::take_bytes() { return state_->take_bytes(); }

Status Recorder::end_tick(const Inputs& inputs) {
    if (state_->is_holding()) return {Error::invalid_argument, "a timeline has the recorder, and ends its ticks"};
    return state_->end_tick(inputs);
}

}  // namespace fixstep
