#pragma once

// Each of these keeps the cause for `fxs_last_error`, and returns the status.

#include <fixstep/c/base.h>

#include <string_view>

#include <fixstep/base/status.hpp>

namespace fixstep::capi {

/// FXS_OK with the type of a status, which an enumerator lacks.
inline constexpr fxs_status success = FXS_OK;

[[gnu::cold]] fxs_status fail(const Status& status);
/// For a message that is no literal. It is copied.
[[gnu::cold]] fxs_status fail(Error error, std::string_view text);
[[gnu::cold]] void keep_refusal(const char* name, const char* cause, int64_t value, Error error);
[[gnu::cold]] void keep_null_refusal(const char* name);

// These two return a status that the compiler can see, so it saves no registers to go on after them.

/// `cause` goes on from the name of an argument or field: "is {}, which is unknown".
[[gnu::always_inline]] inline fxs_status refuse(const char* name, const char* cause, int64_t value = 0,
                                                Error error = Error::invalid_argument) {
    keep_refusal(name, cause, value, error);
    return static_cast<fxs_status>(error);
}
[[gnu::always_inline]] inline fxs_status refuse_null(const char* name) {
    keep_null_refusal(name);
    return FXS_INVALID_ARGUMENT;
}

[[gnu::cold]] fxs_status fail_to_allocate(size_t size);
/// Says that the last failure was about this item of an array.
[[gnu::cold]] fxs_status blame_item(size_t index);

inline fxs_status report(const Status& status) { return status ? success : fail(status); }

/// Of a list that is `length` long. Without any room, only the length was wanted.
inline fxs_status check_room(const char* name, size_t capacity, size_t length) {
    if (length <= capacity || capacity == 0) return FXS_OK;
    return refuse(name, "is too short: it needs room for {}", static_cast<int64_t>(length), Error::full);
}

}  // namespace fixstep::capi
