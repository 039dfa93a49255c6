function(fixstep_package_test name way)
    add_test(NAME Package.${name}
             COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${way} ${PROJECT_BINARY_DIR} ${CMAKE_INSTALL_LIBDIR})
endfunction()

fixstep_package_test(ServesAGameOnceInstalled installed)
fixstep_package_test(ServesAGameFromTheArchive archive)
fixstep_package_test(ServesAGameThroughFetchContent fetched)
# Both write the build's install manifest. The long test starts first.
set_tests_properties(Package.ServesAGameOnceInstalled Package.ServesAGameFromTheArchive PROPERTIES RESOURCE_LOCK install)
set_tests_properties(Package.ServesAGameThroughFetchContent PROPERTIES COST 100)
