find_library(FIXSTEP_CHIPMUNK chipmunk REQUIRED)
target_link_libraries(fixstep_bench PRIVATE ${FIXSTEP_CHIPMUNK})
