#include <algorithm>
#include <array>
#include <string_view>

#include <fixstep/math/text.hpp>

#include "rollback/hex.hpp"
#include "rollback/state_copy.hpp"

namespace fixstep {
namespace {

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

std::string describe_value(const StateCopy::Array& array, std::optional<int64_t> value) {
    if (array.is_set) return value ? "yes" : "no";
    if (!value) return "none";
    const std::string_view name = array.name;
    const auto raw = static_cast<int32_t>(*value);
    if (array.is_region) return std::to_string(*value);
    if (name.ends_with(".x") || name.ends_with(".y") || name.starts_with("max_") ||
        is_among(name, {"x", "y", "vx", "vy", "radius", "turn_rate", "restitution", "gravity", "gravity_scale",
                        "beyond", "own vx", "own vy", "points"})) {
        return to_string(Fixed::from_raw(raw));
    }
    if (is_among(name, {"heading", "aim"})) return to_string(Angle::from_raw(static_cast<uint32_t>(raw)));
    if (is_among(name, {"level", "flags", "layers", "mood", "route header"}))
        return to_hex(static_cast<uint64_t>(*value), name == "level" ? 16 : 8);
    return is_among(name, {"tick", "seed", "user"}) ? std::to_string(static_cast<uint32_t>(raw)) : std::to_string(raw);
}

Difference describe_difference(const StateCopy::Array& array, int32_t row, size_t word, std::optional<int64_t> first,
                               std::optional<int64_t> second) {
    Difference difference{
        .field = array.name, .first = describe_value(array, first), .second = describe_value(array, second)};
    if (array.index == StateWalker::Index::body) difference.body = static_cast<uint32_t>(row);
    if (array.index == StateWalker::Index::item) difference.field += '[' + std::to_string(row) + ']';
    if (array.row_words > 1) difference.field += (array.is_region ? "[" : ".word[") + std::to_string(word) + ']';
    return difference;
}

std::optional<Difference> compare(const StateCopy::Array& first, const StateCopy::Array& second) {
    if (first.name != second.name || first.row_words != second.row_words) {
        const auto shape = [](const auto& array) { return array.name + " of " + std::to_string(array.row_words); };
        return Difference{.field = "regions", .first = shape(first), .second = shape(second)};
    }
    // Up to the first difference, both have the same rows.
    const size_t count = std::max(first.rows.size(), second.rows.size());
    for (size_t place = 0; place < count; ++place) {
        const auto row_of = [&](const auto& array) {
            return place < array.rows.size() ? array.rows[place] : INT32_MAX;
        };
        const int32_t row = std::min(row_of(first), row_of(second));
        for (size_t word = 0; word < first.row_words; ++word) {
            const auto value_of = [&](const StateCopy::Array& array) {
                return row_of(array) == row ? std::optional(array.words[place * array.row_words + word]) : std::nullopt;
            };
            if (value_of(first) != value_of(second))
                return describe_difference(first, row, word, value_of(first), value_of(second));
        }
    }
    return {};
}

}  // namespace

std::string Difference::message() const {
    return "tick " + std::to_string(tick) + (body ? ", body " + std::to_string(*body) : "") + ", " + field + ": " +
           first + " against " + second;
}

std::optional<Difference> first_difference(const StateCopy& first, const StateCopy& second) {
    for (size_t index = 0; index < std::min(first.arrays.size(), second.arrays.size()); ++index) {
        std::optional<Difference> found = compare(first.arrays[index], second.arrays[index]);
        if (!found) continue;
        found->tick = first.tick;
        return found;
    }
    return {};
}

std::optional<Difference> first_difference(const World& first, const World& second) {
    return first_difference(StateCopy(first), StateCopy(second));
}

}  // namespace fixstep
