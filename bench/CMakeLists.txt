# Every *_bench.cpp file registers its rows with the harness. A NAME.cmake file beside it links that file's peers.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fixstep_bench ${sources})
target_link_libraries(fixstep_bench PRIVATE fixstep)
fixstep_warnings(fixstep_bench)
target_include_directories(fixstep_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(fixstep_bench PRIVATE FIXSTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                 FIXSTEP_SCRATCH="${CMAKE_CURRENT_BINARY_DIR}")
# Each is compiled alone, so that what is inlined into one timing does not depend on the others.
if(NOT FIXSTEP_UNITE_LAYERS)
    set_target_properties(fixstep_bench PROPERTIES UNITY_BUILD OFF)
endif()
file(GLOB peers CONFIGURE_DEPENDS *.cmake)
foreach(peer IN LISTS peers)
    include(${peer})
endforeach()
