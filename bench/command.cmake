add_dependencies(fixstep_bench fixstep_command)
set_source_files_properties(command_bench.cpp PROPERTIES COMPILE_DEFINITIONS
    "FIXSTEP_COMMAND=\"$<TARGET_FILE:fixstep_command>\";FIXSTEP_SCRATCH=\"${CMAKE_CURRENT_BINARY_DIR}\"")
