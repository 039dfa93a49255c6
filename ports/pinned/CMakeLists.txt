add_executable(fixstep_pinned main.cpp)
target_include_directories(fixstep_pinned PRIVATE ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(fixstep_pinned PRIVATE fixstep::formats)
fixstep_warnings(fixstep_pinned)
