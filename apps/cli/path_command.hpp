#pragma once

#include <string>

namespace fixstep::cli {

struct PathOptions {
    std::string map;
    std::string problems;
    bool json = false;
};

/// `fixstep path`. Returns the exit status.
int find_paths(const PathOptions& options);

}  // namespace fixstep::cli
