find_package(Boost REQUIRED)
target_link_libraries(fixstep_bench PRIVATE fixstep::formats Boost::headers)
