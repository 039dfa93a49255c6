#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "navigate/guide.hpp"
#include "navigate/search.hpp"

namespace fixstep {

/// Whether two bodies like the guide's could not pass each other there.
bool is_narrow(const Guide& guide, Offset position);

/// The ground on both sides of a point in a narrow way, and where on the side ahead a body can wait. It is scratch
/// memory, good until the next path search.
class Passage {
public:
    enum Mark : uint8_t {
        in_use = 1 << 0,  ///< Others will come through here.
        taken = 1 << 1,   ///< A body stands here.
        barred = 1 << 2,  ///< No retreat may lead through here.
        refuge = 1 << 3,
    };

    /// A cell of it. They are listed by depth.
    struct Spot {
        PackedCell cell;
        uint16_t depth;  ///< In straight steps from the point.
        uint16_t steps;  ///< To where a retreat from here ends, going ever deeper.
        uint8_t marks;
        bool is_ahead;

        [[nodiscard]] bool has(Mark mark) const { return (marks & mark) != 0; }
        [[nodiscard]] bool has_retreat() const { return has(refuge) || steps != no_way; }
    };

    void allocate(Arena& arena, const GridCapacity& capacity);

    /// The two points lie in neighbouring cells, or in the same one if there is nothing behind.
    void survey(const Guide& guide, PathSearch& search, Offset ahead, Offset behind);

    [[nodiscard]] int32_t size() const { return count_; }
    [[nodiscard]] Area bounds() const;
    [[nodiscard]] int64_t cell_width() const { return std::min(lattice_.step.x, lattice_.step.y); }
    /// How many cells make the width of a body.
    [[nodiscard]] int32_t body_width() const { return body_width_; }
    /// Null if it lies outside.
    [[nodiscard]] const Spot* spot_at(Offset position) const { return find(lattice_.nearest_cell(position)); }

    /// Marks the spots on which a body would overlap one that is there.
    void mark(Offset position, Mark mark) { mark_around(lattice_.nearest_cell(position), mark); }

    /// Has retreats lead to the deepest spot ahead, and marks the way there from the point as in use.
    void lead_far_out();
    /// Has them lead to spots that are not in use, and leave room for so many bodies nearer in. With `may_go_on`, the
    /// end of what was surveyed will do too.
    void lead_to_refuges(int32_t others, bool may_go_on);
    /// The point to head for from a spot. None if the body should stay where it is.
    [[nodiscard]] std::optional<Offset> retreat(const Guide& guide, Offset position, const Spot& from) const;

private:
    static constexpr uint16_t no_way = UINT16_MAX;

    [[nodiscard]] std::span<Spot> spots() const { return {spots_, static_cast<size_t>(count_)}; }
    [[nodiscard]] Spot* find(Cell cell) const;
    [[nodiscard]] const Spot* next_step(const Spot& from) const;
    void add(Cell cell, int32_t depth, bool is_ahead);
    void mark_around(Cell middle, Mark mark);
    void count_steps();

    Spot* spots_ = nullptr;
    int32_t capacity_ = 0;
    int32_t count_ = 0;
    PathSearch* search_ = nullptr;
    Lattice lattice_;
    CellBox box_;
    int32_t body_width_ = 1;
    Spot* deepest_ = nullptr;  ///< Of those ahead.
    bool goes_on_ = false;     ///< There is more ground ahead than was surveyed.
};

}  // namespace fixstep
