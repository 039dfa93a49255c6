#pragma once

#include <string>
#include <vector>

#include <fixstep/world.hpp>

#include "track.hpp"

namespace fixstep::cli {

/// An empty track that is fine enough to place a shape by.
Track<2> position_track(const Shape& shape, int coarseness);

/// The ticks of a page through which a body or sensor exists and has one shape.
template <class SomeId>
struct Life {
    SomeId id;
    Shape shape;
    uint32_t first_tick;
    uint32_t last_tick;

    /// Whether that is what it would be on the next tick.
    [[nodiscard]] bool goes_on_as(SomeId other, const Shape& other_shape, uint32_t tick) const {
        return id == other && shape == other_shape && last_tick + 1 == tick;
    }

    void append_to(std::string& bytes) const {
        for (const Fixed size : {shape.half_size.x, shape.half_size.y, shape.radius})
            append_number(bytes, static_cast<uint64_t>(size.raw()));
        for (const uint32_t number : {id.slot, id.generation, first_tick, last_tick}) append_number(bytes, number);
    }
};

/// Each holder of each slot in turn. `Tracks` has a `life`.
template <class Tracks>
class Lives {
public:
    std::vector<Tracks> all;

    /// The tracks to add this tick to. `begin(life)` makes new ones.
    template <class SomeId, class Begin>
    Tracks& of(SomeId id, const Shape& shape, uint32_t tick, const Begin& begin) {
        if (id.slot >= latest_.size()) latest_.resize(id.slot + 1, SIZE_MAX);
        size_t& index = latest_[id.slot];
        if (index == SIZE_MAX || !all[index].life.goes_on_as(id, shape, tick)) {
            index = all.size();
            all.push_back(begin(Life<SomeId>{id, shape, tick, tick}));
        }
        all[index].life.last_tick = tick;
        return all[index];
    }

private:
    std::vector<size_t> latest_;  ///< By slot.
};

/// Every body's motion, in a bounded number of bytes: a run that outgrows them is kept less finely.
class Recording {
public:
    /// Ticks count from 0, one at a time.
    void add(const World& world, uint32_t tick);

    /// The number of lives, and then each with its tracks.
    void append_to(std::string& bytes);
    /// Of everywhere that a body has been. Without bodies, `low` is above `high`.
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

private:
    struct BodyTracks {
        Life<BodyId> life;
        Track<2> position;
        Track<1> heading;
        Track<3> errand{0, 0};  ///< The order's status, then the goal.
        Vec2 goal{};
        int64_t turned = 0;  ///< The heading in raw units, without wrapping.

        [[nodiscard]] size_t size() const { return position.size() + heading.size() + errand.size(); }
    };

    void coarsen();

    Lives<BodyTracks> lives_;
    std::vector<Body> bodies_;
    int coarseness_ = 0;
    size_t size_ = 0;  ///< Of all tracks.
    Bounds bounds_{{Fixed::max(), Fixed::max()}, {Fixed::lowest(), Fixed::lowest()}};
};

}  // namespace fixstep::cli
