#include "formats/maps/name_hints.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>

#include "formats/text.hpp"

namespace fixstep::formats {
namespace {

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_small(char letter) { return (letter >= 'a' && letter <= 'z') || static_cast<unsigned char>(letter) > 127; }

/// Takes the first word from `rest`, in lower case and without a final s. "BGWalls_2" has "bg" and "wall".
std::string take_word(std::string_view& rest) {
    size_t size = 0;
    while (size < rest.size() && is_capital(rest[size])) ++size;
    if (size > 1 && size < rest.size() && is_small(rest[size])) {
        --size;
    } else {
        while (size < rest.size() && is_small(rest[size])) ++size;
    }
    std::string word = lower_case(rest.substr(0, size));
    rest.remove_prefix(size);
    while (!rest.empty() && !is_capital(rest.front()) && !is_small(rest.front())) rest.remove_prefix(1);
    if (word.ends_with('s')) word.pop_back();
    return word;
}

}  // namespace

NameHints hints_of(std::string_view name) {
    NameHints hints;
    bool is_denied = false;
    for (std::string last; !name.empty();) {
        std::string word = take_word(name);
        const auto is_among = [&](std::initializer_list<std::string_view> words) {
            return std::ranges::find(words, word) != words.end();
        };
        hints.solid |= is_among({"wall", "collision", "collider", "solid", "platform", "obstacle"});
        hints.one_way |= word == "oneway" || (last == "one" && word == "way");
        hints.passable |= is_among({"ladder", "water", "lava"});
        is_denied |= is_among({"no", "non", "not", "background", "bg", "decor", "decoration", "shadow"});
        last = std::move(word);
    }
    return is_denied ? NameHints{.passable = true} : hints;
}

}  // namespace fixstep::formats
