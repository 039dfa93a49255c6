# The threads are the command's own.
find_package(TBB REQUIRED)
target_sources(fixstep_bench PRIVATE ${PROJECT_SOURCE_DIR}/apps/cli/threads.cpp)
target_include_directories(fixstep_bench PRIVATE ${PROJECT_SOURCE_DIR}/apps/cli)
target_link_libraries(fixstep_bench PRIVATE TBB::tbb)
