#include "formats/maps/palette.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace fixstep::formats {
namespace {

/// Should a map have so many stamps that this is one, it is only asked for again.
constexpr Stamp not_yet_asked = UINT16_MAX;
constexpr uint32_t flip_count = 8;
constexpr uint32_t most_remembered = 1 << 20;

uint32_t place_of(uint32_t number) { return std::rotl(number, 3); }

// Stores are the limit, so eight go as one.
void look_up_each(const Stamp* table, std::span<const uint32_t> numbers, Stamp* stamps) {
    size_t cell = 0;
    for (std::array<Stamp, 8> eight{}; cell + 8 <= numbers.size(); cell += 8) {
        for (size_t next = 0; next < 8; ++next) eight[next] = table[place_of(numbers[cell + next])];
        std::memcpy(stamps + cell, eight.data(), sizeof(eight));
    }
    for (; cell < numbers.size(); ++cell) stamps[cell] = table[place_of(numbers[cell])];
}

}  // namespace

Palette::Palette(int64_t cells, Source source)
    : source_(std::move(source)),
      most_places_(std::bit_ceil(static_cast<uint32_t>(std::clamp<int64_t>(2 * cells, 1 << 12, most_remembered)))),
      next_special_(source_.next_special(0)),
      empty_places_(source_.plain == LevelDescription::empty ? uint64_t{next_special_} * flip_count : 0) {}

void Palette::grow(uint32_t last_place) {
    const bool is_new = table_.empty();
    table_.resize(std::bit_ceil(std::max(last_place + 1, flip_count)), source_.plain);
    for (; next_special_ < table_.size() / flip_count; next_special_ = source_.next_special(next_special_ + 1))
        std::fill_n(&table_[next_special_ * flip_count], flip_count, not_yet_asked);
    if (is_new) std::fill_n(table_.begin(), flip_count, not_yet_asked);
    table_[0] = LevelDescription::empty;
}

Stamp Palette::look_up(uint32_t number) {
    if (const uint32_t place = place_of(number); place < table_.size()) {
        if (table_[place] == not_yet_asked) table_[place] = source_.stamp_of(number);
        return table_[place];
    }
    if (const auto found = beyond_.find(number); found != beyond_.end()) return found->second;
    const Stamp stamp = source_.stamp_of(number);
    if (beyond_.size() < most_remembered) beyond_[number] = stamp;
    return stamp;
}

std::span<const Stamp> Palette::translate(std::span<const uint32_t> numbers) {
    const uint32_t bound = place_of(bits_among(numbers));
    if (bound == 0 || bound < empty_places_) return {};
    if (const uint32_t last = std::min(bound, most_places_ - 1); last >= table_.size()) grow(last);
    const std::span<Stamp> stamps(stamps_.data(), numbers.size());
    if (bound >= table_.size()) {
        std::ranges::transform(numbers, stamps.begin(), [&](uint32_t number) { return look_up(number); });
        return stamps;
    }
    // The few that are still to be asked for come last, so that the rest take no branch.
    look_up_each(table_.data(), numbers, stamps.data());
    for (size_t first = 0; first < stamps.size(); first += 64) {
        const std::span<Stamp> run = stamps.subspan(first, std::min<size_t>(64, stamps.size() - first));
        if (bits_among<Stamp>(run) != not_yet_asked) continue;
        for (size_t cell = first; cell < first + run.size(); ++cell) {
            if (stamps[cell] == not_yet_asked) stamps[cell] = look_up(numbers[cell]);
        }
    }
    return stamps;
}

}  // namespace fixstep::formats
