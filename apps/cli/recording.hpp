#pragma once

#include <string>
#include <vector>

#include <fixstep/simulation.hpp>

#include "track.hpp"

namespace fixstep::cli {

/// An empty track that is fine enough to place a shape by.
Track<2> position_track(const Shape& shape, int coarseness);
void append_shape(std::string& bytes, const Shape& shape);

/// Every body's motion, in a bounded number of bytes: a run that outgrows them is kept less finely.
class Recording {
public:
    explicit Recording(const formats::Scene& scene);

    void add(const Simulation& simulation);

    /// Each body's shape and tracks.
    void append_to(std::string& bytes);
    [[nodiscard]] uint32_t last_tick() const { return last_tick_; }
    /// Of everywhere that a body has been. Without bodies, `low` is above `high`.
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

private:
    struct BodyTracks {
        Shape shape;
        Vec2 goal;
        Track<2> position;
        Track<1> heading;
        Track<3> errand{0, 0};  ///< The order's status, then the goal.
        int64_t turned = 0;     ///< The heading in raw units, without wrapping.
    };

    [[nodiscard]] size_t size() const;
    void coarsen();

    std::vector<BodyTracks> bodies_;
    int coarseness_;
    uint32_t last_tick_ = 0;
    Bounds bounds_{{Fixed::max(), Fixed::max()}, {Fixed::lowest(), Fixed::lowest()}};
};

}  // namespace fixstep::cli
