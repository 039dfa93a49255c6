#include "math/accuracy.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "math/samples.hpp"

namespace fixstep::testing {
namespace {

using Real = long double;

constexpr Real pi = std::numbers::pi_v<Real>;
constexpr uint64_t all_positive = INT32_MAX;
constexpr uint64_t all_angles = uint64_t{1} << 32;

/// Half a unit, and room for the reference's own rounding.
constexpr double nearest = 0.500001;

Real real(Fixed value) { return to_double(value); }
Real radians(Angle angle) { return angle.signed_raw() * pi / 0x1p31L; }
Real size_of(Vec2 vector) { return std::hypot(real(vector.x), real(vector.y)); }
Fixed nth(uint64_t index, Fixed first) { return Fixed::from_raw(static_cast<int32_t>(first.raw() + index)); }
Angle nth_angle(uint64_t index) { return Angle::from_raw(static_cast<uint32_t>(index)); }

template <class Float>
double error(Fixed result, Float exact) {
    if (std::isnan(exact)) return INFINITY;
    return static_cast<double>(std::abs(result.raw() - std::clamp<Float>(exact * 65536, INT32_MIN, INT32_MAX)));
}

double error(Vec2 result, Real x, Real y) { return std::max(error(result.x, x), error(result.y, y)); }

/// As radians in a `Fixed`, so with that rounding counted.
double error_in_radians(Angle result, Real exact) {
    return static_cast<double>(std::abs(std::remainder(real(to_radians(result)) - exact, 2 * pi)) * 65536);
}

double error_in_degrees(Angle result, Real exact) {
    return static_cast<double>(std::abs(std::remainder(real(to_degrees(result)) - exact * 180 / pi, 360)) * 65536);
}

template <auto Ours, double (*Exact)(double), int32_t First>
double unary_error(uint64_t index) {
    const Fixed value = nth(index, Fixed::from_raw(First));
    return error(Ours(value), Exact(to_double(value)));
}

template <auto Ours, double (*Exact)(double)>
double wave_error(uint64_t index) {
    return error(Ours(nth_angle(index)), Exact(static_cast<double>(index) * (std::numbers::pi / 0x1p31)));
}

template <auto Unit>
double atan2_error(uint64_t seed) {
    const Vec2 vector = Samples(seed).vector();
    return Unit(atan2(vector.y, vector.x), std::atan2(real(vector.y), real(vector.x)));
}

template <auto Ours, double (*Exact)(double)>
double inverse_wave_error(uint64_t index) {
    return error_in_radians(Ours(nth(index, -1_fx)), Exact(to_double(nth(index, -1_fx))));
}

double multiply_error(uint64_t seed) {
    const auto [a, b] = Samples(seed).vector();
    return error(a * b, real(a) * real(b));
}

double divide_error(uint64_t seed) {
    const auto [a, b] = Samples(seed).vector();
    return b == 0_fx ? 0 : error(a / b, real(a) / real(b));
}

/// Beyond the share of the result that it may be off by.
double fast_reciprocal_error(uint64_t index) {
    const Fixed value = nth(index, Fixed::epsilon());
    return error(fast_reciprocal(value), 1 / to_double(value)) - 1 / to_double(value);
}

double tan_error(uint64_t seed) {
    const Angle angle = Samples(seed).angle();
    return angle * 2 == 180_deg ? 0 : error(tan(angle), std::tan(radians(angle)));
}

double pow_error(uint64_t seed) {
    // Bases near 1 need the largest exponents, and exponents are chosen so that most results are in range.
    Samples samples(seed);
    const Fixed base = seed % 4 == 0 ? samples.between(0.999_fx, 1.001_fx) : samples.positive();
    const Fixed exponent = Fixed::from_double(to_double(samples.between(-17_fx, 16_fx)) / std::log2(to_double(base)));
    return error(pow(base, exponent), std::pow(real(base), real(exponent)));
}

double length_error(uint64_t seed) {
    const Vec2 vector = Samples(seed).vector();
    return error(length(vector), size_of(vector));
}

/// `check` gets a vector that is not (0, 0), and more samples.
template <auto Check>
double vector_error(uint64_t seed) {
    Samples samples(seed);
    const Vec2 vector = samples.vector();
    return vector == Vec2{} ? 0 : Check(vector, samples);
}

double error_at_length(Vec2 result, Vec2 vector, Real length) {
    return error(result, real(vector.x) * length / size_of(vector), real(vector.y) * length / size_of(vector));
}

double check_normalize(Vec2 vector, Samples& /*samples*/) { return error_at_length(normalize(vector), vector, 1); }

double check_with_length(Vec2 vector, Samples& samples) {
    const Fixed length = max(samples.fixed(), -Fixed::max());
    return error_at_length(with_length(vector, length), vector, real(length));
}

double check_limit(Vec2 vector, Samples& samples) {
    const Fixed most = samples.positive();
    return error_at_length(limit(vector, most), vector, std::min(real(most), size_of(vector)));
}

double check_move_toward(Vec2 from, Samples& samples) {
    const Vec2 target = samples.vector();
    const Fixed step = samples.positive();
    const Real x = real(target.x) - real(from.x);
    const Real y = real(target.y) - real(from.y);
    const Real share = std::min<Real>(real(step) / std::hypot(x, y), 1);
    return error(move_toward(from, target, step), real(from.x) + x * share, real(from.y) + y * share);
}

double check_rotate(Vec2 vector, Samples& samples) {
    const Angle angle = samples.angle();
    const Real sine = std::sin(radians(angle));
    const Real cosine = std::cos(radians(angle));
    return error(rotate(vector, angle), real(vector.x) * cosine - real(vector.y) * sine,
                 real(vector.x) * sine + real(vector.y) * cosine);
}

Real share_along(Vec2 vector, Vec2 axis) {
    return (real(vector.x) * real(axis.x) + real(vector.y) * real(axis.y)) / size_of(axis) / size_of(axis);
}

double check_project(Vec2 axis, Samples& samples) {
    const Vec2 vector = samples.vector();
    const Real share = share_along(vector, axis);
    return error(project(vector, axis), real(axis.x) * share, real(axis.y) * share);
}

double check_reflect(Vec2 normal, Samples& samples) {
    const Vec2 vector = samples.vector();
    const Real share = 2 * share_along(vector, normal);
    return error(reflect(vector, normal), real(vector.x) - real(normal.x) * share,
                 real(vector.y) - real(normal.y) * share);
}

double check_angle_between(Vec2 from, Samples& samples) {
    const Vec2 to = samples.vector();
    if (to == Vec2{}) return 0;
    return error_in_radians(angle_between(from, to),
                            std::atan2(real(to.y), real(to.x)) - std::atan2(real(from.y), real(from.x)));
}

double inverse_root(double value) { return 1 / std::sqrt(value); }
Fixed root(Fixed value) { return sqrt(value); }

constexpr int32_t least_exponent = (-20_fx).raw();
constexpr uint64_t exponents = (36_fx).raw();
constexpr uint64_t unit_range = (2_fx).raw() + 1;

constexpr Measure all[] = {
    {"*", nearest, 0, multiply_error},
    {"/", nearest, 0, divide_error},
    {"fast_reciprocal", nearest, all_positive, fast_reciprocal_error},
    {"sqrt", nearest, all_positive, unary_error<root, std::sqrt, 1>},
    {"inverse_sqrt", nearest, all_positive, unary_error<inverse_sqrt, inverse_root, 1>},
    {"exp", 0.51, exponents, unary_error<exp, std::exp, least_exponent>},
    {"exp2", 0.51, exponents, unary_error<exp2, std::exp2, least_exponent>},
    {"log", 0.51, all_positive, unary_error<log, std::log, 1>},
    {"log2", 0.51, all_positive, unary_error<log2, std::log2, 1>},
    {"log10", 0.51, all_positive, unary_error<log10, std::log10, 1>},
    {"pow", 0.51, 0, pow_error},
    {"sin", 0.57, all_angles, wave_error<sin, std::sin>},
    {"cos", 0.57, all_angles, wave_error<cos, std::cos>},
    {"tan", 0.51, 0, tan_error},
    {"asin", 0.51, unit_range, inverse_wave_error<asin, std::asin>},
    {"acos", 0.51, unit_range, inverse_wave_error<acos, std::acos>},
    {"atan2", 0.51, 0, atan2_error<error_in_radians>},
    {"atan2 in degrees", 0.75, 0, atan2_error<error_in_degrees>},
    {"length", nearest, 0, length_error},
    {"normalize", 0.55, 0, vector_error<check_normalize>},
    {"with_length", nearest, 0, vector_error<check_with_length>},
    {"limit", 1.000001, 0, vector_error<check_limit>},
    {"move_toward", 1, 0, vector_error<check_move_toward>},
    {"rotate", 0.51, 0, vector_error<check_rotate>},
    {"project", nearest, 0, vector_error<check_project>},
    {"reflect", nearest, 0, vector_error<check_reflect>},
    {"angle_between", 0.51, 0, vector_error<check_angle_between>},
};

}  // namespace

std::span<const Measure> measures() { return all; }

double largest_error(const Measure& measure, uint64_t count) {
    // An odd step, so that a sample does not keep to the knots of a table. The first inputs are the hardest for some.
    const uint64_t end = measure.inputs == 0 ? count : measure.inputs;
    const uint64_t step = end / count | 1;
    double largest = 0;
    for (uint64_t index = 0; index < end; index += index < 1000 ? 1 : step) {
        largest = std::max(largest, measure.error(index));
    }
    return std::max(largest, measure.error(end - 1));
}

}  // namespace fixstep::testing
