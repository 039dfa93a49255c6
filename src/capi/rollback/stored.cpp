// Regions and stored snapshots.

#include "capi/rollback/mirrors.hpp"

namespace fixstep::capi {
namespace {

Status load_stored(World& world, std::span<const std::byte> stored) { return load_snapshot(world, stored); }

}  // namespace

extern "C" {

fxs_status fxs_add_region(fxs_world* world, const char* name, void* data, size_t size, size_t word_size) {
    FXS_REQUIRE(world, name, data);
    return report(object_of(world).add_region(name, data, size, word_size));
}

uint32_t fxs_simulation_revision() { return simulation_revision; }
fxs_status fxs_stored_size(const fxs_world* world, size_t* size) { return FXS_ASK(size, &stored_size, world); }
fxs_status fxs_store_snapshot(const fxs_world* world, void* buffer, size_t capacity, size_t* size) {
    return FXS_ASK(size, (overload<const World&, std::span<std::byte>>(&store_snapshot)), world,
                   array(buffer, capacity));
}
fxs_status fxs_load_snapshot(fxs_world* world, const void* stored, size_t size) {
    return FXS_DO(&load_stored, world, array(stored, size));
}
fxs_status fxs_describe_snapshot(const void* stored, size_t size, fxs_snapshot_info* info) {
    return FXS_ASK(info, &describe_snapshot, array(stored, size));
}
fxs_status fxs_level_hash(const fxs_world* world, uint64_t* hash) { return FXS_ASK(hash, &level_hash, world); }

fxs_status fxs_compare_worlds(const fxs_world* first, const fxs_world* second) {
    FXS_REQUIRE(first, second);
    return report(first_difference(object_of(first), object_of(second)));
}

}  // extern "C"

}  // namespace fixstep::capi
