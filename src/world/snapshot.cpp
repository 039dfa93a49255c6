#include <cstring>

#include "base/hash.hpp"
#include "world/engine.hpp"

namespace fixstep {
namespace {

struct Header {
    uint64_t size;
    uint64_t level;
    uint64_t layout;  ///< Stands for the definition.
};

class Measurer final : public StateWalker {
public:
    size_t size = sizeof(Header);

private:
    void visit(const Run& run) override { size += run.size(); }
};

class Saver final : public StateWalker {
public:
    explicit Saver(std::byte* out) : out_(out) {}

private:
    void visit(const Run& run) override {
        std::memcpy(out_, run.data, run.size());
        out_ += run.size();
    }
    std::byte* out_;
};

class Restorer final : public StateWalker, public LevelListener {
public:
    Restorer(Engine& engine, const std::byte* in) : StateWalker(true), engine_(engine), in_(in) {}

private:
    void visit(const Run& run) override {
        std::memcpy(run.data, in_, run.size());
        in_ += run.size();
    }
    void level_changed(const Area& area) override { navigation_level_restored(engine_, area); }

    Engine& engine_;
    const std::byte* in_;
};

// Only a restorer writes, so one listing serves for reading too.
void read_state(const Engine& engine, StateWalker& walker) { const_cast<Engine&>(engine).walk(walker); }

Header header_of(const Engine& engine, size_t size) { return {size, engine.level.data().hash, engine.layout}; }

void write(const Engine& engine, std::span<std::byte> out) {
    const Header header = header_of(engine, out.size());
    std::memcpy(out.data(), &header, sizeof(header));
    Saver saver(out.data() + sizeof(header));
    read_state(engine, saver);
}

}  // namespace

void Engine::walk(StateWalker& walker) {
    if (!status) return;
    walker.value("clock", clock);
    LevelEdits none;
    (level.editable_data() != nullptr ? level.editable_data()->edits : none).walk(walker);
    bodies.walk(walker);
    rules.walk(walker);
    characters.walk(walker);
    sensors.walk(walker);
    navigation.walk(walker, bodies);
    steering.walk(walker, bodies);
    progress.walk(walker, *this);
}

size_t World::snapshot_size() const {
    Measurer measurer;
    read_state(engine(), measurer);
    return measurer.size;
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

    LevelData* const loaded = self.level.editable_data();
    if (loaded != nullptr) loaded->edits.begin_restore();
    Restorer restorer(self, snapshot.data() + sizeof(header));
    self.walk(restorer);
    if (loaded != nullptr) loaded->edits.finish_restore(loaded->tiles, loaded->walls, restorer);
    self.events.clear();
    self.bodies_moved();
    return {};
}

uint64_t World::hash() const {
    Hasher hasher;
    read_state(engine(), hasher);
    return hasher.result();
}

}  // namespace fixstep
