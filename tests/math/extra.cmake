find_package(fmt REQUIRED)
target_link_libraries(math_tests PRIVATE fmt::fmt)
set_target_properties(math_tests PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)

# The whole accuracy table, which takes minutes: cmake --build build/release -t math_accuracy
add_executable(math_accuracy EXCLUDE_FROM_ALL math/report/main.cpp math/accuracy.cpp)
target_include_directories(math_accuracy PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(math_accuracy PRIVATE fixstep)
fixstep_warnings(math_accuracy)

# The same tests on another build of the layer. Each is its own program, or the linker would merge the builds.
function(fixstep_math_variant name option)
    add_executable(math_${name}_tests math/sameness_test.cpp ${ARGN})
    target_compile_features(math_${name}_tests PRIVATE cxx_std_20)
    target_compile_options(math_${name}_tests PRIVATE ${option})
    target_include_directories(math_${name}_tests
        PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(math_${name}_tests PRIVATE hwy::hwy GTest::gtest_main)
    gtest_discover_tests(math_${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST)
endfunction()

fixstep_math_variant(small_machine -DFIXSTEP_SMALL_MACHINE=1 math/arithmetic_test.cpp)
if(NOT MSVC)
    fixstep_math_variant(fast_math -ffast-math math/batch_test.cpp
        ../src/math/batch.cpp ../src/base/simd.cpp ../src/base/status.cpp)
endif()
