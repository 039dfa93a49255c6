find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
target_link_libraries(fixstep_bench PRIVATE benchmark::benchmark fmt::fmt nlohmann_json::nlohmann_json)
