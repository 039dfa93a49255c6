function(fixstep_library_options target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    if(NOT CMAKE_SYSTEM_NAME STREQUAL "Generic")
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -fno-exceptions -fno-math-errno
                                                 $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
    endif()
    fixstep_warnings(${target})
    # Some of the sources for the console and the web have options of their own, which precompiled headers must share.
    if(NOT FIXSTEP_GBA AND NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32")
        fixstep_precompile(${target})
    endif()
endfunction()

fixstep_need_highway()
fixstep_need_headers(FIXSTEP_XXHASH_INCLUDE xxhash.h Cyan4973/xxHash v0.8.2)

set(layers base math collide baked move steer navigate crowd world rollback capi)
list(TRANSFORM layers APPEND /*.cpp OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
# For builds that only play the pinned scenes.
foreach(folder IN LISTS FIXSTEP_FOLDERS_LEFT_OUT)
    list(FILTER sources EXCLUDE REGEX "/src/${folder}/")
endforeach()

add_library(fixstep ${sources})
include(CoreAlias)
target_compile_features(fixstep PUBLIC cxx_std_20)
target_include_directories(fixstep
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(fixstep SYSTEM PRIVATE ${FIXSTEP_XXHASH_INCLUDE})
target_link_libraries(fixstep PRIVATE hwy::hwy)
set_property(SOURCE capi/failure.cpp PROPERTY COMPILE_DEFINITIONS FIXSTEP_VERSION="${PROJECT_VERSION}")
fixstep_library_options(fixstep)
# Its pragma must come before any header.
set_property(SOURCE math/batch.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
# GCC packs the two coordinates of a sweep into one vector, and then stalls on reading back what it stored as two.
target_compile_options(fixstep PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
# On Windows, GCC spills AVX vectors to a stack that it cannot align (its bug 54412).
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(fixstep PRIVATE -Wa,-muse-unaligned-vector-move)
endif()

if(FIXSTEP_GBA)
    # The kernels are built for speed and the rest for size. What is turned off wants more registers than it has.
    set_property(SOURCE world/steering/passes.cpp world/motion/kernels.cpp world/motion/track_index.cpp
                        world/crowd/avoid_pass.cpp world/crowd/progress.cpp crowd/avoidance.cpp
                 APPEND PROPERTY COMPILE_OPTIONS -O2 -freorder-blocks-algorithm=simple -fira-region=one -fno-ivopts
                        -fno-schedule-insns -fno-move-loop-invariants -fno-tree-loop-im -fno-tree-pre -fno-gcse
                        -fno-code-hoisting -fno-tree-reassoc -fno-tree-loop-distribute-patterns)
    set_property(SOURCE crowd/avoidance.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-tree-sink)
endif()

if(FIXSTEP_FORMATS)
    add_subdirectory(formats)
endif()
