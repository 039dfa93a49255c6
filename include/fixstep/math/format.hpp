#pragma once

// `std::format` where the standard library has it, and {fmt} if its header comes before this one. "{}" gives the
// shortest text, and any other format is that of a double: "{:8.2f}". <fixstep/math.hpp> leaves this file out, since
// <format> is slow to compile.

#include <version>
#ifdef __cpp_lib_format
#include <format>
#endif

#include <fixstep/math/text.hpp>

namespace fixstep::detail {

template <class DoubleFormatter>
class Formatter {
public:
    constexpr auto parse(auto& context) {
        shortest_ = context.begin() == context.end() || *context.begin() == '}';
        return as_double_.parse(context);
    }

    auto format(HasText auto value, auto& context) const {
        if (shortest_) return write(to_string(value), context);
        if constexpr (std::same_as<decltype(value), Angle>) {
            return as_double_.format(to_double(Wide::from_raw(value.signed_raw() * 360)), context);
        } else {
            return as_double_.format(to_double(value), context);
        }
    }

    auto format(Vec2 vector, auto& context) const {
        context.advance_to(write("(", context));
        context.advance_to(format(vector.x, context));
        context.advance_to(write(", ", context));
        context.advance_to(format(vector.y, context));
        return write(")", context);
    }

private:
    static auto write(std::string_view text, auto& context) {
        auto out = context.out();
        for (const char letter : text) *out++ = letter;
        return out;
    }

    DoubleFormatter as_double_;
    bool shortest_ = true;
};

template <class Value>
concept Formattable = HasText<Value> || std::same_as<Value, Vec2>;

}  // namespace fixstep::detail

#ifdef __cpp_lib_format
template <fixstep::detail::Formattable Value>
struct std::formatter<Value, char> : fixstep::detail::Formatter<std::formatter<double>> {};
#endif

#ifdef FMT_VERSION
template <fixstep::detail::Formattable Value>
struct fmt::formatter<Value, char> : fixstep::detail::Formatter<fmt::formatter<double>> {};
#endif
