#include "formats/maps/solid_rules.hpp"

#include <algorithm>
#include <array>

#include "formats/maps/name_hints.hpp"
#include "formats/text.hpp"

namespace fixstep::formats {
namespace {

// The rules have the low bits.
constexpr size_t most_rules = 60;
constexpr uint64_t one_way_bit = uint64_t{1} << 63;
constexpr uint64_t solid_name_bit = uint64_t{1} << 62;
constexpr uint64_t rule_bits = (uint64_t{1} << most_rules) - 1;

constexpr size_t most_names = 200;
constexpr size_t longest_name = 200;

// Maps from before Tiled had types keep every property as text.
bool is_true(const PropertyDescription& property) {
    if (property.type != PropertyType::text) return property.number != Wide{};
    const std::string text = lower_case(trimmed(property.text));
    return !text.empty() && text != "false" && text != "0" && text != "no";
}

bool has_value(const PropertyDescription& property, const std::string& value) {
    if (property.type == PropertyType::text) return lower_case(property.text) == value;
    if (value == "true" || value == "false") return is_true(property) == (value == "true");
    return number_in(value) == property.number;
}

}  // namespace

SolidRules::SolidRules(const std::vector<std::string>& rules, MapSurvey& survey, const std::string& file,
                       Reading& reading)
    : survey_(survey), is_usual_(rules.empty()), takes_shapes_(is_usual_) {
    if (is_usual_) rules_ = {{Subject::property, "collides"}, {Subject::property, "solid"}};
    if (rules.size() > most_rules) {
        reading.fail({file, {}, "there are more than " + std::to_string(most_rules) + " rules for what is solid"});
        return;
    }
    for (const std::string& rule : rules) {
        if (add_rule(rule)) continue;
        reading.fail({file,
                      {},
                      "a rule for what is solid is layer:NAME, property:NAME[=VALUE], class:NAME, "
                      "value:NAME_OR_NUMBER, shapes or none, not " +
                          in_quotes(rule)});
    }
}

bool SolidRules::add_rule(const std::string& written) {
    constexpr std::array<std::string_view, 4> subjects{"layer", "property", "class", "value"};
    const std::string lower = lower_case(trimmed(written));
    takes_shapes_ = takes_shapes_ || lower == "shapes";
    wants_solids_ = wants_solids_ && lower != "none";
    const size_t colon = lower.find(':');
    if (colon == lower.npos) return lower == "shapes" || lower == "none";

    const std::string_view text = lower;
    const auto place = std::ranges::find(subjects, trimmed(text.substr(0, colon))) - subjects.begin();
    if (place == std::ssize(subjects)) return false;
    const auto subject = static_cast<Subject>(place);
    const std::string_view rest = text.substr(colon + 1);
    const size_t equals = subject == Subject::property ? rest.find('=') : rest.npos;
    Rule& rule = rules_.emplace_back(Rule{subject, std::string(trimmed(rest.substr(0, equals))), {}, written});
    if (equals != rest.npos) rule.value = trimmed(rest.substr(equals + 1));
    return !rule.name.empty();
}

Traits SolidRules::of_name(Subject subject, std::string_view name) {
    Traits traits;
    if (name.empty()) return traits;
    const std::string lower = lower_case(trimmed(name));
    for (size_t index = 0; index < rules_.size(); ++index) {
        if (rules_[index].subject != subject) continue;
        if (subject == Subject::type) traits.stated |= uint64_t{1} << index;
        if (rules_[index].name == lower) traits.matched |= uint64_t{1} << index;
    }
    if (subject != Subject::type) {
        const NameHints hints = hints_of(name);
        traits.matched |= (hints.solid ? solid_name_bit : 0) | (hints.one_way ? one_way_bit : 0);
    }
    ever_matched_ |= traits.matched;
    return traits;
}

Traits SolidRules::of_property(const PropertyDescription& property) {
    Traits traits;
    const auto state = [&](uint64_t bit, bool matches) { traits = Traits{bit, matches ? bit : 0}.over(traits); };
    const std::string lower = lower_case(trimmed(property.name));
    const std::string_view name = lower;
    if (name == "one_way" || name == "oneway" || name == "one-way" || name == "one way")
        state(one_way_bit, is_true(property));
    for (size_t index = 0; index < rules_.size(); ++index) {
        const Rule& rule = rules_[index];
        if (rule.subject != Subject::property || rule.name != name) continue;
        state(uint64_t{1} << index, rule.value ? has_value(property, *rule.value) : is_true(property));
    }
    ever_matched_ |= traits.matched;
    return traits;
}

Traits SolidRules::of_thing(std::string_view type, const Properties& properties) {
    note_name(survey_.classes, type);
    Traits traits = of_name(Subject::type, type);
    for (const PropertyDescription& property : properties) {
        note_name(survey_.properties, property.name);
        traits = traits.over(of_property(property));
    }
    return traits;
}

Traits SolidRules::of_layer(std::string_view name) {
    note_name(survey_.layers, name);
    return of_name(Subject::layer, name);
}

Traits SolidRules::of_value(uint32_t number, std::string_view name, std::string_view group, Traits layer) {
    const std::string digits = std::to_string(number);
    note_name(survey_.values, name.empty() ? digits : name);
    if (hints_of(name).passable) layer.matched &= ~solid_name_bit;
    for (const std::string_view word : {std::string_view(digits), name, group})
        layer = layer.over(of_name(Subject::value, word));
    return layer;
}

Verdict SolidRules::judge(Traits traits) const {
    const bool matches = (traits.matched & rule_bits) != 0;
    const bool one_way = (traits.matched & one_way_bit) != 0;
    if (!is_usual_) return {matches, false, one_way};
    return {traits.matched != 0, (traits.stated & rule_bits) != 0 && !matches && !one_way, one_way};
}

void SolidRules::note_unmatched_rules() {
    for (size_t index = 0; index < rules_.size() && !is_usual_; ++index) {
        if ((ever_matched_ >> index & 1) == 0)
            survey_.notes.push_back("The rule " + in_quotes(rules_[index].written) + " matches nothing.");
    }
}

std::string SolidRules::advice() const {
    std::string text = is_usual_ ? "nothing is marked as solid." : "the rules given make nothing solid.";
    const auto list = [&](const char* title, const std::vector<std::string>& names) {
        if (!names.empty()) text += title + listed(names) + '.';
    };
    if (survey_.layers.empty()) text += " It has no layers.";
    list(" Layers: ", survey_.layers);
    list(" Values: ", survey_.values);
    list(" Classes: ", survey_.classes);
    list(" Properties: ", survey_.properties);
    const std::string example = in_quotes(!survey_.values.empty()   ? "value:" + survey_.values.front()
                                          : !survey_.layers.empty() ? "layer:" + survey_.layers.front()
                                                                    : "none");
    return text + " Choose as in --solid " + example + ", or in a scene solid = [" + example + "]";
}

void note_name(std::vector<std::string>& names, std::string_view name) {
    if (name.empty() || name.size() > longest_name || names.size() == most_names) return;
    if (std::ranges::find(names, name) == names.end()) names.emplace_back(name);
}

std::string listed(const std::vector<std::string>& names) {
    std::string text;
    for (const std::string& name : names) text += (text.empty() ? "" : ", ") + in_quotes(name);
    return text;
}

}  // namespace fixstep::formats
