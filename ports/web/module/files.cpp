#include <string>

#include "web.h"

namespace {

/// The contents of the file that was last asked for, or why there are none.
std::string answer;
bool is_refused = false;

const char* read_file(void* /*context*/, const char* path, fxs_byte_span* contents) {
    fxs_web_refuse_file("it could not be read");
    fxs_call_back(path);
    *contents = {answer.data(), answer.size()};
    return is_refused ? answer.c_str() : nullptr;
}

constexpr fxs_files files{.read = read_file};

fxs_status forgetting_answer(fxs_status status) {
    std::string().swap(answer);
    return status;
}

}  // namespace

void fxs_web_supply_file(const void* contents, size_t size) {
    answer.assign(static_cast<const char*>(contents), size);
    is_refused = false;
}

void fxs_web_refuse_file(const char* cause) {
    answer = cause;
    is_refused = true;
}

fxs_status fxs_web_load_map(const char* path, const fxs_map_options* options, fxs_baked_level** baked) {
    return forgetting_answer(fxs_load_map(path, &files, options, baked));
}

fxs_status fxs_web_load_scene(const char* path, const fxs_world_def* def, fxs_simulation** simulation) {
    return forgetting_answer(fxs_create_simulation(path, &files, def, simulation));
}

fxs_status fxs_web_populate_map(const char* path, int32_t agents, const fxs_world_def* def,
                                fxs_simulation** simulation) {
    return forgetting_answer(fxs_create_crowd_simulation(path, &files, agents, def, simulation));
}
