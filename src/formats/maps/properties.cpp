#include "formats/maps/properties.hpp"

#include "formats/text.hpp"

namespace fixstep::formats {

void add_property(std::string name, const Node& value, NodeKind kind, Properties& properties) {
    PropertyDescription property{std::move(name)};
    if (kind == NodeKind::boolean) {
        property.type = PropertyType::boolean;
        property.number = value.is_true() ? 1_fx : 0_fx;
    } else if (const auto number = number_in(kind == NodeKind::number ? value.text() : "")) {
        property.type = PropertyType::number;
        property.number = *number;
    } else {
        property.text = value.text();
    }
    if (value.spend(value.reading().text, cost_of(property))) properties.push_back(std::move(property));
}

}  // namespace fixstep::formats
