find_package(Boost REQUIRED)
target_link_libraries(fixstep_bench PRIVATE fixstep::formats Boost::headers)
target_compile_definitions(fixstep_bench PRIVATE FIXSTEP_PUBLIC_MAPS="${PROJECT_SOURCE_DIR}/../shared/data/movingai/")
