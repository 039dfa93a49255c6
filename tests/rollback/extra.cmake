target_link_libraries(rollback_tests PRIVATE fixstep_pinned_scenes)
add_custom_target(stored_files
    COMMAND rollback_tests --gtest_also_run_disabled_tests --gtest_filter=StoredFiles.DISABLED_Write
    COMMENT "Writing tests/rollback/stored for this version and revision")
