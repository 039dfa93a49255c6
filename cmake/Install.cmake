# Installs the libraries and the command, for find_package(fixstep) and pkg-config, and packs the same with CPack.
include(CMakePackageConfigHelpers)

get_target_property(core_type fixstep TYPE)
get_property(platform_has_shared GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(core_type STREQUAL "STATIC_LIBRARY" AND platform_has_shared)
    set(has_both_kinds ON)
endif()

# fixstep_install_library(TARGET SHARED_NAME) also installs a static library as a shared one, from the same objects.
function(fixstep_install_library target shared_name)
    set(targets ${target})
    if(has_both_kinds)
        set(shared ${target}_shared)
        add_library(${shared} SHARED $<TARGET_OBJECTS:${target}>)
        get_target_property(needed ${target} LINK_LIBRARIES)
        if(fixstep IN_LIST needed)
            list(REMOVE_ITEM needed fixstep)
            target_link_libraries(${shared} PUBLIC fixstep_shared)
        endif()
        target_link_libraries(${shared} PRIVATE ${needed})
        target_compile_features(${shared} INTERFACE cxx_std_20)
        target_include_directories(${shared} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                       $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
        # On Windows the import library must not take the static one's name.
        set_target_properties(${shared} PROPERTIES OUTPUT_NAME ${target} ARCHIVE_OUTPUT_NAME ${shared}
                                                   EXPORT_NAME ${shared_name} LINKER_LANGUAGE CXX)
        # Calls within the library are then as direct as in the static one.
        target_link_options(${shared} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-Bsymbolic-functions>)
        list(APPEND targets ${shared})
    endif()
    set_target_properties(${targets} PROPERTIES VERSION ${PROJECT_VERSION} INSTALL_RPATH ${own_folder}
                                                SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
                                                WINDOWS_EXPORT_ALL_SYMBOLS ON)
    install(TARGETS ${targets} EXPORT ${target})
    install(EXPORT ${target} NAMESPACE fixstep:: FILE ${target}-targets.cmake DESTINATION ${package_folder})
endfunction()

# fixstep_install_pkgconfig(NAME LIBRARY REQUIRES PRIVATE_LIBRARIES)
function(fixstep_install_pkgconfig name library requires private)
    # The prefix is found from the file's own place, so `--prefix` works and an installed tree can be moved.
    file(RELATIVE_PATH prefix_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
    list(TRANSFORM private PREPEND -l)
    list(JOIN private " " private)
    if(platform_has_shared AND NOT WIN32)
        set(public [[-Wl,-rpath,${libdir}]])
    else()
        set(public ${private})
    endif()
    configure_file(cmake/fixstep.pc.in ${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/fixstep)
set(own_folder $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)

fixstep_cxx_runtime(runtime)
foreach(library IN LISTS runtime)
    set_property(TARGET fixstep APPEND PROPERTY INTERFACE_LINK_LIBRARIES
                 $<INSTALL_INTERFACE:$<$<LINK_LANGUAGE:C>:${library}>>)
endforeach()

fixstep_install_library(fixstep shared)
fixstep_install_pkgconfig(fixstep fixstep "" "hwy;${runtime}")
if(TARGET fixstep_formats)
    fixstep_install_library(fixstep_formats formats_shared)
    fixstep_install_pkgconfig(fixstep-formats fixstep_formats fixstep "pugixml;z;zstd")
endif()
if(TARGET fixstep_command)
    file(RELATIVE_PATH libraries_from_command ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(fixstep_command PROPERTIES INSTALL_RPATH ${own_folder}/${libraries_from_command})
    install(TARGETS fixstep_command)
endif()
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

write_basic_package_version_file(fixstep-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/fixstep-config.cmake ${PROJECT_BINARY_DIR}/fixstep-config-version.cmake
        DESTINATION ${package_folder})

# A build has one CPack configuration, which belongs to its top-level project.
if(PROJECT_IS_TOP_LEVEL)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    else()
        set(CPACK_GENERATOR TGZ)
    endif()
    set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
    set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    set(CPACK_SOURCE_GENERATOR "")
    include(CPack)
endif()
