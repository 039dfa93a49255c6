set(core_layers base math collide move steer navigate crowd world)
list(TRANSFORM core_layers APPEND /*.cpp OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})

add_library(fixstep ${sources})
add_library(fixstep::fixstep ALIAS fixstep)
target_compile_features(fixstep PUBLIC cxx_std_20)
target_include_directories(fixstep
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(fixstep SYSTEM PRIVATE ${FIXSTEP_XXHASH_INCLUDE})
target_link_libraries(fixstep PRIVATE hwy::hwy)
set_target_properties(fixstep PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT MSVC)
    target_compile_options(fixstep PRIVATE -fno-exceptions -fno-math-errno -fno-semantic-interposition)
endif()
fixstep_warnings(fixstep)
