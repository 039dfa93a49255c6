# pugixml, zlib and zstd, for the readers of maps. Where they are not installed, as for WebAssembly, the few files that
# the readers need are compiled into the readers' own library.

# fixstep_reader_source(VARIABLE NAME REPOSITORY TAG) sets VARIABLE to the folder of a library's source.
function(fixstep_reader_source variable name repository tag)
    set(folder ${PROJECT_BINARY_DIR}/sources)
    find_program(FIXSTEP_APT apt-get)
    if(FIXSTEP_APT AND NOT EXISTS ${folder}/${name})
        execute_process(COMMAND bash ${PROJECT_SOURCE_DIR}/tools/debian_sources.sh ${folder} pugixml zlib libzstd
                        COMMAND_ERROR_IS_FATAL ANY)
    endif()
    if(FIXSTEP_APT)
        set(${variable} ${folder}/${name} PARENT_SCOPE)
    else()
        FetchContent_Declare(${name}_source GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag}
                             SOURCE_SUBDIR files-only)
        FetchContent_MakeAvailable(${name}_source)
        set(${variable} ${${name}_source_SOURCE_DIR} PARENT_SCOPE)
    endif()
endfunction()

# fixstep_compile_into(TARGET FOLDER PATTERN...) adds another project's files, with none of this one's warnings.
function(fixstep_compile_into target folder)
    list(TRANSFORM ARGN PREPEND ${folder}/)
    file(GLOB files ${ARGN})
    target_sources(${target} PRIVATE ${files})
    target_include_directories(${target} SYSTEM PRIVATE ${folder})
    set_source_files_properties(${files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -w)
endfunction()

function(fixstep_add_reader_libraries target)
    if(NOT CMAKE_CROSSCOMPILING)
        find_package(pugixml CONFIG QUIET GLOBAL)
        find_package(ZLIB QUIET GLOBAL)
        find_package(zstd CONFIG QUIET GLOBAL)
    endif()

    if(TARGET pugixml::pugixml)
        target_link_libraries(${target} PRIVATE pugixml::pugixml)
    else()
        fixstep_reader_source(folder pugixml zeux/pugixml v1.14)
        fixstep_compile_into(${target} ${folder}/src pugixml.cpp)
        target_compile_definitions(${target} PRIVATE PUGIXML_NO_EXCEPTIONS PUGIXML_NO_STL PUGIXML_NO_XPATH)
    endif()

    if(TARGET ZLIB::ZLIB)
        target_link_libraries(${target} PRIVATE ZLIB::ZLIB)
    else()
        fixstep_reader_source(folder zlib madler/zlib v1.3.1)
        fixstep_compile_into(${target} ${folder} adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c)
    endif()

    if(TARGET zstd::libzstd_shared)
        target_link_libraries(${target} PRIVATE zstd::libzstd_shared)
    elseif(TARGET zstd::libzstd_static)
        target_link_libraries(${target} PRIVATE zstd::libzstd_static)
    else()
        fixstep_reader_source(folder libzstd facebook/zstd v1.5.6)
        fixstep_compile_into(${target} ${folder}/lib common/entropy_common.c common/error_private.c
                             common/fse_decompress.c common/xxhash.c common/zstd_common.c decompress/*.c)
        target_compile_definitions(${target} PRIVATE ZSTD_DISABLE_ASM ZSTD_TRACE=0)
    endif()
endfunction()
