// A snapshot in memory is a header, the engine's arrays and then the game's regions.

#include "world/snapshot.hpp"

#include <cstring>
#include <utility>

#include "base/hash.hpp"
#include "base/packed_rows.hpp"
#include "world/engine.hpp"

namespace fixstep {
namespace {

struct Header {
    uint64_t size;
    uint64_t level;
    uint64_t layout;  ///< Stands for the definition.
    uint64_t regions;
#ifdef __GBA__
    /// A cartridge has no room for all of them, and its code never moves, so a snapshot brings those that it needs.
    Extras extras{};
#endif
};

/// It writes what there is room for, and measures it all.
class Saver final : public StateWalker {
public:
    explicit Saver(std::span<std::byte> out) : size_(out.size()) { room = out; }

    [[nodiscard]] size_t size() const { return size_ - room.size(); }

private:
    void visit(const Array& array) override {
        // Counting members takes time too, and is needed only near the end of the room.
        if (array.row_size * static_cast<size_t>(array.end) > room.size() && array.size() > room.size()) {
            size_ = size() + array.size();
            room = {};
        } else if (array.members != nullptr) {
            room = {pack_rows({array.data, array.row_size, *array.members, array.end}, room.data()),
                    room.data() + room.size()};
        } else if (array.end != 0) {
            copy_array(room.data(), array.data, array.size());
            room = room.subspan(array.size());
        }
    }

    size_t size_;  ///< With the room that is left.
};

class Restorer final : public StateWalker {
public:
    explicit Restorer(const std::byte* in) : StateWalker(true), in_(in) {}

private:
    void visit(const Array& array) override {
        if (array.end == 0) return;
        if (array.members != nullptr) {
            in_ = unpack_rows({array.data, array.row_size, *array.members, array.end}, in_);
        } else {
            const size_t size = array.size();
            copy_array(array.data, std::exchange(in_, in_ + size), size);
        }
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
    Header header{size, engine.level.data().hash, engine.layout, engine.regions.shape()};
#ifdef __GBA__
    header.extras = engine.extras;
#endif
    return header;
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

/// Returns the size of the snapshot, which is whole only if `out` is no smaller.
size_t write(const Engine& engine, std::span<std::byte> out) {
    Saver saver(out.subspan(std::min(sizeof(Header), out.size())));
    read_state(engine, saver);
    const size_t size = sizeof(Header) + saver.size() + engine.regions.total_size();
    if (size > out.size()) return size;
    const Header header = header_of(engine, size);
    std::memcpy(out.data(), &header, sizeof(header));
    for_each_region(engine, out.first(size),
                    [](const GameRegion& region, std::byte* bytes) { std::memcpy(bytes, region.data, region.size); });
    return size;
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
    engine.bodies_replaced();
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

size_t World::snapshot_size() const { return write(engine(), {}); }

size_t World::save(Snapshot& snapshot) const {
    // It is mostly about the size that it was, and then need not be measured first.
    snapshot.resize(std::min(snapshot.capacity(), snapshot.size() + snapshot.size() / 16));
    const size_t size = write(engine(), snapshot);
    const bool is_written = size <= snapshot.size();
    snapshot.resize(size);
    return is_written ? size : write(engine(), snapshot);
}

Result<size_t> World::save(std::span<std::byte> buffer) const {
    const size_t size = snapshot_size();
    if (buffer.size() < size)
        return Status(Error::full, "the buffer is too small: the snapshot takes {} bytes", static_cast<int64_t>(size));
    return write(engine(), buffer);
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

#ifdef __GBA__
    self.extras = header.extras;
#else
    self.extras.use_all();
#endif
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
