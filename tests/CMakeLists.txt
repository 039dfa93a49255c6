fixstep_need(GTest GTest::gmock google/googletest v1.14.0 INSTALL_GTEST)
fixstep_need(rapidcheck rapidcheck emil-e/rapidcheck 08b5058)
find_library(FIXSTEP_MPFR mpfr REQUIRED)
include(GoogleTest)

# One program for each folder: tests/collide becomes collide_tests.
file(GLOB_RECURSE all_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM all_tests REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.c)
    add_executable(${folder}_tests ${sources})
    target_include_directories(${folder}_tests PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/bench
                                                       ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${folder}_tests PRIVATE fixstep::formats hwy::hwy GTest::gtest_main GTest::gmock rapidcheck
                                                  ${FIXSTEP_MPFR})
    target_compile_definitions(${folder}_tests PRIVATE FIXSTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    fixstep_warnings(${folder}_tests)
    # Optimising assertions any further takes longer than running them.
    target_compile_options(${folder}_tests PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O1>)
    # What one folder alone needs.
    include(${CMAKE_CURRENT_SOURCE_DIR}/${folder}/extra.cmake OPTIONAL)
    gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST)
endforeach()

# A sanitized library cannot be linked into a plain program, and the samples are the same in every build.
if(FIXSTEP_INSTALL AND NOT CMAKE_BUILD_TYPE STREQUAL "Sanitize")
    add_subdirectory(package)
    add_test(NAME Manual.SamplesCompile COMMAND python3 ${PROJECT_SOURCE_DIR}/tools/check_samples.py
                                                --cc ${CMAKE_C_COMPILER} --cxx ${CMAKE_CXX_COMPILER})
endif()
