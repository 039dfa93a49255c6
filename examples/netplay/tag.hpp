#pragma once

// The game: two runners bump a ball about a walled yard, and score by touching it. It knows nothing of the network.

#include <array>
#include <cstdint>

#include <fixstep/fixstep.hpp>

using namespace fixstep::literals;

struct Stick {
    int8_t x = 0;  ///< Each from -1 to 1.
    int8_t y = 0;
};

class Tag final : public fixstep::Game {
public:
    Tag() {
        constexpr std::array<uint16_t, 8 * 5> yard{};
        world.set_tiles({.columns = 8, .rows = 5, .cells = yard});
        for (uint32_t player = 0; player < runners_.size(); ++player) {
            runners_[player] = world.create(
                {.position = {player == 0 ? 1_fx : 7_fx, 2.5_fx}, .shape = fixstep::circle(0.5_fx), .user = player});
        }
        ball_ = world.create({.position = {4_fx, 2.5_fx},
                              .shape = fixstep::circle(0.3_fx),
                              .velocity = {7_fx, 3_fx},
                              .response = fixstep::Response::bounce,
                              .physics = {.reports_contacts = true}});
        // Whatever a tick changes must be in the world, or in one of its regions.
        world.add_region("scores", scores);
    }

    void play_tick(fixstep::World& played, const fixstep::Inputs& inputs) override {
        for (int32_t player = 0; const fixstep::BodyId runner : runners_) {
            const auto stick = inputs.as<Stick>(player++);
            played.set_velocity(runner, {5_fx * stick.x, 5_fx * stick.y});
        }
        played.step();
        for (const fixstep::Event& event : played.events()) {
            if (event.body == ball_ && event.other.body()) ++scores[event.other.user];
        }
    }

    fixstep::World world{{.max_bodies = 3}};
    std::array<uint32_t, 2> scores{};

private:
    std::array<fixstep::BodyId, 2> runners_{};
    fixstep::BodyId ball_;
};
