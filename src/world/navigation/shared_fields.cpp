#include "world/navigation/shared_fields.hpp"

#include <algorithm>
#include <new>

namespace fixstep {
namespace {

constexpr int32_t fewest_searches = 8;

constexpr std::array<uint32_t, 2> halves(uint64_t key) {
    return {static_cast<uint32_t>(key), static_cast<uint32_t>(key >> 32)};
}

}  // namespace

SharedFields::Key SharedFields::key_of(const PreparedGrid& grid, std::span<const Cell> goals) {
    Key key = grid.fingerprint;
    for (const Cell goal : goals) key = scramble(key + pack(goal));
    return key | 1;
}

void SharedFields::allocate(Arena& arena, const GridCapacity& capacity, int32_t count) {
    *this = {};
    count_ = count;
    accounts_ = arena.take<Account>(count);
    pages_ = arena.take<Page>(count);
    for (int32_t index = 0; index < count; ++index) {
        Page page;
        page.field.allocate(arena, capacity);
        if (pages_ != nullptr) new (pages_ + index) Page(page);
    }
}

void SharedFields::walk(StateWalker& walker) { walker.rows("field accounts", accounts_, count_); }

void SharedFields::age(int32_t tick_rate) {
    for (Account& account : std::span(accounts_, count_)) {
        if (account.spent > 0) account.spent -= account.spent / (8 * tick_rate) + 1;
    }
}

SharedFields::Account* SharedFields::account_for(Key key) {
    Account* const found = std::ranges::find(accounts_, accounts_ + count_, halves(key), &Account::key);
    return found == accounts_ + count_ ? nullptr : found;
}

const CostField* SharedFields::find(Key key, const PreparedGrid& grid, std::span<const Cell> goals, int64_t& work) {
    Account* const account = account_for(key);
    if (account == nullptr) return nullptr;
    const int32_t work_per_cell = grid.is_plain() ? 1 : 3;
    const int32_t price = grid.open_cells * work_per_cell;
    if (account->built == 0 && (account->searches < fewest_searches || account->spent < price / 2)) return nullptr;

    account->spent = std::max(account->spent, price);
    // A stored account may claim more cells than there are, which only its grid can tell.
    account->built = std::min(account->built, grid.open_cells);
    const auto cells =
        static_cast<int32_t>(std::clamp<int64_t>(work / work_per_cell, 0, grid.open_cells - account->built));
    work -= int64_t{cells} * work_per_cell;
    account->built += cells;
    const bool is_whole = account->built == grid.open_cells;
    if (!is_whole && cells == 0) return nullptr;
    CostField& field = field_for(key, grid, goals);
    field.advance(grid, is_whole ? INT64_MAX : account->built);
    return is_whole ? &field : nullptr;
}

void SharedFields::note_search(Key key, int64_t work) {
    if (count_ == 0) return;
    Account* account = account_for(key);
    if (account == nullptr) {
        // Searches for other goals wear down the weakest account, and take it over.
        account = std::ranges::min_element(accounts_, accounts_ + count_, {}, &Account::spent);
        account->spent = saturate(std::max<int64_t>(account->spent - work, 0));
        if (account->spent > 0) return;
        *account = {halves(key), 0, 0, 0};
    }
    account->spent = saturate(account->spent + work);
    account->searches = std::min(account->searches + 1, fewest_searches);
}

CostField& SharedFields::field_for(Key key, const PreparedGrid& grid, std::span<const Cell> goals) {
    Page* page = std::ranges::find(pages_, pages_ + count_, key, &Page::key);
    if (page == pages_ + count_) {
        page = std::ranges::min_element(pages_, pages_ + count_, {}, &Page::last_use);
        page->key = key;
        page->field.begin(grid, goals);
    }
    page->last_use = ++uses_;
    return page->field;
}

}  // namespace fixstep
