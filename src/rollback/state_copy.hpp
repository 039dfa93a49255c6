#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <fixstep/rollback/difference.hpp>

#include "base/state_walker.hpp"

namespace fixstep {

/// A world's state by name and row, to compare with another.
struct StateCopy {
    struct Array {
        std::string name;
        StateWalker::Index index = StateWalker::Index::item;
        bool is_set = false;
        bool is_region = false;
        size_t row_words = 1;
        std::vector<int32_t> rows{};  ///< The number of each row that it has, in order.
        std::vector<int64_t> words{};
    };

    explicit StateCopy(const World& world);

    uint32_t tick;
    std::vector<Array> arrays;  ///< In the order in which to compare them.
};

std::optional<Difference> first_difference(const StateCopy& first, const StateCopy& second);

}  // namespace fixstep
