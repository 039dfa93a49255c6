#include <pugixml.hpp>

#include <algorithm>

#include "formats/maps/syntax/tree.hpp"
#include "formats/text.hpp"

namespace fixstep::formats {
namespace {

size_t offset_of(const pugi::xml_node& element) { return static_cast<size_t>(element.offset_debug()); }

// Tiled's oldest encoding has an element for each cell.
bool holds_cells(std::string_view name, const pugi::xml_node& element) {
    return (name == "data" || name == "chunk") && std::string_view(element.first_child().name()) == "tile";
}

bool add_cells(Tree& tree, size_t index, const pugi::xml_node& element) {
    const size_t first = tree.cells.size();
    for (pugi::xml_node tile = element.first_child(); !tile.empty(); tile = tile.next_sibling()) {
        const std::string_view digits = tile.attribute("gid").as_string("0");
        if (!parse_whole(digits, tree.cells.emplace_back()))
            return tree.fail(offset_of(tile), "gid must be a tile's number, not " + in_quotes(digits));
    }
    Tree::Entry& entry = tree.entries[index];
    entry.kind = NodeKind::cells;
    entry.first_cell = static_cast<uint32_t>(first);
    entry.cell_count = static_cast<uint32_t>(tree.cells.size() - first);
    return true;
}

bool add_element(Tree& tree, const pugi::xml_node& element, size_t depth) {
    const auto offset = static_cast<uint32_t>(offset_of(element));
    if (!tree.has_room(offset, depth)) return false;
    const size_t index = tree.entries.size();
    const std::string_view name = element.name();
    tree.entries.push_back({name, {}, NodeKind::record, offset});
    for (pugi::xml_attribute member = element.first_attribute(); !member.empty(); member = member.next_attribute())
        tree.entries.push_back({member.name(), member.value(), NodeKind::text, offset});
    if (holds_cells(name, element)) {
        if (!add_cells(tree, index, element)) return false;
    } else {
        for (pugi::xml_node child = element.first_child(); !child.empty(); child = child.next_sibling()) {
            if (child.type() != pugi::node_element) {
                tree.entries[index].text = child.value();
            } else if (!add_element(tree, child, depth + 1)) {
                return false;
            }
        }
    }
    tree.close(index);
    return true;
}

// The parser has no limit of its own. An element or an attribute takes three bytes or more.
bool has_too_many_values(std::string_view text) {
    const auto starts_value = [](char letter) { return letter == '<' || letter == '='; };
    return text.size() > 3 * max_values && static_cast<size_t>(std::ranges::count_if(text, starts_value)) > max_values;
}

}  // namespace

bool parse_xml(Tree& tree) {
    std::string& source = tree.source;
    if (has_too_many_values(source))
        return tree.reading.fail({tree.file, {}, "the file has more than " + std::to_string(max_values) + " values"});
    for (size_t at = source.find('\n'); at != source.npos; at = source.find('\n', at + 1))
        tree.line_breaks.push_back(static_cast<uint32_t>(at));

    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer_inplace(source.data(), source.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) return tree.fail(static_cast<size_t>(result.offset), "bad XML: " + lower_case(result.description()));
    return add_element(tree, document.document_element(), 1);
}

}  // namespace fixstep::formats
