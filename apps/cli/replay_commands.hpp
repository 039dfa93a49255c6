#pragma once

#include <optional>
#include <span>
#include <string>

#include <fixstep/rollback/difference.hpp>

namespace fixstep::cli {

/// The exit status of a comparison that finds one.
inline constexpr int found_difference = 1;

struct VerifyOptions {
    std::string replay;
    std::optional<int32_t> threads;
    Simd simd = Simd::best;
    std::string trace, html;
};

struct DiffOptions {
    std::string first, second;
};

/// `fixstep verify` and `fixstep diff`. They return the exit status, or throw a `Failure`.
int verify(const VerifyOptions& options);
int diff(const DiffOptions& options);

/// With the body's name, if it has one.
void print_difference(const Difference& difference, std::span<const std::string> body_names);

}  // namespace fixstep::cli
