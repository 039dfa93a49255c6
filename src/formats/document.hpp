#pragma once

// Typed reading of a TOML file. The first fault is kept, and later calls do no harm, so a reader is a plain list of
// keys with no checks between them:
//
//     table.read("position", body.position);             // absent: stays as it is
//     table.read_whole("count", count, 0, 1000);
//     table.read_choice("edge", edge, {{"wall", Edge::wall}, {"open", Edge::open}});
//     table.each_table("body", [&](Table& body) { ... });
//
// Any key of a table that its reader did not ask for is a fault, which suggests the nearest one that it did.

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fixstep/base/status.hpp>
#include <fixstep/formats/loaded.hpp>
#include <fixstep/math/vec2.hpp>

namespace fixstep::formats {

struct Document;
class Table;
using TableReader = std::function<void(Table&)>;

/// Parses `text`, which has no byte order mark, and calls `reader` on its top table. Returns the first fault.
std::optional<Problem> read_document(std::string_view text, const std::string& file, const TableReader& reader);

/// The value of a key, or an item of it. Each `as` returns whether it fitted, and records a fault if not.
class Value {
public:
    Value(Document& document, const void* node, std::string_view key) : document_(&document), node_(node), key_(key) {}

    bool as(bool& out) const;
    bool as(std::string& out) const;
    /// Numbers are rounded once, from their digits in the file.
    bool as(Fixed& out) const;
    bool as(Wide& out) const;
    bool as(Angle& out) const;
    bool as(Vec2& out) const;
    /// A point within the limits of positions.
    bool as_position(Vec2& out) const;
    bool as(std::vector<Value>& out) const;
    bool as_whole(int64_t& out, int64_t least, int64_t most) const;
    /// Sets `out` to the index of the word.
    bool as_choice(size_t& out, const std::vector<std::string_view>& words) const;
    /// Calls `reader`, then looks for keys that it did not ask for.
    bool as_table(const TableReader& reader) const;

    template <class Item>
    bool as(std::optional<Item>& out) const {
        return as(out.emplace());
    }

    template <class Item>
    bool as(std::vector<Item>& out) const {
        std::vector<Value> items;
        if (!as(items)) return false;
        out.resize(items.size());
        for (size_t index = 0; index < items.size(); ++index) {
            if (!items[index].as(out[index])) return false;
        }
        return true;
    }

    [[nodiscard]] bool is_infinity() const { return digits() == "inf"; }
    [[nodiscard]] bool is_number() const { return !digits().empty(); }
    [[nodiscard]] bool is_table() const;
    [[nodiscard]] bool is_list() const;
    [[nodiscard]] Place place() const;
    /// Records a fault here, and returns false.
    bool fail(std::string cause) const;  // NOLINT(modernize-use-nodiscard)

private:
    friend class Table;

    [[nodiscard]] bool must_be(std::string_view what) const;
    /// The digits of a number. Empty for any other value.
    [[nodiscard]] std::string digits() const;

    Document* document_;
    const void* node_;  ///< A toml::node. That library is slow to compile, so only document.cpp sees it.
    std::string_view key_;
};

/// Keys must outlive the table, as literals do. Each `read` returns whether the key was there and fitted.
class Table {
public:
    explicit Table(Value self) : self_(self) {}

    /// Also makes the key a known one.
    std::optional<Value> find(std::string_view key);
    bool has(std::string_view key) { return find(key).has_value(); }

    template <class Out>
    bool read(std::string_view key, Out& out) {
        const auto value = find(key);
        return value && value->as(out);
    }

    /// The same for points within the limits of positions.
    bool read_position(std::string_view key, Vec2& out);
    bool read_positions(std::string_view key, std::vector<Vec2>& out);

    template <class Whole>
    bool read_whole(std::string_view key, Whole& out, int64_t least, int64_t most) {
        const auto value = find(key);
        int64_t whole = 0;
        if (!value || !value->as_whole(whole, least, most)) return false;
        out = static_cast<Whole>(whole);
        return true;
    }

    template <class Choice>
    bool read_choice(std::string_view key, Choice& out,
                     std::initializer_list<std::pair<std::string_view, Choice>> choices) {
        const auto value = find(key);
        if (!value) return false;
        std::vector<std::string_view> words;
        for (const auto& choice : choices) words.push_back(choice.first);
        size_t index = 0;
        if (!value->as_choice(index, words)) return false;
        out = choices.begin()[index].second;
        return true;
    }

    /// Reads `[key]`, and each `[[key]]`.
    bool read_table(std::string_view key, const TableReader& reader);
    void each_table(std::string_view key, const TableReader& reader);

    /// Records a fault at a key, or at the table if it has no such key.
    void fail(std::string_view key, std::string cause);
    void fail(Problem problem);
    void check(std::string_view key, const Status& status);
    /// Records that something is missing. A misspelt key is the likelier cause, so one in this table is named instead.
    void lacks(std::string cause);

    /// Whether nothing is wrong so far. Ask before costly work, or work that trusts what was read.
    [[nodiscard]] bool ok() const;
    [[nodiscard]] Place place() const { return self_.place(); }

private:
    friend class Value;

    void finish();

    Value self_;
    std::vector<std::string_view> known_;
    std::string lacking_;
};

}  // namespace fixstep::formats
