#pragma once

// A C function as one line. Each argument is checked and converted to the type of the C++ parameter in its place, and
// the result is converted back:
//
//     FXS_DO(&World::teleport, world, body, position)
//     FXS_ASK(state, &World::body, world, body)
//
// A call that takes a few nanoseconds names its inline form in world/frequent, and the C function is `gnu::flatten`.
// A pointer must not be null, unless it stands for an optional. One to a mutable parameter is written back.

#include <array>
#include <cstring>

#include "capi/convert.hpp"

// Nearly all of this folds away once it is inlined, which a compiler that is saving space would not find out.
#define FXS_INLINE [[gnu::always_inline]] inline

namespace fixstep::capi {

/// The argument for a span.
template <class Item>
struct Array {
    Item* items;
    size_t count;
};
template <class Item>
auto array(Item* items, size_t count) {
    if constexpr (std::is_void_v<Item>) {
        return array(static_cast<std::conditional_t<std::is_const_v<Item>, const std::byte, std::byte>*>(items), count);
    } else {
        return Array<Item>{items, count};
    }
}

/// An argument for which null means the C++ type's default.
template <class C>
struct OrDefault {
    const C* pointer;
};
template <class C>
OrDefault<C> or_default(const C* pointer) {
    return {pointer};
}

/// Specialised for each opaque C type, with the `object` that it stands for.
template <class C>
struct Handle;

template <class C>
auto& object_of(C* handle) {
    return Handle<C>::object(handle);
}
template <class C>
const auto& object_of(const C* handle) {
    return Handle<C>::object(const_cast<C*>(handle));
}

/// How many bytes of the stack a parameter's arrays may take.
template <class Cpp>
inline constexpr size_t local_bytes = 0;

template <class C>
struct Named {
    const char* name;
    C value;
};
template <class C>
Named<C> named(const char* name, C value) {
    return {name, value};
}

template <class Parameter, class C>
class Argument {
public:
    using Cpp = std::remove_cvref_t<Parameter>;

    FXS_INLINE Argument() {}  // NOLINT(*-member-init, *-equals-default): leaves the local bytes as they are

    FXS_INLINE fxs_status load(const char* name, const C& c) {
        if constexpr (requires { c.pointer; }) {
            return c.pointer == nullptr ? success : from_c(name, *c.pointer, value_, scratch_);
        } else if constexpr (!std::is_pointer_v<C> || std::same_as<C, Cpp>) {
            return from_c(name, c, value_, scratch_);
        } else if constexpr (std::same_as<Cpp, std::string_view>) {
            if (c != nullptr) value_ = c;
            return c == nullptr ? refuse_null(name) : success;
        } else if constexpr (Optional<Cpp>) {
            return c == nullptr ? success : from_c(name, *c, value_.emplace(), scratch_);
        } else {
            return c == nullptr ? refuse_null(name) : from_c(name, *c, value_, scratch_);
        }
    }
    Cpp& get() { return value_; }
    FXS_INLINE fxs_status store(const char* /*name*/, const C& c, const auto& /*result*/) {
        if constexpr (std::same_as<Parameter, Cpp&>) to_c(value_, *c);
        return FXS_OK;
    }

private:
    Cpp value_{};
    alignas(std::max_align_t) std::array<std::byte, local_bytes<Cpp>> local_;
    Scratch scratch_{local_};
};

template <class Parameter, class C>
    requires(!std::is_pointer_v<Parameter>) && requires { &Handle<std::remove_const_t<C>>::object; }
class Argument<Parameter, C*> {
public:
    FXS_INLINE fxs_status load(const char* name, C* c) {
        handle_ = c;
        return c == nullptr ? refuse_null(name) : success;
    }
    auto& get() {
        if constexpr (std::convertible_to<decltype(object_of(handle_)), Parameter>) {
            return object_of(handle_);
        } else {
            return object_of(handle_).engine();
        }
    }
    FXS_INLINE fxs_status store(const char* /*name*/, C* /*c*/, const auto& /*result*/) { return FXS_OK; }

private:
    C* handle_ = nullptr;
};

/// A struct that is the same in both languages is read where it lies.
template <class Cpp, class C>
    requires Twins<C, Cpp> && (!requires { &Handle<C>::object; })
class Argument<const Cpp&, const C*> {
public:
    FXS_INLINE fxs_status load(const char* name, const C* c) {
        value_ = reinterpret_cast<const Cpp*>(c);
        return c == nullptr ? refuse_null(name) : success;
    }
    const Cpp& get() { return *value_; }
    FXS_INLINE fxs_status store(const char* /*name*/, const C* /*c*/, const auto& /*result*/) { return FXS_OK; }

private:
    const Cpp* value_ = nullptr;
};

/// The library works in the caller's own array. If the types differ, what it wrote is then widened in place.
template <class Cpp, class C>
class Argument<std::span<Cpp>, Array<C>> {
public:
    FXS_INLINE fxs_status load(const char* name, Array<C> c) {
        static_assert(is_twin || (!std::is_const_v<C> && sizeof(Cpp) <= sizeof(C) && alignof(Cpp) <= alignof(C)));
        if (c.items == nullptr && c.count != 0) return refuse_null(name);
        items_ = {reinterpret_cast<Cpp*>(c.items), c.count};
        return FXS_OK;
    }
    std::span<Cpp> get() { return items_; }

    template <class Value>
    FXS_INLINE fxs_status store(const char* name, Array<C> c, const Value& result) {
        if constexpr (std::is_const_v<C> || std::is_empty_v<Value>) {
            return FXS_OK;
        } else if constexpr (requires { result.hit_count; }) {
            widen(c, result.hit_count);
            return FXS_OK;  // The move was made, and says for itself if hits were left out.
        } else if constexpr (requires { result.point_count; }) {
            widen(c, result.point_count);
            return check_room(name, c.count, result.point_count);
        } else {
            widen(c, result);
            return check_room(name, c.count, result);
        }
    }

private:
    static constexpr bool is_twin = Twins<std::remove_const_t<C>, std::remove_const_t<Cpp>>;

    void widen(Array<C> c, size_t length) {
        if constexpr (!is_twin) {
            for (size_t index = length < c.count ? length : c.count; index-- > 0;) {
                Cpp item;
                std::memcpy(&item, &items_[index], sizeof(Cpp));
                const C wide = to_c(item);
                std::memcpy(&c.items[index], &wide, sizeof(C));
            }
        }
    }

    std::span<Cpp> items_;
};

struct Nothing {};

template <class... Types>
struct List {};

template <class Value, class... Parameters>
List<Parameters...> parameters_of(Value (*)(Parameters...));
template <class Value, class Object, class... Parameters>
List<Object&, Parameters...> parameters_of(Value (Object::*)(Parameters...));
template <class Value, class Object, class... Parameters>
List<const Object&, Parameters...> parameters_of(Value (Object::*)(Parameters...) const);

template <class Function>
FXS_INLINE decltype(auto) call(Function function, auto&& first, auto&&... rest) {
    if constexpr (std::is_member_function_pointer_v<Function>) {
        return (first.*function)(rest...);
    } else {
        return function(first, rest...);
    }
}

/// Picks one of several functions of one name: `overload<BodyId, Response>(&World::set_response)`.
template <class... Parameters>
struct Overload {
    template <class Value>
    constexpr auto operator()(Value (*function)(Parameters...)) const {
        return function;
    }
    template <class Value, class Object>
    constexpr auto operator()(Value (Object::*function)(Parameters...)) const {
        return function;
    }
    template <class Value, class Object>
    constexpr auto operator()(Value (Object::*function)(Parameters...) const) const {
        return function;
    }
};
template <class... Parameters>
inline constexpr Overload<Parameters...> overload;

/// An argument with its name and its C value.
template <class Parameter, class C>
struct Bound {
    FXS_INLINE explicit Bound(Named<C> given) : c(given) {}

    Named<C> c;
    Argument<Parameter, C> argument;
};

template <class Out, class Value>
FXS_INLINE fxs_status finish(const Value& value, Out* out, auto&... bound) {
    if constexpr (!std::is_void_v<Out>) {
        if (!AnyId<Out> || out != nullptr) to_c(value, *out);
    }
    fxs_status status = FXS_OK;
    static_cast<void>((((status = bound.argument.store(bound.c.name, bound.c.value, value)) == FXS_OK) && ...));
    return status;
}

template <class Function, class Out>
FXS_INLINE fxs_status run(Function function, Out* out, auto&&... bound) {
    fxs_status status = FXS_OK;
    const bool are_good = (((status = bound.argument.load(bound.c.name, bound.c.value)) == FXS_OK) && ...);
    if (!are_good) return status;

    using Returned = decltype(call(function, bound.argument.get()...));
    if constexpr (std::is_void_v<Returned>) {
        call(function, bound.argument.get()...);
        return finish(Nothing{}, out, bound...);
    } else {
        const auto& result = call(function, bound.argument.get()...);
        if constexpr (std::same_as<Returned, Status>) {
            return result ? finish(Nothing{}, out, bound...) : fail(result);
        } else if constexpr (requires { result.status().error() == Error::none&& result.ok(); }) {
            return result.ok() ? finish(*result, out, bound...) : fail(result.status());
        } else {
            return finish(result, out, bound...);
        }
    }
}

template <class... Parameters, class Function, class Out, class... Cs>
FXS_INLINE fxs_status forward_as(List<Parameters...> /*types*/, Function function, Out* out, Named<Cs>... cs) {
    return run(function, out, Bound<Parameters, Cs>(cs)...);
}

template <class Function, class Out, class... Cs>
FXS_INLINE fxs_status forward(Function function, Named<Out*> out, Named<Cs>... cs) {
    if constexpr (AnyId<Out>) {
        if (out.value != nullptr) *out.value = {};
    } else if constexpr (!std::is_void_v<Out>) {
        if (out.value == nullptr) return refuse_null(out.name);
    }
    return forward_as(decltype(parameters_of(function))(), function, out.value, cs...);
}

}  // namespace fixstep::capi

#define FXS_NAME_ARGUMENT(argument) , named(#argument, argument)
#define FXS_DO(function, ...) forward(function, Named<void*> {} FXS_EACH(FXS_NAME_ARGUMENT, __VA_ARGS__))
#define FXS_ASK(out, function, ...) forward(function FXS_EACH(FXS_NAME_ARGUMENT, out, __VA_ARGS__))

/// For the functions that are written out.
#define FXS_REQUIRE_ONE(pointer) \
    if ((pointer) == nullptr) return refuse_null(#pointer);
#define FXS_REQUIRE(...) FXS_EACH(FXS_REQUIRE_ONE, __VA_ARGS__) static_assert(true)
