# Installs the libraries and the command, for find_package(fixstep) and pkg-config.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/fixstep)
install(TARGETS fixstep EXPORT fixstep)
if(TARGET fixstep_formats)
    install(TARGETS fixstep_formats EXPORT fixstep)
endif()
if(TARGET fixstep_command)
    install(TARGETS fixstep_command)
endif()
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT fixstep NAMESPACE fixstep:: FILE fixstep-targets.cmake DESTINATION ${package_folder})

write_basic_package_version_file(fixstep-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/fixstep-config.cmake ${PROJECT_BINARY_DIR}/fixstep-config-version.cmake
        DESTINATION ${package_folder})

# The prefix is found from the file's own place, so `--prefix` works and an installed tree can be moved.
file(RELATIVE_PATH prefix_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
# A C program links with the C driver, which leaves out the C++ runtime.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(TRANSFORM runtime PREPEND -l)
list(JOIN runtime " " runtime)
configure_file(cmake/fixstep.pc.in fixstep.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/fixstep.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
