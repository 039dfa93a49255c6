// Reads a Moving AI scenario. Whatever is accepted lies on the map.

#include <cstdlib>

#include <fixstep/formats/path_problems.hpp>

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
    using namespace fixstep::formats;
    static const LevelDescription map{.columns = 8, .rows = 6, .cells = std::vector<uint16_t>(48)};
    const auto is_on_map = [](int32_t column, int32_t row) {
        return column >= 0 && column < map.columns && row >= 0 && row < map.rows;
    };
    const auto problems = read_path_problems({bytes, size}, "level.scen", map);
    if (!problems) return 0;
    for (const PathProblem& problem : *problems) {
        if (!is_on_map(problem.from_column, problem.from_row) || !is_on_map(problem.to_column, problem.to_row))
            std::abort();
    }
    return 0;
}
