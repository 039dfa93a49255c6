set_property(SOURCE web_bench.cpp PROPERTY COMPILE_DEFINITIONS FIXSTEP_WEB="${PROJECT_SOURCE_DIR}/ports/web"
                                                               FIXSTEP_WORKLOAD="${CMAKE_CURRENT_BINARY_DIR}/web.json")
