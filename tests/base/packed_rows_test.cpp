#include "base/packed_rows.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <random>
#include <vector>

namespace fixstep {
namespace {

TEST(PackedRows, AreTheMembersInOrderAndTouchNothingElse) {
    std::mt19937 random(1);
    for (int round = 0; round < 600; ++round) {
        const auto end = static_cast<int32_t>(random() % 300);
        const size_t width = round % 2 == 0 ? 1 : 1 + random() % 10;
        std::vector<uint32_t> words(12);
        SlotSet members{words.data()};
        std::vector<uint32_t> rows(width * static_cast<size_t>(end));
        std::iota(rows.begin(), rows.end(), 1);
        std::vector<uint32_t> wanted;
        std::vector<uint32_t> restored(rows.size(), UINT32_MAX);
        for (int32_t slot = 0, eighths = 0; slot < end; ++slot) {
            if (slot % 64 == 0) eighths = static_cast<int32_t>(random() % 9);
            members.set(slot, static_cast<int32_t>(random() % 8) < eighths);
            for (size_t word = width * slot; members.has(slot) && word < width * (slot + 1); ++word)
                wanted.push_back(restored[word] = rows[word]);
        }

        // The last word guards what lies past the rows.
        wanted.push_back(0);
        std::vector<uint32_t> packed(wanted.size());
        auto* const bytes = reinterpret_cast<std::byte*>(packed.data());
        ASSERT_EQ(pack_rows({rows.data(), 4 * width, members, end}, bytes), bytes + 4 * (packed.size() - 1));
        ASSERT_EQ(packed, wanted);
        std::ranges::fill(rows, UINT32_MAX);
        ASSERT_EQ(unpack_rows({rows.data(), 4 * width, members, end}, bytes), bytes + 4 * (packed.size() - 1));
        ASSERT_EQ(rows, restored);
    }
}

}  // namespace
}  // namespace fixstep
