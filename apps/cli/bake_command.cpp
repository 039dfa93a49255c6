#include "bake_command.hpp"

#include <fmt/core.h>

#include "failure.hpp"
#include "files.hpp"
#include "level_input.hpp"

namespace fixstep::cli {

int bake(const BakeOptions& options) {
    const formats::Scene scene = load_level(options.input, options.map, options.output);
    const std::vector<std::byte> bytes = or_fail(formats::bake(scene.level, options.input));
    OutputFile file(options.output);
    file.write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    file.close();
    file.commit();
    fmt::print("Wrote {}: {} bytes\n", options.output, bytes.size());
    return 0;
}

}  // namespace fixstep::cli
