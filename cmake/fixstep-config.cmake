include(CMakeFindDependencyMacro)
find_dependency(hwy CONFIG)
include(${CMAKE_CURRENT_LIST_DIR}/fixstep-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/fixstep_formats-targets.cmake OPTIONAL)
