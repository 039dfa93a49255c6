#include "bake_command.hpp"

#include <fmt/core.h>

#include <fixstep/formats/scene.hpp>

#include "failure.hpp"
#include "files.hpp"

namespace fixstep::cli {

int bake(const BakeOptions& options) {
    const auto resolver = [&](const std::string& path) {
        if (is_same_file(options.output, path)) throw Failure(options.output, "is an input, so it is not replaced");
        return read_file(path);
    };
    const formats::LevelDescription level = formats::is_map_path(options.input)
                                                ? or_fail(formats::load_map(options.input, resolver, options.map))
                                                : or_fail(formats::load_scene(options.input, resolver)).level;
    const std::vector<std::byte> bytes = or_fail(formats::bake(level, options.input));
    OutputFile file(options.output);
    file.write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    file.close();
    file.commit();
    fmt::print("Wrote {}: {} bytes\n", options.output, bytes.size());
    return 0;
}

}  // namespace fixstep::cli
