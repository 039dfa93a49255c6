# Each dependency is an installed package where there is one, and otherwise a pinned release.
include(FetchContent)

macro(fixstep_fetch name repository tag)
    FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag} ${ARGN})
    FetchContent_MakeAvailable(${name})
endmacro()

macro(fixstep_need_highway)
    find_package(hwy 1.0.3 CONFIG QUIET)
    if(NOT TARGET hwy::hwy)
        foreach(part CONTRIB EXAMPLES TESTS)
            set(HWY_ENABLE_${part} OFF CACHE BOOL "")
        endforeach()
        fixstep_fetch(highway google/highway 1.2.0)
        if(NOT TARGET hwy::hwy)
            add_library(hwy::hwy ALIAS hwy)
        endif()
    endif()
endmacro()

# xxHash is used from its header alone.
macro(fixstep_need_xxhash)
    find_path(FIXSTEP_XXHASH_INCLUDE xxhash.h)
    if(NOT FIXSTEP_XXHASH_INCLUDE)
        fixstep_fetch(xxhash Cyan4973/xxHash v0.8.2)
        set(FIXSTEP_XXHASH_INCLUDE ${xxhash_SOURCE_DIR})
    endif()
endmacro()
