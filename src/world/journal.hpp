#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include <fixstep/world.hpp>

namespace fixstep {

/// Hears of everything that changes a world. A world has none unless it is being recorded, so that other programs
/// link no recorder.
class Journal {
public:
    /// Before the call is made. It is numbered as in `NotedCalls`, and its arguments have the types of its parameters.
    virtual void note_call(int number, const void* const* arguments) = 0;
    /// After the state was replaced as a whole.
    virtual void note_jump(bool has_new_level) = 0;

protected:
    ~Journal() = default;
};

template <auto... Calls>
struct CallList {
    template <auto Call>
    static constexpr int number_of() {
        int number = 0;
        const bool is_listed = ((std::is_same_v<CallList<Call>, CallList<Calls>> || (++number, false)) || ...);
        return is_listed ? number : -1;
    }
};

template <class Target>
inline constexpr Status (Orders::*approach_call)(BodyId, Target, Fixed, When) = &Orders::approach;
inline constexpr Status (Contacts::*set_body_response_call)(BodyId, Response) = &Contacts::set_response;
inline constexpr Status (Contacts::*set_layer_response_call)(Layers, Layers,
                                                             std::optional<Response>) = &Contacts::set_response;

/// Replays hold these by number, so add new ones at the end. A call that only makes another, as `add_impulse` does, is
/// noted as that one.
using NotedCalls =
    CallList<&World::step, &World::set_tile, &World::add_wall, &World::remove_wall, &World::create, &World::destroy,
             &World::set_velocity, &World::set_drive, &World::set_heading, &World::set_layers, &World::set_user,
             &World::set_manners, &World::teleport, &World::set_gravity, set_layer_response_call,
             set_body_response_call, &Contacts::set_ignored, &Contacts::set_physics, &Contacts::resize,
             &Contacts::drop_through, &Contacts::push_out, &Contacts::push_apart, &Contacts::move, &Sensors::add_sensor,
             &Sensors::remove_sensor, &Sensors::set_sensor, &Sensors::set_sensor_enabled, &Sensors::set_sensor_mirrored,
             &Characters::set_character, &Characters::walk, &Characters::jump, &Orders::go_to, &Orders::go_to_nearest,
             approach_call<BodyId>, approach_call<WallId>, approach_call<const Bounds&>, &Orders::stop, &Orders::hold,
             &Orders::set_movement_class, &Orders::set_terrain_cost, &Steering::align, &Steering::stop_aligning,
             &Steering::set_limits, &Steering::add_behaviour, &Steering::change_behaviour, &Steering::remove_behaviour,
             &Steering::clear_behaviours, &Steering::add_force, &Steering::add_points, &Steering::remove_points>;

/// Small arguments are copied, so that a call that has no journal to tell may keep them in registers.
template <class Parameter>
using Told = std::conditional_t<sizeof(Parameter) <= 32, std::remove_cvref_t<Parameter>, Parameter>;

template <class Returned, class Part, class... Parameters>
void tell_journal(Journal& journal, int number, Returned (Part::* /*call*/)(Parameters...),
                  Told<Parameters>... arguments) {
    journal.note_call(number,
                      std::array<const void*, sizeof...(Parameters)>{static_cast<const void*>(&arguments)...}.data());
}

}  // namespace fixstep
