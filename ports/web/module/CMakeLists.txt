# The package's WebAssembly modules. Each exports the C functions that ../tools/generate.ts lists for it.
function(fixstep_module name)
    set(exports ${CMAKE_CURRENT_SOURCE_DIR}/../src/engine/generated/${name}.exports)
    add_executable(fixstep_web_${name} runtime.cpp copies.cpp games.cpp ${ARGN})
    target_include_directories(fixstep_web_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(fixstep_web_${name} PRIVATE fixstep hwy::hwy)
    # At -O0 Clang does not run whatever wasm-opt it finds: ../tools/build.ts does that. Up to 2 GB, every address is a
    # positive 32-bit number in JavaScript.
    target_link_options(fixstep_web_${name} PRIVATE -mexec-model=reactor -O0 @${exports}
                        LINKER:--max-memory=2147483648,--strip-debug,--keep-section=name,--compress-relocations)
    set_target_properties(fixstep_web_${name} PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm LINK_DEPENDS ${exports})
    fixstep_warnings(fixstep_web_${name})
endfunction()

fixstep_module(core)
fixstep_module(readers files.cpp picture.cpp)
target_link_libraries(fixstep_web_readers PRIVATE fixstep::formats)
set_source_files_properties(copies.cpp PROPERTIES COMPILE_OPTIONS "-mbulk-memory;-fno-builtin;-fno-vectorize"
                                                  SKIP_UNITY_BUILD_INCLUSION ON)

# A page downloads it all, so the preset compiles for size, at -Os. Code that no tick waits on is made smaller still,
# and the loops over every body are compiled for speed. The presets make one unit of each folder: see Unity.cmake.
function(fixstep_optimise target level)
    get_target_property(folder ${target} BINARY_DIR)
    list(TRANSFORM ARGN REPLACE "^(.+\\.cpp)$" "${PROJECT_SOURCE_DIR}/src/\\1")
    list(TRANSFORM ARGN REPLACE "^([a-z_]+)$" "${folder}/CMakeFiles/${target}.dir/Unity/unity_src_\\1_cxx.cxx")
    set_property(SOURCE ${ARGN} TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS ${level})
endfunction()

fixstep_optimise(fixstep -Oz baked capi capi_rollback capi_standalone rollback rollback_replay rollback_stored
                 rollback_timeline steer world_audit world_steering)
fixstep_optimise(fixstep -O2 crowd/avoidance.cpp world/motion/track_index.cpp world/steering/passes.cpp)
# Clang would pack the two coordinates of a sweep into one vector, which x86 cannot multiply in 64 bits.
target_compile_options(fixstep PRIVATE -flto -fno-slp-vectorize)
target_compile_options(fixstep_formats PRIVATE -Oz)
