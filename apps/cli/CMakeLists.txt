fixstep_need(CLI11 CLI11::CLI11 CLIUtils/CLI11 v2.4.2)
fixstep_need(fmt fmt::fmt fmtlib/fmt 10.2.1)
fixstep_need(nlohmann_json nlohmann_json::nlohmann_json nlohmann/json v3.11.3)
fixstep_need(TBB TBB::tbb uxlfoundation/oneTBB v2021.13.0 TBB_TEST TBB_STRICT)
fixstep_need_zlib()
find_program(FIXSTEP_ESBUILD esbuild REQUIRED)

# The viewer is bundled into one page, which the command carries inside it.
set(web ${PROJECT_SOURCE_DIR}/ports/web/src)
file(GLOB web_sources CONFIGURE_DEPENDS ${web}/viewer/* ${web}/recording/*)
add_custom_command(
    OUTPUT page_template.cpp
    COMMAND ${CMAKE_COMMAND} -DESBUILD=${FIXSTEP_ESBUILD} -DWEB=${web} -P ${PROJECT_SOURCE_DIR}/cmake/BundlePage.cmake
    DEPENDS ${web_sources} ${PROJECT_SOURCE_DIR}/cmake/BundlePage.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fixstep_command ${sources} ${CMAKE_CURRENT_BINARY_DIR}/page_template.cpp)
set_target_properties(fixstep_command PROPERTIES OUTPUT_NAME fixstep)
target_compile_definitions(fixstep_command PRIVATE FIXSTEP_VERSION="${PROJECT_VERSION}")
target_link_libraries(fixstep_command PRIVATE fixstep::formats CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json
                                              TBB::tbb ZLIB::ZLIB)
fixstep_warnings(fixstep_command)
# With sanitizers, optimising the libraries' templates takes a minute, and the tests hardly run them.
target_compile_options(fixstep_command PRIVATE $<$<CONFIG:Sanitize>:-O0>)
