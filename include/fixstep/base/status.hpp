#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace fixstep {

enum class Error : uint8_t {
    none,
    invalid_argument,  ///< Wrong in itself, such as a negative limit or a degenerate shape.
    out_of_range,      ///< Past a stated limit.
    stale_id,          ///< The id names nothing, or something that was destroyed.
    full,              ///< A capacity or buffer is used up.
    out_of_memory,
    mismatch,  ///< A snapshot of another world or level, or an input that is not the one given before.
    damaged,   ///< Stored bytes that are cut short, altered, or of another kind.
    too_new,   ///< Stored by a later release, in a form that this one does not know.
    too_old,   ///< A tick from before the history that is kept.
    desync,    ///< Two runs that should be the same are not.
};

/// The outcome of a call. A refused call changes nothing.
class Status {
public:
    constexpr Status() = default;

    /// `cause` is a string literal. A "{}" in it stands for the value.
    constexpr Status(Error error, const char* cause, int64_t value = 0) : error_(error), cause_(cause), value_(value) {}

    /// The same for a value with 16 fraction bits, which is printed as a decimal.
    static constexpr Status with_fixed(Error error, const char* cause, int64_t raw) {
        Status status(error, cause, raw);
        status.is_fixed_ = true;
        return status;
    }

    [[nodiscard]] constexpr bool ok() const { return error_ == Error::none; }
    constexpr explicit operator bool() const { return ok(); }
    [[nodiscard]] constexpr Error error() const { return error_; }

    /// A sentence that names the argument and its value.
    [[nodiscard]] std::string message() const;

    /// The same without allocating. Returns the whole length, of which `out` gets what fits before a final zero.
    size_t write_message(std::span<char> out) const;

private:
    Error error_ = Error::none;
    bool is_fixed_ = false;
    const char* cause_ = "no error";
    int64_t value_ = 0;
};

/// A value, or the reason why there is none. The value of a failure is `Value{}`: for an id, one that names nothing.
template <class Value>
class Result {
public:
    constexpr Result(const Value& value) : value_(value) {}  // NOLINT(*-explicit-*): reads as a plain return
    constexpr Result(Status status) : status_(status) {}     // NOLINT(*-explicit-*)

    [[nodiscard]] constexpr bool ok() const { return status_.ok(); }
    [[nodiscard]] constexpr const Status& status() const { return status_; }
    [[nodiscard]] constexpr const Value& value() const { return value_; }
    constexpr const Value* operator->() const { return &value_; }
    constexpr const Value& operator*() const { return value_; }
    constexpr operator Value() const { return value_; }  // NOLINT(*-explicit-*): passes an id straight on

private:
    Value value_{};
    Status status_;
};

}  // namespace fixstep
