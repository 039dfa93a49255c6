# To write the compressed layers that the tests read.
find_package(ZLIB REQUIRED)
find_package(zstd CONFIG REQUIRED)
target_link_libraries(formats_tests PRIVATE ZLIB::ZLIB zstd::libzstd_shared)

# A locale to read them under. Where it cannot be built, that test is skipped.
set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
target_compile_definitions(formats_tests PRIVATE FIXSTEP_LOCALES="${locales}")
if(NOT EXISTS ${locales}/tr_TR/LC_NUMERIC)
    file(MAKE_DIRECTORY ${locales})
    execute_process(COMMAND localedef -i tr_TR -f ISO-8859-9 ${locales}/tr_TR ERROR_QUIET)
endif()
