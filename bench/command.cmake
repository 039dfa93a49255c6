add_dependencies(fixstep_bench fixstep_command)
target_compile_definitions(fixstep_bench PRIVATE FIXSTEP_COMMAND="$<TARGET_FILE:fixstep_command>")
