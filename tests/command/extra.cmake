if(NOT TARGET fixstep_command)
    message(FATAL_ERROR "The tests need FIXSTEP_COMMAND=ON")
endif()
find_program(FIXSTEP_NODE node REQUIRED)
add_dependencies(command_tests fixstep_command)
target_link_libraries(command_tests PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(command_tests PRIVATE ${PROJECT_SOURCE_DIR}/apps/cli)
target_compile_definitions(command_tests PRIVATE FIXSTEP_COMMAND="$<TARGET_FILE:fixstep_command>"
                                                 FIXSTEP_NODE="${FIXSTEP_NODE}" FIXSTEP_ESBUILD="${FIXSTEP_ESBUILD}")

add_test(NAME Tools.RefuseWhatTheyShould COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/tools_test.py)
