#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include <fixstep/formats/loaded.hpp>

namespace fixstep::cli {

/// Ends the command with one message and exit status 2.
class Failure : public std::runtime_error {
public:
    explicit Failure(const formats::Problem& problem) : std::runtime_error(problem.message()) {}
    Failure(std::string file, std::string cause) : Failure({std::move(file), {}, std::move(cause)}) {}
};

template <class Value>
Value or_fail(formats::Loaded<Value> loaded) {
    if (!loaded) throw Failure(loaded.problem());
    return std::move(*loaded);
}

}  // namespace fixstep::cli
