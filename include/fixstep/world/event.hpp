#pragma once

#include <cstdint>

#include <fixstep/collide/hit.hpp>

namespace fixstep {

enum class EventType : uint8_t {
    contact,       ///< The body hit `other`.
    cross,         ///< The body passed into `other`.
    limit,         ///< The body was stopped by the limit of positions.
    crush,         ///< The body, a platform, stopped so as not to crush `other`.
    sensor_enter,  ///< The body entered the sensor `other`.
    sensor_exit,
    arrived,      ///< The agent reached its goal, or the pack round it.
    blocked,      ///< The agent's goal cannot be reached, so it goes as near as it can.
    stuck,        ///< The agent has made no headway for some seconds. It keeps trying.
    target_lost,  ///< The body that an order or a behaviour named is gone, which ends that order or behaviour.
    finished,     ///< A behaviour that has an end reached it.
};

struct Event {
    EventType type = EventType::contact;
    BodyId body{};
    uint32_t user = 0;  ///< The body's.
    Target other{};
    Vec2 point{};   ///< Of a contact; otherwise the body's position, or zero if it is destroyed.
    Vec2 normal{};  ///< Of a contact, out of `other`.

    friend constexpr bool operator==(const Event&, const Event&) = default;
};

}  // namespace fixstep
