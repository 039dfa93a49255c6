find_library(FIXSTEP_LIBFIXMATH NAMES libfixmath fixmath REQUIRED)
target_link_libraries(fixstep_bench PRIVATE ${FIXSTEP_LIBFIXMATH})
