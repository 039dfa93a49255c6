#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <variant>

namespace fixstep::formats {

/// The most that a reader takes of one file. A resolver can refuse a larger one unread.
inline constexpr size_t max_file_bytes = size_t{128} << 20;

/// Both count from 1; 0 where a fault has no line, or no column.
struct Place {
    uint32_t line = 0;
    uint32_t column = 0;
};

/// Why a file was refused.
struct Problem {
    std::string file;
    Place place;
    std::string cause;

    /// "file:line:column: cause", on one line.
    [[nodiscard]] std::string message() const;
};

/// What was read, or why it could not be.
template <class Value>
class [[nodiscard]] Loaded {
public:
    Loaded(Value value) : held_(std::move(value)) {}        // NOLINT(*-explicit-*): reads as a plain return
    Loaded(Problem problem) : held_(std::move(problem)) {}  // NOLINT(*-explicit-*)

    explicit operator bool() const { return held_.index() == 0; }
    [[nodiscard]] const Problem& problem() const { return std::get<Problem>(held_); }
    Value& operator*() { return std::get<Value>(held_); }
    const Value& operator*() const { return std::get<Value>(held_); }
    Value* operator->() { return &**this; }
    const Value* operator->() const { return &**this; }

private:
    std::variant<Value, Problem> held_;
};

/// Gives the bytes of a file, from a disk, an archive or memory. A path that one file gives for another arrives
/// joined to the first one's folder.
using Resolver = std::function<Loaded<std::string>(const std::string& path)>;

}  // namespace fixstep::formats
