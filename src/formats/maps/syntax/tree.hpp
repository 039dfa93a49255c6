#pragma once

// XML and JSON as one kind of tree, so that Tiled's two syntaxes share a reader. An element is a record whose members
// are its attributes and then its children.

#include <cstdint>
#include <iterator>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fixstep/math/wide.hpp>

#include "formats/maps/syntax/reading.hpp"

namespace fixstep::formats {

enum class NodeKind : uint8_t { absent, text, number, boolean, record, list, cells };

struct Tree {
    /// In the order of the file, so what a node holds comes straight after it.
    struct Entry {
        std::string_view key{};
        std::string_view text{};
        NodeKind kind = NodeKind::absent;
        uint32_t offset = 0;  ///< In the file.
        uint32_t size = 1;    ///< In entries, with all that it holds.
        uint32_t first_cell = 0;
        uint32_t cell_count = 0;
        uint32_t member_keys = 0;  ///< The `bit_of` each, since most that are asked for are absent.
    };

    static const Entry absent;

    static constexpr uint32_t bit_of(std::string_view key) {
        return uint32_t{1} << (key.empty() ? 0 : (key.size() * 5 + static_cast<uint8_t>(key[0])) % 32);
    }

    Reading& reading;
    std::string file{};
    std::string source{};
    bool is_xml = false;
    std::string letters{};                ///< The text of JSON's entries. XML's stays in `source`.
    std::vector<uint32_t> line_breaks{};  ///< Of XML, whose parser overwrites some.
    std::vector<Entry> entries{};
    std::vector<uint32_t> cells{};  ///< Of all lists of cells, which as entries would be 14 times as large.

    /// Ends the entry at `index`, which holds all that come after it.
    void close(size_t index);
    /// Records a fault, and returns false.
    bool fail(size_t offset, std::string cause) const;  // NOLINT(modernize-use-nodiscard)
    /// Whether one more entry may be added so deep. If not, that is a fault.
    [[nodiscard]] bool has_room(size_t offset, size_t depth) const;
};

inline const Tree::Entry Tree::absent{};

bool parse_xml(Tree& tree);
bool parse_json(Tree& tree);

class Nodes;

/// A value in a tree, or an absent one, which holds nothing and reads as the fallback. JSON's null is absent.
class Node {
public:
    Node(const Tree& tree, const Tree::Entry& entry) : tree_(&tree), entry_(&entry) {}

    explicit operator bool() const { return entry_->kind != NodeKind::absent; }
    [[nodiscard]] NodeKind kind() const { return entry_->kind; }
    [[nodiscard]] std::string_view key() const { return entry_->key; }
    [[nodiscard]] std::string_view text() const { return entry_->text; }
    [[nodiscard]] std::span<const uint32_t> cells() const {
        return std::span(tree_->cells).subspan(entry_->first_cell, entry_->cell_count);
    }
    [[nodiscard]] bool is_xml() const { return tree_->is_xml; }
    [[nodiscard]] const std::string& file() const { return tree_->file; }
    [[nodiscard]] Reading& reading() const { return tree_->reading; }

    /// The first member of that name.
    [[nodiscard]] Node operator[](std::string_view key) const {
        return (entry_->member_keys & Tree::bit_of(key)) != 0 ? find(key) : Node(*tree_, Tree::absent);
    }
    /// The same, and a fault if it is absent.
    [[nodiscard]] Node need(std::string_view key) const;
    [[nodiscard]] Nodes children() const;
    /// The items of JSON's list of that name, or XML's children of that name.
    [[nodiscard]] Nodes each(std::string_view json_list, std::string_view xml_element) const;

    [[nodiscard]] Wide number(Wide fallback = {}) const;
    /// After a fault, and if it is absent, the nearest to 0 that is allowed.
    [[nodiscard]] int64_t whole(int64_t least = INT32_MIN, int64_t most = INT32_MAX) const;
    [[nodiscard]] bool is_true() const { return text() == "true" || text() == "1"; }

    /// Records a fault here, and returns false.
    bool fail(std::string cause) const;  // NOLINT(modernize-use-nodiscard)
    /// Whether there is so much left and nothing is wrong so far.
    [[nodiscard]] bool spend(Allowance& allowance, int64_t amount) const;

private:
    [[nodiscard]] Node find(std::string_view key) const;

    const Tree* tree_;
    const Tree::Entry* entry_;
};

/// The members of a node, or those with one name. It is its own iterator.
class Nodes {
public:
    Nodes(const Tree& tree, const Tree::Entry& holder, std::string_view key)
        : tree_(&tree), at_(&holder + 1), end_(&holder + holder.size), key_(key) {
        skip_others();
    }

    [[nodiscard]] bool empty() const { return at_ == end_; }
    [[nodiscard]] std::vector<Node> listed() const;

    [[nodiscard]] Nodes begin() const { return *this; }
    [[nodiscard]] static std::default_sentinel_t end() { return {}; }
    bool operator==(std::default_sentinel_t /*end*/) const { return empty(); }
    Node operator*() const { return {*tree_, *at_}; }
    void operator++() {
        at_ += at_->size;
        skip_others();
    }

private:
    void skip_others() {
        while (!key_.empty() && !empty() && at_->key != key_) at_ += at_->size;
    }

    const Tree* tree_;
    const Tree::Entry* at_;
    const Tree::Entry* end_;
    std::string_view key_;
};

inline Nodes Node::children() const { return {*tree_, *entry_, {}}; }

inline Nodes Node::each(std::string_view json_list, std::string_view xml_element) const {
    return is_xml() ? Nodes(*tree_, *entry_, xml_element) : (*this)[json_list].children();
}

inline Node root_of(const Tree& tree) { return {tree, tree.entries.front()}; }

/// Reads a file in either syntax. Null after a fault.
std::unique_ptr<Tree> open_tree(const std::string& path, Reading& reading);
/// The same for a file that a node names, and its `path_of`.
std::unique_ptr<Tree> open_tree(const Node& reference, const std::string& path);
/// Where a node's text leads, with "." and ".." worked out as the editors do.
std::string path_of(const Node& reference);

}  // namespace fixstep::formats
