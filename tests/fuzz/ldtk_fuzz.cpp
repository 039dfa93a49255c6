// Reads an LDtk project, with the files that it names.

#include "fuzz/editor_map.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
    fixstep::formats::fuzz_editor_map("level.ldtk", {bytes, size});
    return 0;
}
