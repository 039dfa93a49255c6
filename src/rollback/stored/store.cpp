#include "rollback/checksum.hpp"
#include "rollback/stored/form.hpp"
#include "world/engine.hpp"
#include "world/snapshot.hpp"

namespace fixstep {
namespace {

bool is_all_zero(const StateWalker::Array& array) {
    bool found = false;
    array.for_each_run([&](const std::byte* bytes, size_t size) {
        found = found || std::any_of(bytes, bytes + size, [](std::byte byte) { return byte != std::byte{}; });
    });
    return !found;
}

class Storer final : public StateWalker {
public:
    explicit Storer(ByteWriter& out) : out_(out) {}

    void put_setting(const char* name, std::optional<int32_t> value) {
        if (!value) return;
        begin_section({}, name, sizeof(int32_t), sizeof(int32_t), 1);
        out_.put(*value);
    }

    void put_region(const GameRegion& region) {
        begin_section(stored::region_prefix, region.name(), region.word_size, region.size, 1);
        out_.put(region.data, region.size, region.word_size);
    }

private:
    void begin_section(std::string_view prefix, std::string_view name, size_t word_size, size_t row_size, size_t rows) {
        out_.put(static_cast<uint8_t>(prefix.size() + name.size()));
        out_.put(bytes_of(prefix));
        out_.put(bytes_of(name));
        out_.put(static_cast<uint8_t>(word_size));
        out_.put(static_cast<uint32_t>(row_size));
        out_.put(static_cast<uint32_t>(rows));
    }

    void visit(const Array& array) override {
        if (is_all_zero(array)) return;
        begin_section({}, array.name, sizeof(uint32_t), array.row_size, array.size() / array.row_size);
        array.for_each_run([&](const std::byte* bytes, size_t size) { out_.put(bytes, size, sizeof(uint32_t)); });
    }

    ByteWriter& out_;
};

void put_sections(const Engine& engine, ByteWriter& out) {
    Storer storer(out);
    WorldDef def = engine.def;
    // A world without the behaviours' code is one with no room for them.
    def.steering = with_defaults(def.steering, def.max_bodies);
    stored::for_each_setting(def, [&](const char* name, const auto& setting) { storer.put_setting(name, setting); });
    read_state(engine, storer);
    for (const GameRegion& region : engine.regions.all()) storer.put_region(region);
}

void write(const World& world, std::span<std::byte> buffer) {
    ByteWriter out(buffer.data());
    out.put(bytes_of(stored::magic));
    out.put(snapshot_version);
    out.put(simulation_revision);
    out.put(uint64_t{buffer.size()});
    out.put(level_hash(world));
    put_sections(world.engine(), out);
    out.put(checksum_of(buffer.first(out.size())));
}

}  // namespace

uint64_t level_hash(const World& world) {
    const LevelData& level = world.level().data();
    return level.tiles.empty() && level.walls.first_added == 0 ? 0 : level.hash;
}

size_t stored_size(const World& world) {
    ByteWriter measure;
    put_sections(world.engine(), measure);
    return stored::header_size + measure.size() + stored::checksum_size;
}

size_t store_snapshot(const World& world, std::vector<std::byte>& stored) {
    stored.resize(stored_size(world));
    write(world, stored);
    return stored.size();
}

Result<size_t> store_snapshot(const World& world, std::span<std::byte> buffer) {
    if (!world.status()) return world.status();
    const size_t size = stored_size(world);
    if (buffer.size() < size) {
        return Status(Error::full, "the buffer is too small: the stored snapshot takes {} bytes",
                      static_cast<int64_t>(size));
    }
    write(world, buffer.first(size));
    return size;
}

}  // namespace fixstep
