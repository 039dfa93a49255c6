# Both interfaces are timed on one world, which takes the handle's own header.
set_property(SOURCE capi_bench.cpp APPEND PROPERTY INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/src)
