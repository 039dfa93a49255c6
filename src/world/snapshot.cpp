// A snapshot in memory is a header, the engine's arrays and then the game's regions.

#include "world/snapshot.hpp"

#include <cstring>

#include "base/hash.hpp"
#include "world/engine.hpp"

namespace fixstep {
namespace {

struct Header {
    uint64_t size;
    uint64_t level;
    uint64_t layout;  ///< Stands for the definition.
    uint64_t regions;
};

// Where agents and plain bodies take turns, most runs are one word.
void copy_run(std::byte* to, const std::byte* from, size_t size) {
    size == sizeof(uint32_t) ? std::memcpy(to, from, sizeof(uint32_t)) : std::memcpy(to, from, size);
}

class Measurer final : public StateWalker {
public:
    size_t size = 0;

private:
    void visit(const Array& array) override { size += array.size(); }
};

class Saver final : public StateWalker {
public:
    explicit Saver(std::byte* out) : out_(out) {}

private:
    void visit(const Array& array) override {
        std::byte* out = out_;
        array.for_each_run([&](const std::byte* run, size_t size) {
            copy_run(out, run, size);
            out += size;
        });
        out_ = out;
    }
    std::byte* out_;
};

class Restorer final : public StateWalker {
public:
    explicit Restorer(const std::byte* in) : StateWalker(true), in_(in) {}

private:
    void visit(const Array& array) override {
        const std::byte* in = in_;
        array.for_each_run([&](std::byte* run, size_t size) {
            copy_run(run, in, size);
            in += size;
        });
        in_ = in;
    }
    const std::byte* in_;
};

class CacheMender final : public LevelListener {
public:
    explicit CacheMender(Engine& engine) : engine_(engine) {}

private:
    void level_changed(const Area& area) override { navigation_level_restored(engine_, area); }
    Engine& engine_;
};

Header header_of(const Engine& engine, size_t size) {
    return {size, engine.level.data().hash, engine.layout, engine.regions.shape()};
}

/// Calls `visit(region, bytes)` with each region's place in a snapshot.
template <class Byte, class Visitor>
void for_each_region(const Engine& engine, std::span<Byte> snapshot, const Visitor& visit) {
    Byte* bytes = snapshot.last(engine.regions.total_size()).data();
    for (const GameRegion& region : engine.regions.all()) {
        visit(region, bytes);
        bytes += region.size;
    }
}

void write(const Engine& engine, std::span<std::byte> out) {
    const Header header = header_of(engine, out.size());
    std::memcpy(out.data(), &header, sizeof(header));
    Saver saver(out.data() + sizeof(header));
    read_state(engine, saver);
    for_each_region(engine, out,
                    [](const GameRegion& region, std::byte* bytes) { std::memcpy(bytes, region.data, region.size); });
}

}  // namespace

void Engine::walk(StateWalker& walker) {
    if (!status) return;
    walker.value("tick", clock.tick);
    walker.value("seed", clock.seed);
    walker.value("gravity", clock.gravity);
    LevelEdits none;
    (level.editable_data() != nullptr ? level.editable_data()->edits : none).walk(walker);
    bodies.walk(walker);
    rules.walk(walker);
    characters.walk(walker);
    sensors.walk(walker);
    navigation.walk(walker, bodies);
    steering.walk(walker, bodies);
    progress.walk(walker, *this);
    walker.value("disturbed", clock.is_disturbed);
}

// Only a restorer writes, so one listing serves for reading too.
void read_state(const Engine& engine, StateWalker& walker) { const_cast<Engine&>(engine).walk(walker); }

void copy_state_back(Engine& engine, std::span<const std::byte> snapshot) {
    Restorer restorer(snapshot.data() + sizeof(Header));
    engine.walk(restorer);
}

void begin_restore(Engine& engine) {
    if (LevelData* const level = engine.level.editable_data()) level->edits.begin_restore();
}

void finish_restore(Engine& engine) {
    CacheMender mender(engine);
    if (LevelData* const level = engine.level.editable_data())
        level->edits.finish_restore(level->tiles, level->walls, mender);
    engine.events.clear();
    engine.bodies_moved();
    if (engine.journal != nullptr) engine.journal->note_jump(false);
}

uint64_t hash_of_snapshot(const Engine& engine, std::span<const std::byte> snapshot) {
    Hasher hasher;
    hasher.add(snapshot.data() + sizeof(Header), snapshot.size() - sizeof(Header) - engine.regions.total_size(),
               sizeof(uint32_t));
    for_each_region(engine, snapshot, [&](const GameRegion& region, const std::byte* bytes) {
        hasher.add(bytes, region.size, region.word_size);
    });
    return hasher.result();
}

size_t World::snapshot_size() const {
    Measurer measurer;
    read_state(engine(), measurer);
    return sizeof(Header) + measurer.size + engine().regions.total_size();
}

size_t World::save(Snapshot& snapshot) const {
    snapshot.resize(snapshot_size());
    write(engine(), snapshot);
    return snapshot.size();
}

Result<size_t> World::save(std::span<std::byte> buffer) const {
    const size_t size = snapshot_size();
    if (buffer.size() < size)
        return Status(Error::full, "the buffer is too small: the snapshot takes {} bytes", static_cast<int64_t>(size));
    write(engine(), buffer.first(size));
    return size;
}

Status World::restore(std::span<const std::byte> snapshot) {
    Engine& self = engine();
    if (!self.status) return self.status;
    Header header{};
    if (snapshot.size() >= sizeof(header)) std::memcpy(&header, snapshot.data(), sizeof(header));
    if (header.size < sizeof(header) || header.size > snapshot.size()) {
        return {Error::mismatch, "these {} bytes are not a whole snapshot", static_cast<int64_t>(snapshot.size())};
    }
    const Header own = header_of(self, 0);
    if (header.layout != own.layout)
        return {Error::mismatch, "the snapshot is of a world with another tick rate or other capacities"};
    if (header.level != own.level) return {Error::mismatch, "the snapshot is of another level"};
    if (header.regions != own.regions) return {Error::mismatch, "the snapshot is of a world with other regions"};

    begin_restore(self);
    copy_state_back(self, snapshot);
    for_each_region(
        self, snapshot.first(static_cast<size_t>(header.size)),
        [](const GameRegion& region, const std::byte* bytes) { std::memcpy(region.data, bytes, region.size); });
    finish_restore(self);
    return {};
}

uint64_t World::hash() const {
    Hasher hasher;
    read_state(engine(), hasher);
    for (const GameRegion& region : engine().regions.all()) hasher.add(region.data, region.size, region.word_size);
    return hasher.result();
}

}  // namespace fixstep
