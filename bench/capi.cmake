# Both interfaces are timed on one world, which takes the handle's own header.
target_include_directories(fixstep_bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
