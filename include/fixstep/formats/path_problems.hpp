#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <fixstep/formats/level.hpp>

namespace fixstep::formats {

/// One line of a Moving AI `.scen` file.
struct PathProblem {
    int32_t from_column = 0;
    int32_t from_row = 0;
    int32_t to_column = 0;
    int32_t to_row = 0;
    std::string stated_length{};  ///< As written.
};

/// Reads the text of a `.scen` file, whose problems must lie on `map`. `file` names it in messages.
Loaded<std::vector<PathProblem>> read_path_problems(std::string_view text, const std::string& file,
                                                    const LevelDescription& map);

/// For a `PathGrid`: 1 for each empty cell, and `Fixed::max()` for any other.
std::vector<Fixed> cell_costs(const LevelDescription& map);

}  // namespace fixstep::formats
