// Baked levels and their markers.

#include "capi/mirrors.hpp"

namespace fixstep::capi {

/// The bytes, what they hold, and the same as C sees it.
struct OpenLevel {
    std::vector<std::byte> bytes;
    BakedLevel level;
    Scratch arrays;
    fxs_level_def def{};
    fxs_marker_span markers{};

    Status open() {
        const Status status = level.open(bytes);
        to_c(level.def(), def, &arrays);
        to_c(level.markers(), markers, &arrays);
        return arrays.has_failed() ? Status(Error::out_of_memory, "the heap has no room for the level") : status;
    }
    Status copy(std::span<const std::byte> given) {
        bytes.assign(given.begin(), given.end());
        return open();
    }
    Status bake(const LevelDef& given) {
        const Status status = bake_level(given, {}, bytes);
        return status ? open() : status;
    }

    [[nodiscard]] std::span<const std::byte> c_bytes() const { return bytes; }
    [[nodiscard]] fxs_level_def c_def() const { return def; }
    [[nodiscard]] fxs_marker_span c_markers() const { return markers; }
    [[nodiscard]] Result<fxs_marker> find(std::string_view name) const {
        const Marker* const found = find_marker(level.markers(), name);
        if (found == nullptr) return Status(Error::invalid_argument, "the level has no marker of that name");
        return markers.items[found - level.markers().data()];
    }
};

template <>
struct Handle<fxs_baked_level> : DirectHandle<fxs_baked_level, OpenLevel> {};

extern "C" {

fxs_status fxs_create_baked_level(const void* bytes, size_t size, fxs_baked_level** baked) {
    return Handle<fxs_baked_level>::create(
        "baked", baked, [&](fxs_baked_level* made) { return FXS_DO(&OpenLevel::copy, made, array(bytes, size)); });
}
fxs_status fxs_bake_level(const fxs_level_def* def, fxs_baked_level** baked) {
    return Handle<fxs_baked_level>::create("baked", baked,
                                           [&](fxs_baked_level* made) { return FXS_DO(&OpenLevel::bake, made, def); });
}
void fxs_destroy_baked_level(fxs_baked_level* baked) { Handle<fxs_baked_level>::destroy(baked); }

fxs_status fxs_baked_bytes(const fxs_baked_level* baked, fxs_byte_span* bytes) {
    return FXS_ASK(bytes, &OpenLevel::c_bytes, baked);
}
fxs_status fxs_baked_def(const fxs_baked_level* baked, fxs_level_def* def) {
    return FXS_ASK(def, &OpenLevel::c_def, baked);
}
fxs_status fxs_baked_markers(const fxs_baked_level* baked, fxs_marker_span* markers) {
    return FXS_ASK(markers, &OpenLevel::c_markers, baked);
}
fxs_status fxs_find_marker(const fxs_baked_level* baked, const char* name, fxs_marker* marker) {
    return FXS_ASK(marker, &OpenLevel::find, baked, name);
}

}  // extern "C"

}  // namespace fixstep::capi
