#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <fixstep/rollback/difference.hpp>
#include <fixstep/rollback/game.hpp>

namespace fixstep {

inline constexpr int32_t deepest_sync_test = 1000;

/// Finds state that a game keeps outside the world and its regions, with no network, by rolling back on every tick.
class SyncTest {
public:
    /// The world and the game must stay where they are. `depth` is from 1 to 1,000.
    SyncTest(World& world, Game& game, int32_t depth = 8);
    SyncTest(SyncTest&& other) noexcept;
    SyncTest& operator=(SyncTest&& other) noexcept;
    ~SyncTest();

    /// Makes one tick, then goes back `depth` ticks and makes each again. If the state or the events of any differ, it
    /// gives `Error::desync`, now and from then on. A recorder hears only of the first time that a tick is made.
    Status advance(const Inputs& inputs = {});

    /// What the first run of a tick gave, against what a later one did.
    [[nodiscard]] const std::optional<Difference>& difference() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace fixstep
