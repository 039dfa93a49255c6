#include "formats/maps/tiled/properties.hpp"

namespace fixstep::formats {
namespace {

void add_all(const std::string& whole, const Node& list, Properties& properties);

// JSON's values have their own types. In XML the type is an attribute.
NodeKind kind_of(const Node& value, std::string_view type) {
    if (type == "int" || type == "float" || type == "object") return NodeKind::number;
    if (type == "bool") return NodeKind::boolean;
    return value.is_xml() ? NodeKind::text : value.kind();
}

/// `holder` has the type and the value, unless it is a bare member of a class in JSON.
void add_one(std::string name, const Node& holder, bool is_bare, Properties& properties) {
    if (!holder.spend(holder.reading().text, std::ssize(name))) return;
    const std::string_view type = is_bare ? "" : holder["type"].text();
    // XML keeps text of several lines in the element itself.
    const Node member = holder["value"];
    const Node value = is_bare || (holder.is_xml() && !member) ? holder : member;
    if (holder.is_xml() ? type == "class" : value.kind() == NodeKind::record) {
        add_all(name, holder.is_xml() ? holder["properties"] : value, properties);
    } else if (holder.is_xml() ? type == "list" : value.kind() == NodeKind::list) {
        size_t index = 0;
        for (const Node& item : holder.is_xml() ? holder.each({}, "item") : value.children()) {
            if (!holder.reading().ok()) return;
            add_one(member_name(name, std::to_string(index++)), item, item.kind() != NodeKind::record, properties);
        }
    } else if (value) {
        add_property(std::move(name), value, kind_of(value, type), properties);
    }
}

// The members of a class in JSON are a record of bare values, as all properties were before Tiled 1.2.
void add_all(const std::string& whole, const Node& list, Properties& properties) {
    const bool is_bare = !list.is_xml() && list.kind() == NodeKind::record;
    for (const Node& item : list.children()) {
        if (!list.reading().ok()) return;
        add_one(member_name(whole, is_bare ? item.key() : item["name"].text()), item, is_bare, properties);
    }
}

}  // namespace

Properties read_tiled_properties(const Node& list) {
    Properties properties;
    if (list) add_all({}, list, properties);
    return properties;
}

}  // namespace fixstep::formats
