#pragma once

// What a level's designer placed for the game to find. These are views, as a `LevelDef` is.

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include <fixstep/collide/shape.hpp>
#include <fixstep/math/angle.hpp>
#include <fixstep/math/wide.hpp>

namespace fixstep {

enum class PropertyType : uint8_t { text, number, boolean };

struct Property {
    std::string_view name{};  ///< A member of a class or list follows a dot: "loot.0", "stats.speed".
    PropertyType type = PropertyType::text;
    std::string_view text{};
    Wide number{};  ///< Of a boolean, 0 or 1.
};

/// A named object or an entity. Each is a spawn point, and one that has an area is a sensor too:
/// `world.add_sensor({.position = marker.position, .shape = marker.shape})`.
struct Marker {
    std::string_view name{};
    std::string_view type{};   ///< Its class.
    std::string_view layer{};  ///< The name of the editor's layer.
    std::string_view id{};     ///< The editor's own, by which properties refer to it.
    Vec2 position{};           ///< The centre.
    Shape shape{};             ///< The area, or the box round one that is no rounded box. Zero for a point or a line.
    Angle rotation{};          ///< `shape` and `points` are already turned by it.
    std::span<const Vec2> points{};  ///< Of a line, or of an area that is no rounded box; not relative to `position`.
    std::span<const Property> properties{};

    [[nodiscard]] constexpr bool is_sensor() const { return shape != Shape{}; }

    /// Null if it has none of that name.
    [[nodiscard]] constexpr const Property* property(std::string_view wanted) const {
        const auto found = std::ranges::find(properties, wanted, &Property::name);
        return found == properties.end() ? nullptr : &*found;
    }
};

/// The first marker of that name, or null.
[[nodiscard]] constexpr const Marker* find_marker(std::span<const Marker> markers, std::string_view name) {
    const auto found = std::ranges::find(markers, name, &Marker::name);
    return found == markers.end() ? nullptr : &*found;
}

}  // namespace fixstep
