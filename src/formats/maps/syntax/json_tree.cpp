#define JSON_NO_IO
#include <nlohmann/json.hpp>

#include <array>
#include <charconv>

#include "formats/maps/syntax/tree.hpp"

namespace fixstep::formats {
namespace {

using nlohmann::json;

constexpr std::array<std::string_view, 2> keys_of_cells{"data", "intGridCsv"};
/// What is only drawn, and makes up most of an LDtk file.
constexpr std::array<std::string_view, 4> unread_keys{"autoLayerTiles", "gridTiles", "autoRuleGroups",
                                                      "realEditorValues"};

/// The parser does not say where it is, so this tells how far it has read.
struct Cursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at;
    const char** furthest;

    reference operator*() const { return *at; }
    Cursor& operator++() {
        *furthest = at++;
        return *this;
    }
    bool operator==(const Cursor& other) const { return at == other.at; }
};

/// Hears the parser's events.
class TreeBuilder {
public:
    // No text grows when it is parsed, so the views of `letters` stay good.
    explicit TreeBuilder(Tree& tree) : tree_(tree) { tree.letters.reserve(tree.source.size()); }

    bool parse() {
        const char* const first = furthest_ = tree_.source.data();
        return json::sax_parse(Cursor{first, &furthest_}, Cursor{first + tree_.source.size(), &furthest_}, this);
    }

    bool null() { return add(NodeKind::absent); }
    bool boolean(bool value) { return add(NodeKind::boolean, value ? "true" : "false"); }
    bool string(std::string& text) { return add(NodeKind::text, text); }
    bool number_integer(int64_t value) { return add_whole(value); }

    bool number_unsigned(uint64_t value) {
        if (!takes_cells_ || value > UINT32_MAX) return add_whole(value);
        tree_.cells.push_back(static_cast<uint32_t>(value));
        return true;
    }

    bool number_float(double value, std::string digits) {
        // Some scripts write every number with a point.
        if (takes_cells_ && value >= 0 && value <= UINT32_MAX && value == static_cast<uint32_t>(value))
            return number_unsigned(static_cast<uint32_t>(value));
        // The parser has put the locale's own decimal point there.
        if (const size_t point = digits.find_first_not_of("0123456789+-eE"); point != digits.npos) digits[point] = '.';
        return add(NodeKind::number, digits);
    }

    bool key(std::string& text) {
        if (unread_depth_ == 0) key_ = keep(text);
        return true;
    }

    bool start_object(size_t /*size*/) { return open(NodeKind::record); }
    bool start_array(size_t /*size*/) { return open(NodeKind::list); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    static bool binary(json::binary_t& /*bytes*/) { return false; }

    bool parse_error(size_t /*position*/, const std::string& /*token*/, const json::exception& error) {
        // The library's own words come after its code and its place, and may end with any amount of the file.
        std::string_view words = error.what();
        words.remove_prefix(std::min(words.size(), std::max(words.find("] ") + 2, words.find(": ") + 2)));
        return tree_.fail(offset(),
                          "bad JSON: " + std::string(words.substr(0, words.find("; last read")).substr(0, 160)));
    }

private:
    [[nodiscard]] uint32_t offset() const { return static_cast<uint32_t>(furthest_ - tree_.source.data()); }

    std::string_view keep(std::string_view text) {
        tree_.letters += text;
        return std::string_view(tree_.letters).substr(tree_.letters.size() - text.size());
    }

    bool add_whole(auto value) {
        std::array<char, 20> digits{};
        const char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
        return add(NodeKind::number, {digits.data(), static_cast<size_t>(end - digits.data())});
    }

    bool add(NodeKind kind, std::string_view text = {}) {
        if (!tree_.has_room(offset(), open_.size() + unread_depth_ + 1)) return false;
        if (unread_depth_ > 0) return true;
        takes_cells_ = false;
        tree_.entries.push_back({std::exchange(key_, {}), keep(text), kind, offset()});
        return true;
    }

    bool open(NodeKind kind) {
        const bool is_unread = unread_depth_ > 0 || std::ranges::count(unread_keys, key_) != 0;
        const bool may_hold_cells = kind == NodeKind::list && std::ranges::count(keys_of_cells, key_) != 0;
        if (!add(kind)) return false;
        if (is_unread) {
            ++unread_depth_;
            return true;
        }
        open_.push_back(tree_.entries.size() - 1);
        tree_.entries.back().first_cell = static_cast<uint32_t>(tree_.cells.size());
        takes_cells_ = may_hold_cells;
        return true;
    }

    bool close() {
        if (unread_depth_ > 0) {
            --unread_depth_;
            return true;
        }
        Tree::Entry& entry = tree_.entries[open_.back()];
        tree_.close(open_.back());
        open_.pop_back();
        if (std::exchange(takes_cells_, false)) {
            entry.kind = NodeKind::cells;
            entry.cell_count = static_cast<uint32_t>(tree_.cells.size()) - entry.first_cell;
        }
        return true;
    }

    Tree& tree_;
    const char* furthest_ = nullptr;
    std::string_view key_;
    std::vector<size_t> open_;
    size_t unread_depth_ = 0;
    bool takes_cells_ = false;  ///< Whether the open list may hold cells, and so far has nothing else.
};

}  // namespace

bool parse_json(Tree& tree) { return TreeBuilder(tree).parse(); }

}  // namespace fixstep::formats
