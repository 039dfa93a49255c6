#pragma once

#include <string>
#include <vector>

#include <fixstep/formats/level.hpp>

#include "formats/maps/syntax/tree.hpp"

namespace fixstep::formats {

using Properties = std::vector<PropertyDescription>;

/// What a property counts for against `Reading::text`.
inline int64_t cost_of(const PropertyDescription& property) {
    return 64 + std::ssize(property.name) + std::ssize(property.text);
}

/// Adds a node's text as a property of that kind. A number that no `Wide` holds stays text.
void add_property(std::string name, const Node& value, NodeKind kind, Properties& properties);

/// The name of a member of a class, or of an item of a list.
inline std::string member_name(const std::string& whole, std::string_view member) {
    return whole.empty() ? std::string(member) : whole + '.' + std::string(member);
}

}  // namespace fixstep::formats
