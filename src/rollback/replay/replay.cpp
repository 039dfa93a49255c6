#include "base/damage.hpp"
#include "rollback/replay/calls.hpp"
#include "rollback/replay/region_changes.hpp"
#include "rollback/replay/replay_state.hpp"
#include "rollback/stored/form.hpp"
#include "world/engine.hpp"

namespace fixstep {
namespace {

Status check_memory(const Result<size_t>& needed, size_t used, size_t most) {
    if (!needed.ok() || *needed <= most - used) return needed.status();
    return {Error::out_of_range, "the replay needs {} bytes of memory or more, which is past max_memory",
            static_cast<int64_t>(std::min<uint64_t>(uint64_t{*needed} + used, INT64_MAX))};
}

}  // namespace

Replay::State::State(Bytes file, const ReplayDef& def) : def_(def) {
    status = contents.read(file);
    if (status) status = make_world(contents.key_frames.front().snapshot);
    if (status) status = go_to(contents.key_frames.front());
    if (can_go_on(status)) {
        status = {};
    } else {
        world = World({.max_bodies = 1});
        contents = {};
        tick = 0;
    }
}

Status Replay::State::make_world(Bytes snapshot) {
    const Result<stored::Form> form = stored::Form::open(snapshot);
    if (!form.ok()) return form.status();
    WorldDef def = form->info.def;
    def.simd = def_.simd;
    def.executor = def_.executor;
    const Result<size_t> size = World::memory_needed(def);
    Status made = check_memory(size, 0, def_.max_memory);
    if (!made) return made;
    world_size_ = size;
    world = World(def);
    made = world.status();
    form->for_each_section([&](const stored::Section& section) {
        if (!made || !section.is_region()) return;
        std::vector<std::byte>& bytes = regions_.emplace_back(section.rows.size());
        made = world.add_region(section.region_name(), bytes.data(), bytes.size(), section.word_size);
    });
    return made;
}

Status Replay::State::set_level(Bytes baked) {
    if (baked.data() == level_bytes_.data()) return {};
    level_bytes_ = {};
    const Result<size_t> size = BakedLevel::memory_needed(baked);
    Status done = check_memory(size, world_size_, def_.max_memory);
    if (done) done = level.open(baked);
    if (done) done = check_memory(world.level_memory_needed(level.def()), world_size_ + size, def_.max_memory);
    if (done) done = world.set_level(level.def());
    if (done) level_bytes_ = baked;
    return done;
}

Status Replay::State::load(const replay::KeyFrame& key_frame) {
    is_as_recorded_ = false;
    const Status done = set_level(key_frame.level);
    return done ? load_snapshot(world, key_frame.snapshot) : done;
}

Status Replay::State::go_to(const replay::KeyFrame& key_frame) {
    if (const Status loaded = load(key_frame); !loaded) return loaded;
    tick = key_frame.tick;
    return check_hash();
}

replay::TickRecord Replay::State::record(uint32_t of_tick) const {
    return replay::TickRecord::read(contents.ticks[of_tick - info().first_tick]);
}

uint64_t Replay::State::hash(uint32_t of_tick) const {
    return of_tick == info().first_tick ? contents.start.hash : record(of_tick - 1).hash;
}

Status Replay::State::check_tick(uint32_t wanted, int64_t last) const {
    if (!status || (wanted >= info().first_tick && wanted <= last)) return status;
    return {Error::out_of_range, "the replay does not hold tick {}", wanted};
}

Status Replay::State::check_hash() {
    is_as_recorded_ = world.hash() == hash(tick);
    if (is_as_recorded_) return {};
    if (info().revision == simulation_revision)
        return {Error::desync, "the hash at tick {} is not the recorded one", tick};
    return {Error::desync, "the replay is of another simulation revision, and plays differently at tick {}", tick};
}

Status Replay::State::play_calls(bool stops_at_step) {
    while (!calls_.rest().empty()) {
        if (stops_at_step && ByteReader(calls_).take_count() == replay::step_call) break;
        replay::play_call(calls_, world);
    }
    return calls_.has_failed() ? damage("the replay is damaged: a call of tick {} is malformed", tick) : Status();
}

Status Replay::State::begin_tick() {
    if (const Status held = check_tick(tick, int64_t{info().last_tick} - 1); !held) return held;
    is_as_recorded_ = false;
    const auto jump = std::ranges::lower_bound(contents.jumps, tick, {}, &replay::KeyFrame::tick);
    if (jump != contents.jumps.end() && jump->tick == tick) {
        if (const Status loaded = load(*jump); !loaded) return loaded;
    }
    calls_ = ByteReader(record(tick).calls);
    return play_calls(true);
}

Status Replay::State::finish_tick() {
    if (const Status played = play_calls(false); !played) return played;
    if (!replay::apply_region_changes(record(tick).region_changes, world.engine().regions))
        return damage("the replay is damaged: a change to a region in tick {} is malformed", tick);
    ++tick;
    return check_hash();
}

Status Replay::State::step() {
    const Status begun = begin_tick();
    return begun ? finish_tick() : begun;
}

Status Replay::State::seek(uint32_t to_tick) {
    Status first = check_tick(to_tick, info().last_tick);
    if (!first) return first;
    const replay::KeyFrame& nearest =
        *(std::ranges::upper_bound(contents.key_frames, to_tick, {}, &replay::KeyFrame::tick) - 1);
    if (!is_as_recorded_ || tick < nearest.tick || tick > to_tick) first = go_to(nearest);
    while (tick < to_tick && can_go_on(first)) {
        const Status played = step();
        if (first || !can_go_on(played)) first = played;
    }
    return first;
}

Status Replay::State::verify() {
    Status checked = status ? go_to(contents.key_frames.front()) : status;
    for (const replay::KeyFrame& key_frame : contents.key_frames) {
        while (checked && tick < key_frame.tick) checked = step();
        if (checked) checked = go_to(key_frame);
    }
    while (checked && tick < info().last_tick) checked = step();
    return checked;
}

Replay::Replay(std::span<const std::byte> bytes, const ReplayDef& def) : state_(std::make_unique<State>(bytes, def)) {}
Replay::Replay(Replay&& other) noexcept = default;
Replay& Replay::operator=(Replay&& other) noexcept = default;
Replay::~Replay() = default;

Status Replay::status() const { return state_->status; }
const ReplayInfo& Replay::info() const { return state_->info(); }
uint32_t Replay::tick() const { return state_->tick; }
const World& Replay::world() const { return state_->world; }
const LevelDef& Replay::level() const { return state_->level.def(); }
Status Replay::step() { return state_->step(); }
Status Replay::seek(uint32_t tick) { return state_->seek(tick); }
Status Replay::verify() { return state_->verify(); }

std::span<const std::byte> Replay::region(std::string_view name) const {
    const std::span<const GameRegion> regions = world().engine().regions.all();
    const auto found = std::ranges::find(regions, name, &GameRegion::name);
    return found == regions.end() ? Bytes() : Bytes(found->data, found->size);
}

Result<uint64_t> Replay::hash(uint32_t tick) const {
    const Status held = state_->check_tick(tick, info().last_tick);
    return held ? Result<uint64_t>(state_->hash(tick)) : held;
}

Result<Inputs> Replay::inputs(uint32_t tick) const {
    const Status held = state_->check_tick(tick, int64_t{info().last_tick} - 1);
    return held ? Result<Inputs>(state_->record(tick).inputs) : held;
}

}  // namespace fixstep
