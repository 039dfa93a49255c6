find_package(box2d REQUIRED)
target_link_libraries(fixstep_bench PRIVATE fixstep::formats box2d::box2d)
