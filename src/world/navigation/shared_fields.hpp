#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/state_walker.hpp"
#include "navigate/field.hpp"
#include "navigate/grid.hpp"

namespace fixstep {

/// Chooses between searches and flow fields. Goals get a field once the searches for them have cost half as much as it
/// will, so routing never costs much more than the better choice would have.
///
/// The accounts are state, and say which fields count as built. The fields are a cache: one that is missing when its
/// account says otherwise is built on the spot, at no charge.
class SharedFields {
public:
    static constexpr int32_t most_fields = 16;

    /// Stands for some goals on some ground. An edit changes it, and undoing the edit changes it back.
    using Key = uint64_t;
    static Key key_of(const PreparedGrid& grid, std::span<const Cell> goals);

    void allocate(Arena& arena, const GridCapacity& capacity, int32_t count);
    void walk(StateWalker& walker);
    [[nodiscard]] Status audit() const;

    /// Lets the accounts of goals that nobody asks for run down.
    void age(int32_t tick_rate);

    /// The whole field, if these goals have one. If it is being built, this goes on with it, taking from `work`.
    const CostField* find(Key key, const PreparedGrid& grid, std::span<const Cell> goals, int64_t& work);
    void note_search(Key key, int64_t work);

private:
    struct Account {
        std::array<uint32_t, 2> key;
        int32_t spent;  ///< On searches of late.
        int32_t searches;
        int32_t built;  ///< Cells.
    };
    struct Page {
        CostField field;
        Key key = 0;
        uint64_t last_use = 0;
    };

    Account* account_for(Key key);
    CostField& field_for(Key key, const PreparedGrid& grid, std::span<const Cell> goals);

    Account* accounts_ = nullptr;
    Page* pages_ = nullptr;
    int32_t count_ = 0;
    uint64_t uses_ = 0;
};

}  // namespace fixstep
