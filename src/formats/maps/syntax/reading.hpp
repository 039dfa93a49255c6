#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <fixstep/formats/loaded.hpp>

namespace fixstep::formats {

/// Of one file: how deep its elements or brackets go, and how many values it has besides cells.
inline constexpr size_t max_nesting = 128;
inline constexpr size_t max_values = size_t{1} << 23;

/// How much of something a map may still use. A file can name one large thing many times, so its size bounds nothing.
struct Allowance {
    int64_t most;
    std::string_view what;
    int64_t used = 0;
};

/// What all steps of reading one map share. The first fault is kept, and later calls do no harm.
struct Reading {
    const Resolver& resolver;
    std::optional<Problem> problem{};
    Allowance files{1 << 16, "files"};
    Allowance file_bytes{1 << 30, "bytes in all its files"};
    Allowance cells{1 << 28, "cells in all its layers"};
    Allowance pieces{1 << 22, "shapes and corners"};
    Allowance text{1 << 27, "bytes of names and properties"};

    [[nodiscard]] bool ok() const { return !problem; }

    /// Returns false.
    bool fail(Problem fault) {
        if (!problem) problem = std::move(fault);
        return false;
    }
};

}  // namespace fixstep::formats
