// Reads a Moving AI map. Whatever is accepted has a cell for each column and row.

#include <cstdlib>

#include <fixstep/formats.hpp>

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
    const auto map = fixstep::formats::read_moving_ai_map({bytes, size}, "level.map");
    if (map && map->cells.size() != static_cast<size_t>(map->columns) * static_cast<size_t>(map->rows)) std::abort();
    return 0;
}
