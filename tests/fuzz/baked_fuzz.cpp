// Opens a baked level, and again with a true header, so that changes get past the checksum. Whatever is accepted must
// load, and bake from the loaded level to one with the same hash.

#include <cstdlib>
#include <vector>

#include <fixstep/baked.hpp>

#include "baked/layout.hpp"
#include "collide/level_data.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::byte* input, size_t size) {
    using namespace fixstep;
    std::vector<std::byte> bytes(input, input + size);
    if (BakedLevel::memory_needed(bytes).value() > 1 << 20 || size < baked::header_size) return 0;
    const uint32_t checksum = baked::checksum(std::span(bytes).subspan(baked::header_size));
    auto next = bytes.begin();
    for (const uint32_t word : {baked::magic, baked::version, static_cast<uint32_t>(size), checksum}) {
        for (int shift = 0; shift < 32; shift += 8) *next++ = static_cast<std::byte>(word >> shift);
    }
    BakedLevel opened;
    if (BakedLevel::memory_needed(bytes).value() > 1 << 20 || !opened.open(bytes)) return 0;
    if (Level::memory_needed(opened.def()).value() > 1 << 20) return 0;

    Level first, second;
    std::vector<std::byte> again;
    if (!first.load(opened.def()) || !bake_level(first, again) || !opened.open(again) || !second.load(opened.def()) ||
        first.data().hash != second.data().hash)
        std::abort();
    return 0;
}
