#pragma once

#include <initializer_list>

#include <fixstep/base/status.hpp>
#include <fixstep/math/fixed.hpp>

namespace fixstep {

struct CheckedValue {
    Fixed value;
    const char* cause;
};

inline Status first_negative(std::initializer_list<CheckedValue> values) {
    for (const auto& [value, cause] : values) {
        if (value < Fixed()) return Status::with_fixed(Error::invalid_argument, cause, value.raw());
    }
    return {};
}

}  // namespace fixstep
