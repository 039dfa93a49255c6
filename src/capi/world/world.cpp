// Making a world, and its level, tick and state.

#include "capi/mirrors.hpp"

namespace fixstep::capi {
namespace {

using Bytes = std::span<std::byte>;

class HostExecutor final : public Executor {
public:
    explicit HostExecutor(const fxs_host& host) : run_(host.run), context_(host.context) {}
    void run(int count, Task task, void* job) override { run_(context_, count, task, job); }

private:
    decltype(fxs_host::run) run_;
    void* context_;
};

WorldDef with_executor(WorldDef def, Executor* executor) {
    def.executor = executor;
    return def;
}

/// A world that the game made. In a block, this comes first and the world's own memory after it.
struct OwnedWorld : fxs_world {
    OwnedWorld(const WorldDef& def, const fxs_host& host, Bytes block)
        : fxs_world{&world, &destroy_owned},
          executor(host),
          is_on_heap(host.block == nullptr),
          world(with_executor(def, host.run != nullptr ? &executor : nullptr), block) {}

    static void destroy_owned(fxs_world* handle) {
        auto* const self = static_cast<OwnedWorld*>(handle);
        void* const bytes = self->is_on_heap ? self : nullptr;
        self->~OwnedWorld();
        std::free(bytes);
    }

    HostExecutor executor;
    bool is_on_heap;
    World world;
};

constexpr size_t handle_bytes = sizeof(OwnedWorld) + alignof(OwnedWorld);

Result<size_t> block_needed(const WorldDef& def) {
    const Result<size_t> size = World::memory_needed(def);
    return size.ok() ? Result<size_t>(*size + handle_bytes) : size;
}

Result<fxs_world*> make_world(const WorldDef& def, const fxs_host* host) {
    const Result<size_t> size = block_needed(def);
    if (!size.ok()) return size.status();
    void* place = host->block;
    size_t room = host->block_size;
    Bytes rest;
    if (place == nullptr) {
        if (room != 0) return Status(Error::invalid_argument, "block is null");
        place = std::malloc(sizeof(OwnedWorld));
        if (place == nullptr) return Status(Error::out_of_memory, "the heap has no room for a world");
    } else if (room < *size) {
        return Status(Error::out_of_memory, "the memory block is too small: {} bytes are needed",
                      static_cast<int64_t>(*size));
    } else {
        rest = Bytes(static_cast<std::byte*>(place), room).subspan(handle_bytes);
        std::align(alignof(OwnedWorld), sizeof(OwnedWorld), place, room);
    }
    auto* const made = new (place) OwnedWorld(def, *host, rest);
    const Status status = made->world.status();
    if (status) return made;
    OwnedWorld::destroy_owned(made);
    return status;
}

class GameProfiler final : public Profiler {
public:
    GameProfiler(void (*hear)(void*, const char*), void* context) : hear_(hear), context_(context) {}
    void end_pass(const char* name) override { hear_(context_, name); }

private:
    void (*hear_)(void*, const char*);
    void* context_;
};

fxs_world_info info_of(const World& world) {
    return {world.tick(), world.tick_rate(), world.body_count(), to_c(world.gravity()), to_c(world.simd())};
}

const Level* level_of(const World& world) { return &world.level(); }

}  // namespace

extern "C" {

fxs_world_def fxs_default_world_def() { return to_c(WorldDef{}); }

fxs_status fxs_create_world(const fxs_world_def* def, fxs_world** world) {
    constexpr fxs_host no_host{};
    return fxs_create_hosted_world(def, &no_host, world);
}
fxs_status fxs_create_hosted_world(const fxs_world_def* def, const fxs_host* host, fxs_world** world) {
    if (world != nullptr) *world = nullptr;
    FXS_REQUIRE(host);
    return FXS_ASK(world, &make_world, def, host);
}
fxs_status fxs_world_memory_needed(const fxs_world_def* def, size_t* size) { return FXS_ASK(size, &block_needed, def); }
void fxs_destroy_world(fxs_world* world) {
    if (world != nullptr && world->destroy != nullptr) world->destroy(world);
}

fxs_status fxs_get_world_info(const fxs_world* world, fxs_world_info* info) { return FXS_ASK(info, &info_of, world); }
fxs_status fxs_set_gravity(fxs_world* world, fxs_vec2 gravity) { return FXS_DO(&World::set_gravity, world, gravity); }

fxs_status fxs_set_level(fxs_world* world, const fxs_level_def* def) {
    return fxs_set_level_in(world, def, nullptr, 0);
}
fxs_status fxs_set_level_in(fxs_world* world, const fxs_level_def* def, void* block, size_t size) {
    return FXS_DO((overload<const LevelDef&, Bytes>(&World::set_level)), world, def, array(block, size));
}
fxs_status fxs_level_memory_needed(const fxs_world* world, const fxs_level_def* def, size_t* size) {
    return FXS_ASK(size, overload<const LevelDef&>(&World::level_memory_needed), world, def);
}
fxs_status fxs_get_level(const fxs_world* world, const fxs_level** level) { return FXS_ASK(level, &level_of, world); }

fxs_status fxs_set_tile(fxs_world* world, int32_t column, int32_t row, uint32_t kind) {
    return FXS_DO(&World::set_tile, world, column, row, kind);
}
fxs_status fxs_add_wall(fxs_world* world, const fxs_wall_def* def, fxs_wall_id* wall) {
    return FXS_ASK(wall, &World::add_wall, world, def);
}
fxs_status fxs_remove_wall(fxs_world* world, fxs_wall_id wall) { return FXS_DO(&World::remove_wall, world, wall); }

fxs_status fxs_step(fxs_world* world) {
    FXS_REQUIRE(world);
    return report(object_of(world).step());
}
fxs_status fxs_step_profiled(fxs_world* world, void (*end_pass)(void* context, const char* name), void* context) {
    FXS_REQUIRE(world, end_pass);
    GameProfiler profiler(end_pass, context);
    return report(object_of(world).step(&profiler));
}

fxs_status fxs_read_events(const fxs_world* world, fxs_event* events, size_t capacity, size_t* count) {
    FXS_REQUIRE(world);
    return copy_list(object_of(world).events(), "events", events, capacity, count);
}

fxs_status fxs_snapshot_size(const fxs_world* world, size_t* size) {
    return FXS_ASK(size, &World::snapshot_size, world);
}
fxs_status fxs_save(const fxs_world* world, void* buffer, size_t capacity, size_t* size) {
    return FXS_ASK(size, overload<Bytes>(&World::save), world, array(buffer, capacity));
}
fxs_status fxs_restore(fxs_world* world, const void* snapshot, size_t size) {
    return FXS_DO(&World::restore, world, array(snapshot, size));
}
fxs_status fxs_hash(const fxs_world* world, uint64_t* hash) { return FXS_ASK(hash, &World::hash, world); }

}  // extern "C"

}  // namespace fixstep::capi
