#pragma once

// The objects behind C's opaque pointers.

#include <fixstep/c/world.h>

#include <cstdlib>
#include <new>

#include <fixstep/navigate.hpp>
#include <fixstep/world.hpp>

#include "capi/forward.hpp"

/// It only refers to its world, which may be part of something larger.
struct fxs_world {  // NOLINT(*-identifier-naming)
    fixstep::World* object;
    void (*destroy)(fxs_world* self);  ///< Null if the world is not the game's to destroy.
};

namespace fixstep::capi {

template <>
struct Handle<fxs_world> {
    static World& object(fxs_world* handle) { return *handle->object; }
};

/// A handle that is the address of its object.
template <class C, class Object>
struct DirectHandle {
    static Object& object(C* handle) { return *reinterpret_cast<Object*>(handle); }

    /// Makes one on the heap, and keeps it if `load(handle)` succeeds.
    static fxs_status create(const char* name, C** handle, const auto& load) {
        if (handle == nullptr) return refuse_null(name);
        *handle = nullptr;
        void* const bytes = std::malloc(sizeof(Object));
        if (bytes == nullptr) return fail_to_allocate(sizeof(Object));
        auto* const made = reinterpret_cast<C*>(new (bytes) Object());
        const fxs_status status = load(made);
        if (status == FXS_OK) {
            *handle = made;
        } else {
            destroy(made);
        }
        return status;
    }

    static void destroy(C* handle) {
        if (handle == nullptr) return;
        object(handle).~Object();
        std::free(handle);
    }
};

template <>
struct Handle<fxs_level> : DirectHandle<fxs_level, Level> {};
template <>
struct Handle<fxs_path_grid> : DirectHandle<fxs_path_grid, PathGrid> {};
template <>
struct Handle<fxs_flow_field> : DirectHandle<fxs_flow_field, FlowField> {};
template <>
struct Handle<fxs_router> : DirectHandle<fxs_router, Router> {};

/// The argument for a block that is not given.
inline constexpr Array<std::byte> heap{};

}  // namespace fixstep::capi
