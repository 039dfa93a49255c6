#pragma once

// Every function on hard inputs, folded into one number.

#include "math/samples.hpp"
#include "support/digest.hpp"

namespace fixstep::testing {

constexpr void add_numbers(Digest& digest, Samples& samples) {
    const auto [a, b] = samples.vector();
    const Fixed c = samples.fixed();
    const Wide p = samples.wide();
    const Wide q = samples.wide();
    const Fixed small = samples.between(-18_fx, 18_fx);
    digest.add_all(-a, a + b, a - b, a * b, a / b, a % b, a * b.raw(), a / b.raw(), a * p.raw(), a / p.raw());
    digest.add_all(floor(a), ceil(a), round(a), trunc(a), fraction(a), abs(a), sign(a), clamp(a, b, c), lerp(a, b, c));
    digest.add_all(move_toward(a, b, c), multiply_divide(a, b, c), divide_with_remainder(a, b).quotient);
    digest.add_all(reciprocal(a), fast_reciprocal(a), sqrt(a), inverse_sqrt(a), hypot(a, b));
    digest.add_all(exp(a), exp(small), exp2(a), exp2(small), log(a), log2(a), log10(a), pow(a, b), pow(a, small));
    digest.add_all(checked_add(a, b), checked_subtract(a, b), checked_multiply(a, b), checked_divide(a, b));
    digest.add_all(checked_multiply_divide(a, b, c), checked_to_fixed(p), checked_add(p, q), checked_subtract(p, q));
    digest.add_all(to_q<8>(a), to_q<30>(a), Fixed::from_q<0>(a.raw()), Fixed::from_q<32>(a.raw()));
    digest.add_all(to_float(a), to_double(a), to_double(p), Fixed::from_double(to_double(p)), Fixed::from_int(p.raw()));
    digest.add_all(Wide::from_double(std::bit_cast<double>(q.raw())), Wide::from_int(p.raw()));
    digest.add_all(-p, p + q, p - q, p * q, p / q, p % q, p * q.raw(), p / q.raw(), sqrt(p), to_fixed(p));
    digest.add_all(round_to_int(p), atan2(p, q), yaw_from_quaternion({p, q, a, b}), yaw_from_forward({p, a, q}));
}

constexpr void add_geometry(Digest& digest, Samples& samples) {
    const Vec2 u = samples.vector();
    const Vec2 v = samples.vector();
    const Fixed a = samples.fixed();
    const Angle s = samples.angle();
    const Angle t = samples.angle();
    digest.add_all(Angle::from_degrees(a), Angle::from_radians(a), Angle::from_turns(a), to_degrees(s), to_radians(s));
    digest.add_all(to_turns(s), to_steps(s), difference(s, t), turn_toward(s, t, s), lerp(s, t, a), s * a.raw());
    digest.add_all(sin(s), cos(s), tan(s), asin(a), acos(a), atan(a), heading(u), angle_between(u, v));
    digest.add_all(dot(u, v), cross(u, v), length(u), distance(u, v), distance_squared(u, v), normalize(u));
    digest.add_all(with_length(u, a), limit(u, a), move_toward(u, v, a), rotate(u, s), project(u, v), reflect(u, v));
    digest.add_all(quaternion_from_yaw(s).y, forward_from_yaw(s).z);

    CounterRandom random(samples.bits(), s.raw(), t.raw());
    digest.add(random_fixed(random, u.x, u.y));
    digest.add(random_in_disc(random, a));
    char text[max_text_length] = {};
    for (const char* letter = to_chars(text, std::end(text), s).ptr; letter != text;) digest.add(*--letter);
}

constexpr uint64_t digest_of(uint64_t seed, int rounds) {
    Digest digest;
    Samples samples(seed);
    for (int round = 0; round < rounds; ++round) {
        add_numbers(digest, samples);
        add_geometry(digest, samples);
    }
    return digest.value;
}

}  // namespace fixstep::testing
