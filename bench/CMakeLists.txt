# Every *_bench.cpp file registers its rows with the harness. A NAME.cmake file beside it links that file's peers.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fixstep_bench ${sources})
target_link_libraries(fixstep_bench PRIVATE fixstep)
fixstep_warnings(fixstep_bench)
# The peers' headers do not mix.
set_target_properties(fixstep_bench PROPERTIES UNITY_BUILD OFF)
file(GLOB peers CONFIGURE_DEPENDS *.cmake)
foreach(peer IN LISTS peers)
    include(${peer})
endforeach()
