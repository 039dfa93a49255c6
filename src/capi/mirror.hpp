#pragma once

// How a C++ type is tied to its C counterpart. The fields are listed once, and serve both directions. If either side
// gains, loses or renames a field or an enumerator, or the C side has padding, the list stops compiling.

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "capi/each.hpp"

namespace fixstep::capi {

template <class Cpp>
struct Mirror {};

template <class Cpp>
using CType = typename Mirror<Cpp>::C;

/// Whether the two have the same bytes, so that arrays pass without a copy.
template <class C, class Cpp>
concept Twins = std::is_same_v<C, Cpp> || (Mirror<Cpp>::is_twin && std::is_same_v<C, CType<Cpp>>);

template <class C>
concept HasStructSize = requires(C c) { c.struct_size; };

/// The bytes of the two fields that only C has.
template <class C>
inline constexpr size_t own_bytes = (HasStructSize<C> ? 4 : 0) + (requires(C c) { c.reserved; } ? 4 : 0);

}  // namespace fixstep::capi

#define FXS_UNWRAP(...) __VA_ARGS__
#define FXS_VISIT_FIELD(field) &&visit(#field, c.field, cpp.field)
#define FXS_ADD_SIZE(field) +sizeof(C::field)
#define FXS_IS_TWIN_FIELD(field) \
    &&Twins<decltype(C::field), decltype(Cpp::field)>&& offsetof(C, field) == offsetof(Cpp, field)

/// `all` is in parentheses, and has every field of the C++ type. The rest are those that C has too.
#define FXS_FIELDS(CStruct, CppStruct, all, ...)                                                               \
    using C = CStruct;                                                                                         \
    using Cpp = CppStruct;                                                                                     \
    static void must_list_every_field(const Cpp& cpp) { [[maybe_unused]] const auto& [FXS_UNWRAP all] = cpp; } \
    static bool all_fields(auto& c, auto& cpp, const auto& visit) {                                            \
        return true FXS_EACH(FXS_VISIT_FIELD, __VA_ARGS__);                                                    \
    }

#define FXS_MIRROR_PART(CStruct, CppStruct, all, ...)                                \
    template <>                                                                      \
    struct Mirror<CppStruct> {                                                       \
        FXS_FIELDS(CStruct, CppStruct, all, __VA_ARGS__)                             \
        static_assert(sizeof(C) == own_bytes<C> FXS_EACH(FXS_ADD_SIZE, __VA_ARGS__), \
                      #CStruct " has padding or an unlisted field");                 \
    }
#define FXS_MIRROR(CStruct, CppStruct, ...) FXS_MIRROR_PART(CStruct, CppStruct, (__VA_ARGS__), __VA_ARGS__)
/// `left_out` is in parentheses. Those fields keep their C++ defaults.
#define FXS_MIRROR_WITHOUT(left_out, CStruct, CppStruct, ...) \
    FXS_MIRROR_PART(CStruct, CppStruct, (__VA_ARGS__, FXS_SPREAD left_out), __VA_ARGS__)

#define FXS_TWIN(CStruct, CppStruct, ...)                                                \
    template <>                                                                          \
    struct Mirror<CppStruct> {                                                           \
        FXS_FIELDS(CStruct, CppStruct, (__VA_ARGS__), __VA_ARGS__)                       \
        static constexpr bool is_twin = true;                                            \
        static_assert(sizeof(C) == sizeof(Cpp) FXS_EACH(FXS_IS_TWIN_FIELD, __VA_ARGS__), \
                      #CStruct " differs from " #CppStruct);                             \
    }

/// A number, or a pointer, with no fields to list.
#define FXS_OPAQUE_TWIN(CName, CppName)                  \
    template <>                                          \
    struct Mirror<CppName> {                             \
        using C = CName;                                 \
        static constexpr bool is_twin = true;            \
        static_assert(sizeof(CName) == sizeof(CppName)); \
    }

#define FXS_ENUM_PAIR(name, constant) \
    case Cpp::name:                   \
        static_assert(static_cast<int32_t>(Cpp::name) == (constant));
#define FXS_ENUM_CASE(pair) FXS_ENUM_PAIR pair

/// Takes pairs such as `(slide, FXS_SLIDE)`. The compiler warns of an enumerator that the switch lacks.
#define FXS_ENUM(CppEnum, ...)                       \
    template <>                                      \
    struct Mirror<CppEnum> {                         \
        using C = int32_t;                           \
        using Cpp = CppEnum;                         \
        static constexpr bool is_known(Cpp value) {  \
            switch (value) {                         \
                FXS_EACH(FXS_ENUM_CASE, __VA_ARGS__) \
                return true;                         \
            }                                        \
            return false;                            \
        }                                            \
    }
