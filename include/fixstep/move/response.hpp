#pragma once

#include <cstdint>

namespace fixstep {

/// What a moving thing does when it meets another.
enum class Response : uint8_t {
    slide,   ///< Loses only the motion that the contact opposes.
    stop,    ///< Stays at the contact.
    bounce,  ///< Reflects, keeping the share of its closing speed that its restitution gives.
    cross,   ///< Passes through.
};

}  // namespace fixstep
