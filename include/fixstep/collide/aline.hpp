#pragma once

#include <cstdint>

#include <fixstep/math/wide.hpp>

namespace fixstep {

/// A moment, counted in steps from now: 1 is the end of this step or sweep. It has 32 fraction bits.
using Time = Wide;

inline constexpr Time never = Time::from_raw(INT64_MAX);
/// The entry time of things that overlap and always have.
inline constexpr Time always = Time::from_raw(INT64_MIN);

/// An interval that moves along one axis. Two boxes overlap from the latest entry of their Alines to the earliest exit.
struct Aline {
    Fixed centre{};
    Fixed radius{};
    Fixed speed{};  ///< Per step.

    [[nodiscard]] constexpr Fixed low() const { return centre - radius; }
    [[nodiscard]] constexpr Fixed high() const { return centre + radius; }
    [[nodiscard]] constexpr Fixed width() const { return radius + radius; }
    constexpr void set_speed(Fixed value) { speed = value; }

    /// Whether the two share an end and nothing more.
    [[nodiscard]] constexpr bool touches(const Aline& other) const { return gap(other) == 0; }
    [[nodiscard]] constexpr bool overlaps(const Aline& other) const { return gap(other) < 0; }

    /// When this one's positive side meets the other's negative side: negative if that is past, rounded down.
    /// At equal speeds, `always` if they are level and otherwise `never`.
    [[nodiscard]] constexpr Time positive_side_time(const Aline& other) const {
        return time_to_close(offset(other) - reach(other), other);
    }

    /// The same for this one's negative side and the other's positive side.
    [[nodiscard]] constexpr Time negative_side_time(const Aline& other) const {
        return time_to_close(offset(other) + reach(other), other);
    }

    /// When overlap begins. At equal speeds, `always` if they overlap and otherwise `never`.
    [[nodiscard]] constexpr Time entry_time(const Aline& other) const {
        if (speed == other.speed) return overlaps(other) ? always : never;
        return speed > other.speed ? positive_side_time(other) : negative_side_time(other);
    }

    /// When overlap ends. At equal speeds, `never` if they overlap and otherwise `always`.
    [[nodiscard]] constexpr Time exit_time(const Aline& other) const {
        if (speed == other.speed) return overlaps(other) ? never : always;
        return speed > other.speed ? negative_side_time(other) : positive_side_time(other);
    }

    /// When the two next come into contact: the entry time, or `never` if that is past.
    [[nodiscard]] constexpr Time contact_time(const Aline& other) const {
        const Time entry = entry_time(other);
        return entry.raw() < 0 ? never : entry;
    }

    /// This one's centre at the entry time. At equal speeds, its centre now.
    [[nodiscard]] constexpr Fixed centre_at_contact(const Aline& other) const {
        if (speed == other.speed) return centre;
        const int64_t distance = offset(other) + (closing(other) > 0 ? -reach(other) : reach(other));
        // Distances and speeds can each take 33 bits, so the whole steps and the rest are taken apart.
        const int64_t steps = distance / closing(other);
        const int64_t rest = distance % closing(other) * speed.raw();
        const auto divisor = magnitude(closing(other));
        const auto part = static_cast<int64_t>((magnitude(rest) + divisor / 2) / divisor);
        const int64_t bounded =
            steps > UINT32_MAX ? UINT32_MAX : (steps < -int64_t{UINT32_MAX} ? -int64_t{UINT32_MAX} : steps);
        const int64_t travel = bounded * speed.raw() / 2;
        if (magnitude(travel) > UINT32_MAX) return travel > 0 ? Fixed::max() : Fixed::lowest();
        const int64_t result =
            centre.raw() + bounded * speed.raw() + ((rest < 0) != (closing(other) < 0) ? -part : part);
        return result > INT32_MAX
                   ? Fixed::max()
                   : (result < INT32_MIN ? Fixed::lowest() : Fixed::from_raw(static_cast<int32_t>(result)));
    }

    /// Where it is after a number of steps, whole or not.
    [[nodiscard]] constexpr Aline stepped(Fixed steps = Fixed::from_int(1)) const {
        return {centre + speed * steps, radius, speed};
    }
    constexpr void step(Fixed steps = Fixed::from_int(1)) { *this = stepped(steps); }

    friend constexpr bool operator==(const Aline&, const Aline&) = default;

private:
    [[nodiscard]] constexpr int64_t offset(const Aline& other) const {
        return int64_t{other.centre.raw()} - centre.raw();
    }
    [[nodiscard]] constexpr int64_t reach(const Aline& other) const {
        return int64_t{other.radius.raw()} + radius.raw();
    }
    [[nodiscard]] constexpr int64_t closing(const Aline& other) const {
        return int64_t{speed.raw()} - other.speed.raw();
    }
    [[nodiscard]] constexpr int64_t gap(const Aline& other) const {
        return static_cast<int64_t>(magnitude(offset(other))) - reach(other);
    }

    [[nodiscard]] constexpr Time time_to_close(int64_t distance, const Aline& other) const {
        const uint64_t divisor = magnitude(closing(other));
        if (divisor == 0) return distance == 0 ? always : never;
        const bool is_past = (distance < 0) != (closing(other) < 0);
        const uint64_t whole = magnitude(distance) / divisor;
        if (whole > INT32_MAX) return is_past ? always : never;
        const uint64_t rest = (magnitude(distance) % divisor) << 32;
        const auto size = static_cast<int64_t>((whole << 32) + rest / divisor);
        return Time::from_raw(is_past ? -size - (rest % divisor != 0 ? 1 : 0) : size);
    }
};

}  // namespace fixstep
