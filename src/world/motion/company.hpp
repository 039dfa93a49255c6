#pragma once

#include <array>

#include "base/unset.hpp"
#include "world/motion/pairs.hpp"

namespace fixstep {

/// The other bodies of a world, as one of them sees them.
class WorldCompany final : public Company {
public:
    enum class View : uint8_t {
        none,      ///< It sees no body, and takes only its responses from the world.
        choosing,  ///< Their announced tracks, but not those of lighter bodies that have yet to try to make way.
        settled,   ///< Their final tracks, with no velocities.
        at_rest,   ///< Between ticks, after `Engine::prepare_search`.
    };

    WorldCompany(const Engine& engine, int32_t slot, View view, Force force = {})
        : engine_(engine), slot_(slot), view_(view), force_(force) {}

    void for_each_neighbour(const Probe& leg, Visitor& visitor) const override;
    [[nodiscard]] Neighbour neighbour(int32_t other) const override;
    [[nodiscard]] Target target(int32_t other) const override { return engine_.bodies.target(other); }
    [[nodiscard]] Response response_to(Feature feature) const override;
    [[nodiscard]] bool may_push() const override { return view_ == View::choosing && engine_.motion.has_pushers; }

    /// False if the body crosses nothing of the level, nor any neighbour that it has been shown.
    [[nodiscard]] bool may_have_crossed() const;

private:
    struct Found {
        int32_t slot;
        Area bounds;
    };
    static constexpr size_t room = 12;

    /// Calls `visit(found)` for at least the other bodies that a leg comes near.
    template <class Visit>
    void search(const Probe& leg, const Visit& visit) const;
    void offer(int32_t other, Visitor& visitor) const;

    const Engine& engine_;
    int32_t slot_;
    View view_;
    Force force_;  ///< Its own, while it chooses.

    /// A move has several short legs close together, so one search a little wider than the first serves them all.
    mutable Area searched_{{1, 1}, {}};
    mutable size_t found_count_ = 0;  ///< Above `room` if they did not fit.
    mutable std::array<Unset<Found>, room> found_;
    mutable bool has_shown_crosser_ = false;
};

/// The slide that a body would make along a probe.
SlideRequest request_for(const Engine& engine, int32_t slot, const Probe& probe);

}  // namespace fixstep
