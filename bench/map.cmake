find_package(pugixml CONFIG REQUIRED)
find_package(zstd CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
target_link_libraries(fixstep_bench PRIVATE fixstep::formats pugixml::pugixml zstd::libzstd_shared ZLIB::ZLIB)
