#pragma once

// Text that C++ owns. On the way out, C gets a view of it.

#include <string>
#include <vector>

#include "capi/mirrors.hpp"

namespace fixstep::capi {

template <>
struct Mirror<std::string> {
    static fxs_status read(const char* name, const fxs_text& c, std::string& cpp, Scratch& /*scratch*/) {
        if (c.items == nullptr && c.count != 0) return refuse_null(name);
        cpp = std::string_view(c.items, c.count);
        return FXS_OK;
    }
    static void write(const std::string& cpp, fxs_text& c) { c = {cpp.empty() ? nullptr : cpp.data(), cpp.size()}; }
};

template <>
struct Mirror<std::vector<std::string>> {
    static fxs_status read(const char* name, const fxs_text_span& c, std::vector<std::string>& cpp, Scratch& scratch) {
        if (c.items == nullptr && c.count != 0) return refuse_null(name);
        for (size_t index = 0; index < c.count; ++index) {
            if (from_c(name, c.items[index], cpp.emplace_back(), scratch) != FXS_OK) return blame_item(index);
        }
        return FXS_OK;
    }
    static void write(const std::vector<std::string>& /*cpp*/, fxs_text_span& c) { c = {}; }
};

}  // namespace fixstep::capi
