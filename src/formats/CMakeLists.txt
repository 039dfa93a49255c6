include(ReaderLibraries)
# These two are used from their headers, without exceptions.
fixstep_need_headers(FIXSTEP_JSON_INCLUDE nlohmann nlohmann/json v3.11.3 include)
fixstep_need_headers(FIXSTEP_TOML_INCLUDE toml++ marzer/tomlplusplus v3.4.0 include)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp ../simulation/*.cpp)
add_library(fixstep_formats ${sources})
add_library(fixstep::formats ALIAS fixstep_formats)
set_target_properties(fixstep_formats PROPERTIES EXPORT_NAME formats)
target_link_libraries(fixstep_formats PUBLIC fixstep)
target_include_directories(fixstep_formats SYSTEM PRIVATE ${FIXSTEP_TOML_INCLUDE} ${FIXSTEP_JSON_INCLUDE})
fixstep_add_reader_libraries(fixstep_formats)
fixstep_library_options(fixstep_formats)
