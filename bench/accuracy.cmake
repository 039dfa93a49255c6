# The measures are the tests' own.
target_sources(fixstep_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests/math/accuracy.cpp)
