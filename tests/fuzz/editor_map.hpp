#pragma once

// What the fuzz targets of Tiled and LDtk files share.

#include <cstdlib>
#include <string>
#include <string_view>

#include <fixstep/baked.hpp>
#include <fixstep/formats.hpp>

namespace fixstep::formats {

/// The map comes first in `bytes`. Each form feed starts another file, and a path's last digit or letter before its
/// extension picks among them all. The last byte picks the options. Whatever is accepted must bake.
inline void fuzz_editor_map(const std::string& path, std::string_view bytes) {
    MapOptions options;
    const unsigned choice = bytes.empty() ? 0 : static_cast<unsigned char>(bytes.back());
    if (choice >= 128) {
        bytes.remove_suffix(1);
        if ((choice & 1) != 0) options.solid = {"layer:Ground", "property:p=1", "class:wall", "value:1", "shapes"};
        if ((choice & 2) != 0) options.scale = (choice & 4) != 0 ? 0.013_wide : 7.3_wide;
        if ((choice & 8) != 0) options.level = "1";
        if ((choice & 16) != 0) options.world = "1";
    }
    std::vector<std::string_view> files;
    for (size_t start = 0; start <= bytes.size(); start += files.back().size() + 1)
        files.push_back(bytes.substr(start, bytes.find('\f', start) - start));
    const auto resolver = [&](const std::string& wanted) {
        const size_t dot = wanted.rfind('.');
        const bool is_other = wanted != path && dot != wanted.npos && dot > 0;
        return std::string(files[is_other ? static_cast<unsigned char>(wanted[dot - 1]) % 16U % files.size() : 0]);
    };

    const Loaded<LevelDescription> level = load_map(path, resolver, options);
    if (!level || level->cells.size() > 100'000) return;
    const auto baked = bake(*level, path);
    if (!baked || !BakedLevel().open(*baked)) std::abort();
}

}  // namespace fixstep::formats
