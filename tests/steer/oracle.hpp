#pragma once

// What the steering tests measure against, in floating point and with none of the library's formulas.

#include <algorithm>
#include <cmath>
#include <ostream>
#include <random>

#include <fixstep/steer/mover.hpp>

namespace fixstep {

inline std::ostream& operator<<(std::ostream& out, const Mover& mover) {
    const SteeringLimits& limits = mover.limits;
    return out << "raw position " << mover.position.x.raw() << ' ' << mover.position.y.raw() << ", velocity "
               << mover.velocity.x.raw() << ' ' << mover.velocity.y.raw() << ", heading " << mover.heading.raw()
               << ", turn rate " << mover.turn_rate.raw() << ", limits " << limits.max_speed.raw() << ' '
               << limits.max_acceleration.raw() << ' ' << limits.max_turn_rate.raw() << ' '
               << limits.max_turn_acceleration.raw() << ", tick rate " << mover.tick_rate.per_second();
}

}  // namespace fixstep

namespace fixstep::oracle {

inline double raw_gap(Vec2 a, Vec2 b) {
    return std::hypot(static_cast<double>(a.x.raw()) - b.x.raw(), static_cast<double>(a.y.raw()) - b.y.raw());
}
inline double gap(Vec2 a, Vec2 b) { return raw_gap(a, b) / 65536; }
inline double size(Vec2 vector) { return gap(vector, {}); }
inline double degrees(Angle angle) { return static_cast<double>(angle.signed_raw()) * 360 / 4294967296.0; }
inline Vec2 point(double x, double y) { return {Fixed::from_double(x), Fixed::from_double(y)}; }

/// How far one can go in so many ticks from `speed`, ending slow enough to stop on the next. Units are per tick.
inline double furthest(long ticks, double speed, double top_speed, double change) {
    double total = 0;
    for (long tick = 1; tick <= ticks; ++tick) {
        const double step = change * static_cast<double>(tick);
        total +=
            std::min({speed + step, std::max(top_speed, speed - step), change * static_cast<double>(ticks + 1 - tick)});
    }
    return total;
}

/// The first tick on which any motion along a line, within the limits, can be at rest `distance` away.
inline long fewest_ticks(double distance, double speed, double top_speed, double acceleration, int tick_rate) {
    const double rate = tick_rate;
    const auto reaches = [&](long ticks) {
        const double change = std::floor(acceleration * 65536 / rate) / 65536;  // Speeds are whole raw units.
        return std::abs(speed) <= change * static_cast<double>(ticks + 1) &&
               furthest(ticks, speed, top_speed, change) >= distance * rate &&
               furthest(ticks, -speed, top_speed, change) >= -distance * rate;
    };
    long low = -1;
    long high = 1;
    while (!reaches(high)) high *= 2;
    while (high - low > 1) (reaches((low + high) / 2) ? high : low) = (low + high) / 2;
    return high + 1;
}

class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    double between(double low, double high) { return low + (high - low) * (engine_() / 4294967296.0); }
    /// Every power of ten is as likely as the next.
    double spread(double low, double high) { return std::exp(between(std::log(low), std::log(high))); }
    bool one_in(unsigned count) { return engine_() % count == 0; }
    Angle angle() { return Angle::from_raw(engine_()); }
    Vec2 vector(double length) {
        const double turn = between(0, 6.283185307179586);
        return point(length * std::cos(turn), length * std::sin(turn));
    }

private:
    std::mt19937 engine_;
};

}  // namespace fixstep::oracle
