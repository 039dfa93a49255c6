#include "formats/document.hpp"

#include <algorithm>
#include <charconv>

#include <fixstep/collide/shape.hpp>
#include <fixstep/math/text.hpp>

#include "formats/source_index.hpp"
#include "formats/text.hpp"
#include "formats/toml.hpp"

namespace fixstep::formats {

struct Document {
    const std::string& file;
    SourceIndex source;
    std::optional<Problem> problem;

    void fail(Place place, std::string cause) {
        if (!problem) problem = Problem{file, place, std::move(cause)};
    }
};

namespace {

const toml::node& node_of(const void* node) { return *static_cast<const toml::node*>(node); }

Place place_of(const toml::source_region& region) { return {region.begin.line, region.begin.column}; }

std::string describe(const toml::node& node, std::string_view digits) {
    if (!digits.empty()) return std::string(digits);
    if (const auto* text = node.as_string()) return "the text " + in_quotes(text->get());
    if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
    if (const auto* list = node.as_array()) return "a list of " + std::to_string(list->size());
    return node.is_table() ? "a table" : "a date or time";
}

}  // namespace

std::optional<Problem> read_document(std::string_view text, const std::string& file, const TableReader& reader) {
    const toml::parse_result parsed = toml::parse(text);
    if (!parsed) return Problem{file, place_of(parsed.error().source()), std::string(parsed.error().description())};
    Document document{file, SourceIndex(text), {}};
    const toml::node* top = &parsed.table();
    Value(document, top, {}).as_table(reader);
    return document.problem;
}

Place Value::place() const { return place_of(node_of(node_).source()); }

bool Value::fail(std::string cause) const {
    document_->fail(place(), std::move(cause));
    return false;
}

bool Value::must_be(std::string_view what) const {
    return fail(std::string(key_) + " must be " + std::string(what) + ", not " + describe(node_of(node_), digits()));
}

std::string Value::digits() const {
    if (const auto* whole = node_of(node_).as_integer()) return std::to_string(whole->get());
    if (!node_of(node_).is_floating_point()) return {};
    const std::string_view rest = document_->source.from(place());
    std::string text(rest.substr(0, rest.find_first_not_of("0123456789._+-eEinfa")));
    std::erase(text, '_');
    if (text.starts_with('+')) text.erase(0, 1);
    return text;
}

bool Value::is_table() const { return node_of(node_).is_table(); }
bool Value::is_list() const { return node_of(node_).is_array(); }

bool Value::as(bool& out) const {
    const auto* flag = node_of(node_).as_boolean();
    if (flag == nullptr) return must_be("true or false");
    out = flag->get();
    return true;
}

bool Value::as(std::string& out) const {
    const auto* text = node_of(node_).as_string();
    if (text == nullptr) return must_be("text in quotes");
    out = text->get();
    return true;
}

bool Value::as(Fixed& out) const {
    const std::string text = digits();
    const std::errc error = from_chars(text.data(), text.data() + text.size(), out).ec;
    if (error == std::errc::result_out_of_range) return must_be("between -32768 and 32768");
    return error == std::errc() || must_be("a number");
}

bool Value::as(Wide& out) const {
    const std::string text = digits();
    return from_chars(text.data(), text.data() + text.size(), out).ec == std::errc() ||
           must_be("a number within ±2147483647");
}

bool Value::as(Angle& out) const {
    const std::string text = digits();
    return from_chars(text.data(), text.data() + text.size(), out).ec == std::errc() || must_be("a number of degrees");
}

bool Value::as(Vec2& out) const {
    const auto* list = node_of(node_).as_array();
    if (list == nullptr || list->size() != 2) return must_be("a pair such as [1, 2.5]");
    return Value(*document_, list->get(0), key_).as(out.x) && Value(*document_, list->get(1), key_).as(out.y);
}

bool Value::as_position(Vec2& out) const {
    const auto* list = node_of(node_).as_array();
    for (size_t axis = 0; list != nullptr && list->size() == 2 && axis < 2; ++axis) {
        const std::string text = Value(*document_, list->get(axis), key_).digits();
        Fixed value;
        const std::errc error = from_chars(text.data(), text.data() + text.size(), value).ec;
        if (error != std::errc::result_out_of_range && abs(value) <= position_limit) continue;
        return fail((key_ == "position" ? "" : std::string(key_) + ": ") + "position " + "xy"[axis] + " is " + text +
                    ", outside ±32000");
    }
    return as(out);
}

bool Value::as(std::vector<Value>& out) const {
    const auto* list = node_of(node_).as_array();
    if (list == nullptr) return must_be("a list in square brackets");
    out.clear();
    for (const toml::node& item : *list) out.emplace_back(*document_, &item, key_);
    return true;
}

bool Value::as_whole(int64_t& out, int64_t least, int64_t most) const {
    // This takes 60.0 and refuses 60.5.
    const auto number = node_of(node_).is_number() ? node_of(node_).value<double>() : std::nullopt;
    if (!number || !(*number >= static_cast<double>(least) && *number <= static_cast<double>(most)) ||
        static_cast<double>(static_cast<int64_t>(*number)) != *number) {
        return must_be("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    }
    out = static_cast<int64_t>(*number);
    return true;
}

bool Value::as_choice(size_t& out, const std::vector<std::string_view>& words) const {
    const auto found = std::ranges::find(words, lower_case(node_of(node_).value_or(std::string_view())));
    out = static_cast<size_t>(found - words.begin());
    if (found != words.end()) return true;
    std::string listed;
    for (const std::string_view word : words) {
        listed += (listed.empty() ? "" : word == words.back() ? " or " : ", ") + in_quotes(word);
    }
    return must_be(listed);
}

bool Value::as_table(const TableReader& reader) const {
    if (!node_of(node_).is_table()) return must_be("a table");
    Table table(*this);
    reader(table);
    table.finish();
    return table.ok();
}

std::optional<Value> Table::find(std::string_view key) {
    known_.push_back(key);
    const toml::node* node = node_of(self_.node_).as_table()->get(key);
    return node == nullptr ? std::nullopt : std::optional(Value(*self_.document_, node, key));
}

bool Table::read_position(std::string_view key, Vec2& out) {
    const auto value = find(key);
    return value && value->as_position(out);
}

bool Table::read_positions(std::string_view key, std::vector<Vec2>& out) {
    std::vector<Value> items;
    if (!read(key, items)) return false;
    out.clear();
    return std::ranges::all_of(items, [&](const Value& item) { return item.as_position(out.emplace_back()); });
}

bool Table::read_table(std::string_view key, const TableReader& reader) {
    const auto value = find(key);
    return value && value->as_table(reader);
}

void Table::each_table(std::string_view key, const TableReader& reader) {
    const auto value = find(key);
    if (value && node_of(value->node_).is_table()) {
        value->fail("write [[" + std::string(key) + "]] with double brackets, since there may be several");
    }
    std::vector<Value> items;
    if (!value || !value->as(items)) return;
    for (const Value& item : items) {
        if (!item.as_table(reader)) return;
    }
}

void Table::fail(std::string_view key, std::string cause) { find(key).value_or(self_).fail(std::move(cause)); }

void Table::fail(Problem problem) {
    if (!self_.document_->problem) self_.document_->problem = std::move(problem);
}

void Table::check(std::string_view key, const Status& status) {
    if (!status) fail(key, status.message());
}

void Table::lacks(std::string cause) {
    if (lacking_.empty()) lacking_ = std::move(cause);
}

bool Table::ok() const { return !self_.document_->problem && lacking_.empty(); }

void Table::finish() {
    const toml::key* unknown = nullptr;
    for (const auto& [key, value] : *node_of(self_.node_).as_table()) {
        if (std::ranges::find(known_, key.str()) != known_.end()) continue;
        if (unknown == nullptr || key.source().begin < unknown->source().begin) unknown = &key;
    }
    if (unknown != nullptr) {
        const std::string where = self_.key_.empty() ? "" : " in " + std::string(self_.key_);
        self_.document_->fail(place_of(unknown->source()), "unknown key " + in_quotes(unknown->str()) + where +
                                                               "; did you mean " +
                                                               in_quotes(nearest_word(unknown->str(), known_)) + "?");
    }
    if (!lacking_.empty()) self_.fail(lacking_);
}

}  // namespace fixstep::formats
