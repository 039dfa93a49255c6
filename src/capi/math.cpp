// Numbers, vectors, batches and random numbers.

#include "capi/mirrors.hpp"

namespace fixstep::capi {
namespace {

Fixed number(fxs_fixed raw) { return Fixed::from_raw(raw); }
Angle turn(fxs_angle raw) { return Angle::from_raw(raw); }
Vec2 vec(fxs_vec2 vector) { return twin<Vec2>(vector); }

/// Keeps the caller's count of draws, from which its generator is made again on each call.
class CountedRandom {
public:
    explicit CountedRandom(fxs_random& c) : generator_(c.seed, c.tick, c.slot), draws_(c.draws) {
        generator_.discard(draws_);
    }

    static constexpr uint32_t min() { return 0; }
    static constexpr uint32_t max() { return UINT32_MAX; }
    uint32_t operator()() {
        ++draws_;
        return generator_();
    }

private:
    CounterRandom generator_;
    uint64_t& draws_;
};

}  // namespace

extern "C" {

fxs_fixed fxs_from_int(int32_t whole) { return Fixed::from_int(whole).raw(); }
fxs_fixed fxs_from_double(double value) { return Fixed::from_double(value).raw(); }
double fxs_to_double(fxs_fixed value) { return to_double(number(value)); }
int32_t fxs_floor_to_int(fxs_fixed value) { return floor_to_int(number(value)); }
int32_t fxs_ceil_to_int(fxs_fixed value) { return ceil_to_int(number(value)); }
int32_t fxs_round_to_int(fxs_fixed value) { return round_to_int(number(value)); }
fxs_fixed fxs_wide_to_fixed(fxs_wide value) { return to_fixed(Wide::from_raw(value)).raw(); }

fxs_status fxs_parse_fixed(const char* text, fxs_fixed* value) { return FXS_ASK(value, &parse<Fixed>, text); }

fxs_status fxs_format_fixed(fxs_fixed value, char* text, size_t capacity) {
    static_assert(FXS_TEXT_SIZE == max_text_length + 1);
    FXS_REQUIRE(text);
    char digits[FXS_TEXT_SIZE] = {};
    const auto size = to_chars(digits, digits + max_text_length, number(value)).ptr - digits + 1;
    if (capacity < static_cast<size_t>(size)) return refuse("text", "needs room for {}", size, Error::full);
    std::memcpy(text, digits, static_cast<size_t>(size));
    return FXS_OK;
}

fxs_fixed fxs_add(fxs_fixed a, fxs_fixed b) { return (number(a) + number(b)).raw(); }
fxs_fixed fxs_subtract(fxs_fixed a, fxs_fixed b) { return (number(a) - number(b)).raw(); }
fxs_fixed fxs_multiply(fxs_fixed a, fxs_fixed b) { return (number(a) * number(b)).raw(); }
fxs_fixed fxs_divide(fxs_fixed a, fxs_fixed b) { return (number(a) / number(b)).raw(); }
fxs_fixed fxs_remainder(fxs_fixed a, fxs_fixed b) { return (number(a) % number(b)).raw(); }
fxs_fixed fxs_multiply_divide(fxs_fixed a, fxs_fixed b, fxs_fixed divisor) {
    return multiply_divide(number(a), number(b), number(divisor)).raw();
}
fxs_fixed fxs_lerp(fxs_fixed from, fxs_fixed to, fxs_fixed share) {
    return lerp(number(from), number(to), number(share)).raw();
}
fxs_fixed fxs_move_toward(fxs_fixed from, fxs_fixed target, fxs_fixed step) {
    return move_toward(number(from), number(target), number(step)).raw();
}
fxs_fixed fxs_sqrt(fxs_fixed value) { return sqrt(number(value)).raw(); }
fxs_fixed fxs_exp(fxs_fixed exponent) { return exp(number(exponent)).raw(); }
fxs_fixed fxs_exp2(fxs_fixed exponent) { return exp2(number(exponent)).raw(); }
fxs_fixed fxs_log(fxs_fixed value) { return log(number(value)).raw(); }
fxs_fixed fxs_log2(fxs_fixed value) { return log2(number(value)).raw(); }
fxs_fixed fxs_log10(fxs_fixed value) { return log10(number(value)).raw(); }
fxs_fixed fxs_pow(fxs_fixed base, fxs_fixed exponent) { return pow(number(base), number(exponent)).raw(); }

fxs_angle fxs_from_degrees(fxs_fixed degrees) { return Angle::from_degrees(number(degrees)).raw(); }
fxs_angle fxs_from_radians(fxs_fixed radians) { return Angle::from_radians(number(radians)).raw(); }
fxs_fixed fxs_to_degrees(fxs_angle angle) { return to_degrees(turn(angle)).raw(); }
fxs_fixed fxs_to_radians(fxs_angle angle) { return to_radians(turn(angle)).raw(); }
fxs_angle fxs_turn_toward(fxs_angle from, fxs_angle target, fxs_angle step) {
    return turn_toward(turn(from), turn(target), turn(step)).raw();
}
fxs_angle fxs_angle_lerp(fxs_angle from, fxs_angle to, fxs_fixed share) {
    return lerp(turn(from), turn(to), number(share)).raw();
}
fxs_fixed fxs_sin(fxs_angle angle) { return sin(turn(angle)).raw(); }
fxs_fixed fxs_cos(fxs_angle angle) { return cos(turn(angle)).raw(); }
fxs_fixed fxs_tan(fxs_angle angle) { return tan(turn(angle)).raw(); }
fxs_angle fxs_asin(fxs_fixed sine) { return asin(number(sine)).raw(); }
fxs_angle fxs_acos(fxs_fixed cosine) { return acos(number(cosine)).raw(); }
fxs_angle fxs_atan2(fxs_fixed y, fxs_fixed x) { return atan2(number(y), number(x)).raw(); }

fxs_vec2 fxs_vec2_make(fxs_fixed x, fxs_fixed y) { return {x, y}; }
fxs_vec2 fxs_vec2_add(fxs_vec2 a, fxs_vec2 b) { return to_c(vec(a) + vec(b)); }
fxs_vec2 fxs_vec2_subtract(fxs_vec2 a, fxs_vec2 b) { return to_c(vec(a) - vec(b)); }
fxs_vec2 fxs_vec2_scale(fxs_vec2 vector, fxs_fixed factor) { return to_c(vec(vector) * number(factor)); }
fxs_vec2 fxs_vec2_lerp(fxs_vec2 from, fxs_vec2 to, fxs_fixed share) {
    return to_c(lerp(vec(from), vec(to), number(share)));
}
fxs_vec2 fxs_vec2_move_toward(fxs_vec2 from, fxs_vec2 target, fxs_fixed step) {
    return to_c(move_toward(vec(from), vec(target), number(step)));
}
fxs_wide fxs_dot(fxs_vec2 a, fxs_vec2 b) { return dot(vec(a), vec(b)).raw(); }
fxs_wide fxs_cross(fxs_vec2 a, fxs_vec2 b) { return cross(vec(a), vec(b)).raw(); }
fxs_fixed fxs_length(fxs_vec2 vector) { return length(vec(vector)).raw(); }
fxs_fixed fxs_distance(fxs_vec2 a, fxs_vec2 b) { return distance(vec(a), vec(b)).raw(); }
fxs_vec2 fxs_normalize(fxs_vec2 vector) { return to_c(normalize(vec(vector))); }
fxs_vec2 fxs_with_length(fxs_vec2 vector, fxs_fixed length) { return to_c(with_length(vec(vector), number(length))); }
fxs_vec2 fxs_limit(fxs_vec2 vector, fxs_fixed most) { return to_c(limit(vec(vector), number(most))); }
fxs_angle fxs_heading(fxs_vec2 vector) { return heading(vec(vector)).raw(); }
fxs_vec2 fxs_direction(fxs_angle angle) { return to_c(direction(turn(angle))); }
fxs_vec2 fxs_rotate(fxs_vec2 vector, fxs_angle angle) { return to_c(rotate(vec(vector), turn(angle))); }
fxs_vec2 fxs_project(fxs_vec2 vector, fxs_vec2 axis) { return to_c(project(vec(vector), vec(axis))); }
fxs_vec2 fxs_reflect(fxs_vec2 vector, fxs_vec2 normal) { return to_c(reflect(vec(vector), vec(normal))); }
fxs_angle fxs_angle_between(fxs_vec2 from, fxs_vec2 to) { return angle_between(vec(from), vec(to)).raw(); }

fxs_angle fxs_yaw_from_quaternion(fxs_quaternion rotation) {
    return yaw_from_quaternion(twin<Quaternion>(rotation)).raw();
}
fxs_quaternion fxs_quaternion_from_yaw(fxs_angle yaw) { return to_c(quaternion_from_yaw(turn(yaw))); }

fxs_status fxs_batch_multiply(const fxs_fixed* a, const fxs_fixed* b, size_t count, fxs_fixed* out) {
    return FXS_DO(&batch::multiply, array(a, count), array(b, count), array(out, count), Simd::best);
}
fxs_status fxs_batch_sqrt(const fxs_fixed* values, size_t count, fxs_fixed* out) {
    return FXS_DO(&batch::sqrt, array(values, count), array(out, count), Simd::best);
}
fxs_status fxs_batch_sin(const fxs_angle* angles, size_t count, fxs_fixed* out) {
    return FXS_DO(&batch::sin, array(angles, count), array(out, count), Simd::best);
}
fxs_status fxs_batch_cos(const fxs_angle* angles, size_t count, fxs_fixed* out) {
    return FXS_DO(&batch::cos, array(angles, count), array(out, count), Simd::best);
}
fxs_status fxs_batch_direction(const fxs_angle* angles, size_t count, fxs_vec2* out) {
    return FXS_DO(&batch::direction, array(angles, count), array(out, count), Simd::best);
}
fxs_status fxs_batch_atan2(const fxs_fixed* y, const fxs_fixed* x, size_t count, fxs_angle* out) {
    return FXS_DO(&batch::atan2, array(y, count), array(x, count), array(out, count), Simd::best);
}
fxs_status fxs_batch_heading(const fxs_vec2* vectors, size_t count, fxs_angle* out) {
    return FXS_DO(&batch::heading, array(vectors, count), array(out, count), Simd::best);
}
fxs_status fxs_batch_length(const fxs_vec2* vectors, size_t count, fxs_fixed* out) {
    return FXS_DO(&batch::length, array(vectors, count), array(out, count), Simd::best);
}
fxs_status fxs_batch_normalize(const fxs_vec2* vectors, size_t count, fxs_vec2* out) {
    return FXS_DO(&batch::normalize, array(vectors, count), array(out, count), Simd::best);
}

fxs_status fxs_random_bits(fxs_random* random, uint32_t* bits) {
    FXS_REQUIRE(random, bits);
    *bits = CountedRandom(*random)();
    return FXS_OK;
}

fxs_status fxs_random_int(fxs_random* random, int32_t low, int32_t high, int32_t* value) {
    FXS_REQUIRE(random, value);
    CountedRandom generator(*random);
    *value = random_int(generator, low, high);
    return FXS_OK;
}

fxs_status fxs_random_in_disc(fxs_random* random, fxs_fixed radius, fxs_vec2* point) {
    FXS_REQUIRE(random, point);
    CountedRandom generator(*random);
    *point = to_c(random_in_disc(generator, number(radius)));
    return FXS_OK;
}

}  // extern "C"

}  // namespace fixstep::capi
