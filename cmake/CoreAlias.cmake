# Defines fixstep::fixstep for the rest of the build.

# A C program links with the C driver, which leaves out these libraries.
function(fixstep_cxx_runtime variable)
    set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
    list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
    set(${variable} ${runtime} PARENT_SCOPE)
endfunction()

set(game_has_cxx ON)
if(NOT PROJECT_IS_TOP_LEVEL)
    get_directory_property(game DIRECTORY ${PROJECT_SOURCE_DIR} PARENT_DIRECTORY)
    get_directory_property(game_has_cxx DIRECTORY ${game} DEFINITION CMAKE_CXX_COMPILER_LOADED)
endif()

if(game_has_cxx)
    add_library(fixstep::fixstep ALIAS fixstep)
else()
    # CMake cannot link a C++ target into a project that is in C alone, so that gets the library as a plain file.
    fixstep_cxx_runtime(runtime)
    add_library(fixstep_for_c INTERFACE)
    add_dependencies(fixstep_for_c fixstep)
    target_include_directories(fixstep_for_c INTERFACE ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(fixstep_for_c INTERFACE $<TARGET_LINKER_FILE:fixstep> $<LINK_ONLY:hwy::hwy> ${runtime})
    add_library(fixstep::fixstep ALIAS fixstep_for_c)
endif()
