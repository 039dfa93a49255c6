#include "base/state_walker.hpp"

namespace fixstep {

void StateWalker::set(const char* name, SlotSet& members, int32_t end, int32_t capacity, Index index) {
    const int32_t used = SlotSet::words_for(end);
    list(name, members.words, sizeof(uint32_t), used, index, true);
    if (!is_restoring_) return;
    std::fill(members.words + used, members.words + SlotSet::words_for(capacity), 0);
    if (end % 32 != 0 && members.words[used - 1] >> (end % 32) != 0) refuse_set();
}

// Most sets have every slot or none, and finding that out takes a fraction of the time of looking for runs.
void StateWalker::list_members(const char* name, void* data, size_t row_size, const SlotSet& members, int32_t end,
                               Index index) {
    const uint32_t* const words = members.words;
    const int32_t whole_words = end / 32;
    const uint32_t rest = (uint32_t{1} << (end % 32)) - 1;
    uint32_t some = rest == 0 ? 0 : words[whole_words] & rest;
    uint32_t all = some | ~rest;
    for (int32_t word = 0; word < whole_words; ++word) {
        some |= words[word];
        all &= words[word];
    }
    if (some == 0) return list(name, data, row_size, 0, index);
    if (all == UINT32_MAX) return list(name, data, row_size, end, index);
    visit({name, data, row_size, end, index, false, &members});
}

}  // namespace fixstep
