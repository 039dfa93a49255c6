#pragma once

#include <string>

#include <fixstep/formats/level.hpp>

namespace fixstep::cli {

struct InspectOptions {
    std::string input, html;
    formats::MapOptions map;
    bool json = false;
};

/// `fixstep inspect`. Returns the exit status, or throws a `Failure`.
int inspect(const InspectOptions& options);

}  // namespace fixstep::cli
