#include "rollback/state_copy.hpp"

#include <fixstep/rollback/stored.hpp>

#include "base/bytes.hpp"
#include "world/engine.hpp"
#include "world/snapshot.hpp"

namespace fixstep {
namespace {

using Index = StateWalker::Index;

class Copier final : public StateWalker {
public:
    std::vector<StateCopy::Array> of_bodies;
    std::vector<StateCopy::Array> others;

private:
    void visit(const Array& array) override {
        StateCopy::Array copy{.name = array.name, .index = array.index, .is_set = array.is_set};
        const auto* const words = static_cast<const std::byte*>(array.data);
        const auto word_at = [&](size_t place) {
            int32_t word = 0;
            std::memcpy(&word, words + place * sizeof(word), sizeof(word));
            return word;
        };
        copy.row_words = array.row_size / sizeof(int32_t);
        for (int32_t row = 0; row < array.end; ++row) {
            if (array.is_set) {
                for (auto rest = static_cast<uint32_t>(word_at(static_cast<size_t>(row))); rest != 0; rest &= rest - 1)
                    copy.rows.push_back(row * 32 + std::countr_zero(rest));
            } else if (array.members == nullptr || array.members->has(row)) {
                copy.rows.push_back(row);
                for (size_t word = 0; word < copy.row_words; ++word)
                    copy.words.push_back(word_at(static_cast<size_t>(row) * copy.row_words + word));
            }
        }
        if (array.is_set) copy.words.assign(copy.rows.size(), 1);
        (array.index == Index::body ? of_bodies : others).push_back(std::move(copy));
    }
};

template <class Word>
void copy_words(const GameRegion& region, std::vector<int64_t>& words) {
    for (size_t place = 0; place < region.size; place += sizeof(Word)) {
        Word word = 0;
        std::memcpy(&word, region.data + place, sizeof(word));
        words.push_back(word);
    }
}

StateCopy::Array copy_of(const GameRegion& region) {
    StateCopy::Array copy{.name = "region " + std::string(region.name()),
                          .index = Index::none,
                          .is_region = true,
                          .row_words = region.size / region.word_size,
                          .rows = {0}};
    constexpr std::array by_width{copy_words<uint8_t>, copy_words<int16_t>, copy_words<int32_t>, copy_words<int64_t>};
    by_width[static_cast<size_t>(std::countr_zero(region.word_size))](region, copy.words);
    return copy;
}

}  // namespace

StateCopy::StateCopy(const World& world) : tick(world.tick()) {
    const auto add = [&](const char* name, int64_t value) {
        arrays.push_back({.name = name, .index = Index::none, .rows = {0}, .words = {value}});
    };
    add("level", static_cast<int64_t>(level_hash(world)));
    add("tick_rate", world.tick_rate());
    add("regions", std::ssize(world.engine().regions.all()));
    for (const GameRegion& region : world.engine().regions.all()) arrays.push_back(copy_of(region));
    Copier copier;
    read_state(world.engine(), copier);
    for (auto* group : {&copier.of_bodies, &copier.others}) std::ranges::move(*group, std::back_inserter(arrays));
}

}  // namespace fixstep
