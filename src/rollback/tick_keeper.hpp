#pragma once

#include <cstdint>

#include <fixstep/rollback/game.hpp>

namespace fixstep {

/// A recorder as a timeline sees it, so that a game that does not record links none.
class TickKeeper {
public:
    /// From now on each tick that ends is held back until it is confirmed, or taken back.
    virtual Status start_holding(const World& world) = 0;
    virtual Status end_tick(const Inputs& inputs) = 0;
    /// The oldest that is held.
    virtual void confirm_tick() = 0;
    /// The world has been restored to the start of the first of them.
    virtual void take_back(int64_t ticks) = 0;

protected:
    ~TickKeeper() = default;
};

}  // namespace fixstep
