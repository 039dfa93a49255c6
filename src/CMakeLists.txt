fixstep_need_highway()
fixstep_need_headers(FIXSTEP_XXHASH_INCLUDE xxhash.h Cyan4973/xxHash v0.8.2)

set(layers base math collide move steer navigate crowd world rollback capi)
list(TRANSFORM layers APPEND /*.cpp OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})

add_library(fixstep ${sources})
add_library(fixstep::fixstep ALIAS fixstep)
target_compile_features(fixstep PUBLIC cxx_std_20)
target_include_directories(fixstep
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(fixstep SYSTEM PRIVATE ${FIXSTEP_XXHASH_INCLUDE})
target_link_libraries(fixstep PRIVATE hwy::hwy)
if(NOT CMAKE_SYSTEM_NAME MATCHES "Generic|WASI")
    set_target_properties(fixstep PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
if(NOT MSVC)
    target_compile_options(fixstep PRIVATE -fno-exceptions -fno-math-errno)
    target_compile_options(fixstep PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
endif()
fixstep_warnings(fixstep)
