#pragma once

#include <string_view>

namespace fixstep::formats {

/// What the words in the name of a layer or a value say of it.
struct NameHints {
    bool solid = false;     ///< "Walls level 2" and "tileCollision"; not "Wallpaper" or "Background walls".
    bool one_way = false;   ///< "OneWayPlatforms".
    bool passable = false;  ///< "ladder": it is not solid just because its layer's name is.
};

NameHints hints_of(std::string_view name);

}  // namespace fixstep::formats
