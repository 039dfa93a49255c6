#pragma once

// Values from C, checked, and back to C, by their mirrors.

#include <bit>
#include <concepts>
#include <new>
#include <optional>
#include <span>
#include <utility>

#include "capi/failure.hpp"
#include "capi/mirror.hpp"
#include "capi/scratch.hpp"

namespace fixstep::capi {

template <class Type>
concept Optional = std::same_as<Type, std::optional<typename Type::value_type>>;
template <class Type>
concept Span = std::same_as<Type, std::span<typename Type::element_type>>;
template <class Type>
concept AnyId = requires(Type id) { id.slot + id.generation; };
/// A mirror with its own `read` and `write`.
template <class Cpp>
concept ByHand = requires { &Mirror<Cpp>::write; };

template <class C, class Cpp>
fxs_status from_c(const char* name, const C& c, Cpp& cpp, Scratch& scratch);
/// An array that needs converting goes in `arrays`, and without that is left empty, which stands for its default.
template <class C, class Cpp>
void to_c(const Cpp& cpp, C& c, Scratch* arrays = nullptr);

template <class Cpp>
fxs_status narrow(const char* name, std::integral auto c, Cpp& cpp) {
    cpp = static_cast<Cpp>(c);
    if (std::in_range<Cpp>(c)) return FXS_OK;
    const char* const cause = sizeof(Cpp) == 1   ? "is {}, and has 8 bits"
                              : sizeof(Cpp) == 2 ? "is {}, and has 16 bits"
                                                 : "is {}, and must not be negative";
    return refuse(name, cause, static_cast<int64_t>(c), Error::out_of_range);
}

template <class Enum>
std::optional<Enum> known(int32_t c) {
    const auto value = static_cast<Enum>(c);
    return static_cast<int32_t>(value) == c && Mirror<Enum>::is_known(value) ? std::optional(value) : std::nullopt;
}

/// An empty array leaves the default.
template <class C, class Cpp>
fxs_status array_from_c(const char* name, const C* items, size_t count, std::span<const Cpp>& cpp, Scratch& scratch) {
    if (count == 0) return FXS_OK;
    if (items == nullptr) return refuse_null(name);
    if constexpr (Twins<C, Cpp>) {
        cpp = {reinterpret_cast<const Cpp*>(items), count};
    } else {
        Cpp* const copies = scratch.take<Cpp>(count);
        if (copies == nullptr) return fail_to_allocate(count * sizeof(Cpp));
        for (size_t index = 0; index < count; ++index) {
            if (from_c(name, items[index], *new (copies + index) Cpp(), scratch) != FXS_OK) return blame_item(index);
        }
        cpp = {copies, count};
    }
    return FXS_OK;
}

template <class C, class Cpp>
fxs_status optional_from_c(const char* name, const C& c, std::optional<Cpp>& cpp, Scratch& scratch) {
    const auto read_if = [&](bool is_set, const auto& value) {
        cpp.reset();
        return is_set ? from_c(name, value, cpp.emplace(Cpp{}), scratch) : success;
    };
    if constexpr (std::integral<C>) {
        return read_if(c != FXS_UNSET, c);
    } else if constexpr (AnyId<C>) {
        return read_if(c.generation != 0, c);
    } else {
        return read_if(c.is_set != 0, c.value);
    }
}

template <class C, class Cpp>
fxs_status fields_from_c(const char* name, const C& c, Cpp& cpp, Scratch& scratch) {
    if constexpr (HasStructSize<C>) {
        if (c.struct_size != sizeof(C)) {
            return refuse(name, "has a struct_size of {}: start from its fxs_default_ function", c.struct_size);
        }
    }
    fxs_status status = FXS_OK;
    Mirror<Cpp>::all_fields(c, cpp, [&](const char* field, const auto& from, auto& to) {
        status = from_c(field, from, to, scratch);
        return status == FXS_OK;
    });
    return status;
}

template <class C, class Cpp>
fxs_status from_c(const char* name, const C& c, Cpp& cpp, Scratch& scratch) {
    if constexpr (Twins<C, Cpp>) {
        cpp = std::bit_cast<Cpp>(c);
        return FXS_OK;
    } else if constexpr (std::same_as<Cpp, bool>) {
        cpp = c != 0;
        return FXS_OK;
    } else if constexpr (std::integral<Cpp>) {
        return narrow(name, c, cpp);
    } else if constexpr (std::is_enum_v<Cpp>) {
        cpp = static_cast<Cpp>(c);
        return known<Cpp>(c) ? success : refuse(name, "is {}, which is unknown", c);
    } else if constexpr (Optional<Cpp>) {
        return optional_from_c(name, c, cpp, scratch);
    } else if constexpr (Span<Cpp>) {
        return array_from_c(name, c.items, c.count, cpp, scratch);
    } else if constexpr (ByHand<Cpp>) {
        return Mirror<Cpp>::read(name, c, cpp, scratch);
    } else {
        return fields_from_c(name, c, cpp, scratch);
    }
}

template <class C, class Cpp>
void optional_to_c(const std::optional<Cpp>& cpp, C& c) {
    if constexpr (std::integral<C>) {
        c = FXS_UNSET;
        if (cpp) to_c(*cpp, c);
    } else if constexpr (AnyId<C>) {
        to_c(cpp.value_or(Cpp{}), c);
    } else {
        c = {.is_set = cpp.has_value()};
        to_c(cpp.value_or(Cpp{}), c.value);
    }
}

template <class C, class Cpp>
void fields_to_c(const Cpp& cpp, C& c, Scratch* arrays = nullptr) {
    if constexpr (HasStructSize<C>) c.struct_size = sizeof(C);
    if constexpr (requires { c.reserved; }) c.reserved = 0;
    Mirror<Cpp>::all_fields(c, cpp, [&](const char* /*field*/, auto& to, const auto& from) {
        to_c(from, to, arrays);
        return true;
    });
}

template <class C, class Cpp>
const C* array_to_c(std::span<const Cpp> cpp, Scratch* arrays) {
    if constexpr (Twins<C, Cpp>) {
        return reinterpret_cast<const C*>(cpp.data());
    } else {
        C* const items = arrays == nullptr ? nullptr : arrays->take<C>(cpp.size());
        for (size_t index = 0; items != nullptr && index < cpp.size(); ++index) to_c(cpp[index], items[index], arrays);
        return items;
    }
}

template <class C, class Cpp>
void to_c(const Cpp& cpp, C& c, [[maybe_unused]] Scratch* arrays) {
    // A struct goes field by field even to its twin: a wider read of what was just written would stall.
    if constexpr (Twins<C, Cpp> && (std::same_as<C, Cpp> || !requires { typename Mirror<Cpp>::Cpp; })) {
        c = std::bit_cast<C>(cpp);
    } else if constexpr (std::integral<Cpp> || std::is_enum_v<Cpp>) {
        c = static_cast<C>(cpp);
    } else if constexpr (Optional<Cpp>) {
        optional_to_c(cpp, c);
    } else if constexpr (Span<Cpp>) {
        c.items = array_to_c<std::remove_const_t<std::remove_pointer_t<decltype(c.items)>>>(cpp, arrays);
        c.count = c.items == nullptr ? 0 : cpp.size();
    } else if constexpr (ByHand<Cpp>) {
        Mirror<Cpp>::write(cpp, c);
    } else {
        fields_to_c(cpp, c, arrays);
    }
}

template <class Cpp>
CType<Cpp> to_c(const Cpp& cpp) {
    CType<Cpp> c;
    to_c(cpp, c);
    return c;
}

/// Gives the caller a list that the library holds.
template <class Cpp, class C>
fxs_status copy_list(std::span<const Cpp> list, const char* name, C* items, size_t capacity, size_t* count) {
    if (items == nullptr && capacity != 0) return refuse_null(name);
    if (count == nullptr) return refuse_null("count");
    for (size_t index = 0; index < list.size() && index < capacity; ++index) to_c(list[index], items[index]);
    *count = list.size();
    return check_room(name, capacity, list.size());
}

template <class Cpp, Twins<Cpp> C>
Cpp twin(const C& c) {
    return std::bit_cast<Cpp>(c);
}

}  // namespace fixstep::capi
