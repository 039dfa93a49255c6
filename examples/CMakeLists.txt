# Each file is a program that checks its own result, so ctest runs them all.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE fixstep::fixstep)
    fixstep_warnings(example_${name})
    add_test(NAME example_${name} COMMAND example_${name})
endforeach()

# It needs a POSIX terminal.
if(UNIX)
    add_subdirectory(cave)
endif()
add_subdirectory(netplay)
