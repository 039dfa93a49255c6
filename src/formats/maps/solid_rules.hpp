#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/maps/properties.hpp"

namespace fixstep::formats {

/// How a layer, tile or object stands to the rules, with a bit for each.
struct Traits {
    uint64_t stated = 0;  ///< It has the rule's property, or a class, whether or not that matches.
    uint64_t matched = 0;

    /// With what it takes from a template, tile or group where it says nothing itself.
    [[nodiscard]] Traits over(Traits base) const { return {stated | base.stated, matched | (base.matched & ~stated)}; }
};

/// What the rules make of a thing. Those of a thing and of its layer are joined by `|`.
struct Verdict {
    bool chosen = false;
    bool refused = false;
    bool one_way = false;

    [[nodiscard]] bool is_solid() const { return chosen && !refused; }
    friend Verdict operator|(Verdict a, Verdict b) {
        return {a.chosen || b.chosen, a.refused || b.refused, a.one_way || b.one_way};
    }
    friend auto operator<=>(Verdict, Verdict) = default;
};

/// Decides what is solid, and notes in a survey what it was asked about.
class SolidRules {
public:
    /// With no rules, the usual ones apply. `file` is named if one is malformed.
    SolidRules(const std::vector<std::string>& rules, MapSurvey& survey, const std::string& file, Reading& reading);

    Traits of_thing(std::string_view type, const Properties& properties);
    Traits of_layer(std::string_view name);
    /// Of an IntGrid value, in a layer with those traits.
    Traits of_value(uint32_t number, std::string_view name, std::string_view group, Traits layer);

    [[nodiscard]] Verdict judge(Traits traits) const;
    /// For each collision shape of a tile, whatever else is said of it.
    [[nodiscard]] Verdict of_shapes() const { return {.chosen = takes_shapes_}; }
    [[nodiscard]] bool wants_solids() const { return wants_solids_; }

    void note_unmatched_rules();
    /// What to tell someone whose map has nothing solid.
    [[nodiscard]] std::string advice() const;

private:
    enum class Subject : uint8_t { layer, property, type, value };

    struct Rule {
        Subject subject;
        std::string name;  ///< In lower case, as `value` is.
        std::optional<std::string> value{};
        std::string written{};
    };

    bool add_rule(const std::string& written);
    Traits of_name(Subject subject, std::string_view name);
    Traits of_property(const PropertyDescription& property);

    std::vector<Rule> rules_;
    MapSurvey& survey_;
    bool is_usual_;
    bool takes_shapes_;
    bool wants_solids_ = true;
    uint64_t ever_matched_ = 0;
};

/// Adds a name to one of a survey's lists, if it is new and there is room.
void note_name(std::vector<std::string>& names, std::string_view name);
/// Each in quotes, with commas between them.
std::string listed(const std::vector<std::string>& names);

}  // namespace fixstep::formats
