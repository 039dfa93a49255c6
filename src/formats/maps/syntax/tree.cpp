#include "formats/maps/syntax/tree.hpp"

#include <algorithm>

#include <fixstep/math/decimal.hpp>

#include "formats/text.hpp"

namespace fixstep::formats {
namespace {

bool must_be(const Node& node, const std::string& what) {
    const bool is_scalar = node.kind() < NodeKind::record;
    return node.fail((node.key().empty() ? "this" : std::string(node.key())) + " must be " + what +
                     (is_scalar ? ", not " + in_quotes(node.text()) : ""));
}

std::unique_ptr<Tree> parse_tree(const std::string& path, std::string source, Reading& reading) {
    auto tree = std::make_unique<Tree>(Tree{reading, path, std::move(source)});
    const std::string_view text = trimmed(tree->source);
    tree->is_xml = text.starts_with('<');
    if (!tree->is_xml && !text.starts_with('{')) {
        reading.fail({path, {}, text.empty() ? "the file is empty" : "the file is neither XML nor JSON"});
        return nullptr;
    }
    // Enough for most files, whose entries are then never moved.
    tree->entries.reserve(std::min<size_t>(text.size() / 12 + 8, 1 << 14));
    return (tree->is_xml ? parse_xml(*tree) : parse_json(*tree)) ? std::move(tree) : nullptr;
}

}  // namespace

void Tree::close(size_t index) {
    Entry& holder = entries[index];
    holder.size = static_cast<uint32_t>(entries.size() - index);
    for (const Node& member : Nodes(*this, holder, {})) holder.member_keys |= bit_of(member.key());
}

bool Tree::fail(size_t offset, std::string cause) const {
    if (!reading.ok()) return false;
    const auto breaks = is_xml ? std::ranges::lower_bound(line_breaks, offset) - line_breaks.begin()
                               : std::ranges::count(std::string_view(source).substr(0, offset), '\n');
    return reading.fail({file, {static_cast<uint32_t>(breaks) + 1}, std::move(cause)});
}

bool Tree::has_room(size_t offset, size_t depth) const {
    if (depth > max_nesting)
        return fail(offset, "the file is nested more than " + std::to_string(max_nesting) + " deep");
    return entries.size() < max_values ||
           fail(offset, "the file has more than " + std::to_string(max_values) + " values");
}

Node Node::find(std::string_view key) const {
    for (const Tree::Entry* member = entry_ + 1; member < entry_ + entry_->size; member += member->size) {
        if (member->key.size() == key.size() && Tree::bit_of(member->key) == Tree::bit_of(key) && member->key == key)
            return {*tree_, *member};
    }
    return {*tree_, Tree::absent};
}

Node Node::need(std::string_view key) const {
    const Node member = (*this)[key];
    if (!member) fail(std::string(key) + " is missing");
    return member;
}

std::vector<Node> Nodes::listed() const {
    std::vector<Node> list;
    for (const Node& node : *this) list.push_back(node);
    return list;
}

Wide Node::number(Wide fallback) const {
    if (!*this) return fallback;
    const std::optional<Wide> value = number_in(text());
    if (!value) must_be(*this, "a number within ±2147483647");
    return value.value_or(Wide());
}

int64_t Node::whole(int64_t least, int64_t most) const {
    if (*this) {
        // Read as a decimal, this takes 16.0 and refuses 16.5.
        const std::string_view digits = trimmed(text());
        const detail::Decimal read = detail::read_decimal(digits.data(), digits.data() + digits.size());
        const int64_t value = detail::negate_if(read.negative, read.whole);
        const bool is_whole = read.end != nullptr && read.end == digits.data() + digits.size() && read.fraction == 0;
        if (is_whole && value >= least && value <= most) return value;
        must_be(*this, "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    }
    return std::clamp<int64_t>(0, least, most);
}

bool Node::fail(std::string cause) const { return tree_->fail(entry_->offset, std::move(cause)); }

bool Node::spend(Allowance& allowance, int64_t amount) const {
    if (!reading().ok()) return false;
    allowance.used += amount;
    return allowance.used <= allowance.most ||
           fail("the map has more than " + std::to_string(allowance.most) + " " + std::string(allowance.what));
}

std::unique_ptr<Tree> open_tree(const std::string& path, Reading& reading) {
    Loaded<std::string> text = fetch_text(path, reading.resolver);
    if (text) return parse_tree(path, std::move(*text), reading);
    reading.fail(text.problem());
    return nullptr;
}

std::unique_ptr<Tree> open_tree(const Node& reference, const std::string& path) {
    Reading& reading = reference.reading();
    if (!reference.spend(reading.files, 1)) return nullptr;
    Loaded<std::string> text = fetch_text(path, reading.resolver);
    if (!text) reference.fail(text.problem().message());
    if (!text || !reference.spend(reading.file_bytes, std::ssize(*text))) return nullptr;
    return parse_tree(path, std::move(*text), reading);
}

std::string path_of(const Node& reference) {
    std::string joined = path_beside(reference.file(), std::string(reference.text()));
    const auto is_slash = [](char letter) { return letter == '/' || letter == '\\'; };
    const auto is_up = [](std::string_view name) { return name == "../" || name == "..\\"; };
    if (joined.find("./") == joined.npos && joined.find(".\\") == joined.npos) return joined;
    std::vector<std::string_view> steps;
    for (std::string_view rest = joined; !rest.empty();) {
        const auto length = static_cast<size_t>(std::ranges::find_if(rest, is_slash) - rest.begin());
        const std::string_view step = rest.substr(0, length + 1);
        rest.remove_prefix(step.size());
        if (is_up(step) && !steps.empty() && steps.back().size() > 1 && !is_up(steps.back())) {
            steps.pop_back();
        } else if (step != "./" && step != ".\\") {
            steps.push_back(step);
        }
    }
    std::string path;
    for (const std::string_view step : steps) path += step;
    return path;
}

}  // namespace fixstep::formats
