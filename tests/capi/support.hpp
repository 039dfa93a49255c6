#pragma once

#include <fixstep/formats.h>
#include <gmock/gmock.h>

#include <map>
#include <memory>
#include <string>
#include <string_view>

#define EXPECT_OK(call) EXPECT_EQ(call, FXS_OK) << fxs_last_error()
#define ASSERT_OK(call) ASSERT_EQ(call, FXS_OK) << fxs_last_error()
#define EXPECT_REFUSED(call, status, text) \
    EXPECT_EQ(call, status);               \
    EXPECT_THAT(fxs_last_error(), ::testing::HasSubstr(text))

namespace fixstep::testing {

inline fxs_vec2 xy(double x, double y) { return {fxs_from_double(x), fxs_from_double(y)}; }
inline std::string_view view(fxs_text text) { return {text.items, text.count}; }

using OwnedWorld = std::unique_ptr<fxs_world, decltype(&fxs_destroy_world)>;

inline OwnedWorld make_c_world(const fxs_world_def& def = fxs_default_world_def()) {
    fxs_world* world = nullptr;
    EXPECT_OK(fxs_create_world(&def, &world));
    return {world, &fxs_destroy_world};
}

inline fxs_body_def ball_at(double x, double y) {
    fxs_body_def def = fxs_default_body_def();
    def.position = xy(x, y);
    def.shape = fxs_circle(FXS_FIXED(0.5));
    return def;
}

inline fxs_body_id add_ball(fxs_world* world, double x, double y) {
    const fxs_body_def def = ball_at(x, y);
    fxs_body_id id;
    EXPECT_OK(fxs_create_body(world, &def, &id));
    return id;
}

inline uint64_t hash_of(const fxs_world* world) {
    uint64_t hash = 0;
    EXPECT_OK(fxs_hash(world, &hash));
    return hash;
}

/// The files must outlive the result.
inline fxs_files files_of(std::map<std::string, std::string>& texts) {
    const auto read = [](void* context, const char* path, fxs_byte_span* contents) -> const char* {
        const auto& all = *static_cast<std::map<std::string, std::string>*>(context);
        const auto found = all.find(path);
        if (found == all.end()) return "is not among the assets";
        *contents = {found->second.data(), found->second.size()};
        return nullptr;
    };
    return {read, &texts};
}

}  // namespace fixstep::testing

inline bool operator==(fxs_vec2 a, fxs_vec2 b) { return a.x == b.x && a.y == b.y; }
