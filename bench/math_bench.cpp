#include <benchmark/benchmark.h>
#include <libfixmath/fix16.h>

#include <algorithm>

#include <fixstep/math.hpp>

#include "harness.hpp"

namespace fixstep::bench {
namespace {

// Enough that no branch predictor learns them, and few enough to stay in the cache.
constexpr size_t operand_count = 50000;

struct Operands {
    std::vector<Fixed> x, y, positive, radians;
    std::vector<Angle> angles;
    std::vector<Vec2> vectors;

    Operands() {
        CounterRandom random(1, 0, 0);
        for (size_t index = 0; index < operand_count; ++index) {
            x.push_back(random_fixed(random, -180_fx, 180_fx));
            y.push_back(random_fixed(random, -180_fx, 180_fx));
            positive.push_back(random_fixed(random, Fixed::epsilon(), Fixed::max()));
            radians.push_back(random_fixed(random, -numbers::pi, numbers::pi));
            angles.push_back(Angle::from_radians(radians.back()));
            vectors.push_back({x.back(), y.back()});
        }
    }
};

/// Nanoseconds for each call. Every result is kept apart, so the compiler cannot turn the loop into a batch.
template <class Function, class... Item>
double one_at_a_time(Function function, const std::vector<Item>&... inputs) {
    const auto loop = [function](const Item*... items) {
        for (size_t index = 0; index < operand_count; ++index) benchmark::DoNotOptimize(function(items[index]...));
    };
    return nanoseconds_per_call([&] { loop(inputs.data()...); }) / operand_count;
}

// The yardsticks for `*` and `/`: plain 64-bit code with the same rounding and saturation.
int32_t plain_saturate(int64_t value) { return static_cast<int32_t>(std::clamp<int64_t>(value, INT32_MIN, INT32_MAX)); }

int32_t plain_multiply(int32_t a, int32_t b) {
    const int64_t product = int64_t{a} * b;
    return plain_saturate((product + 32768 + (product >> 63)) >> 16);
}

int32_t plain_divide(int32_t a, int32_t b) {
    if (b == 0) return plain_saturate(int64_t{a} << 32);
    const int64_t twice = int64_t{a} * 131072 / b;
    return plain_saturate((twice + 1 + (twice >> 63)) >> 1);
}

// Wraps a function so that it is inlined into the timing loop, as it would be in a game.
#define OURS(expression) [](auto a, [[maybe_unused]] auto... b) { return (expression); }
#define RAW(function) [](auto... values) { return function(values.raw()...); }

std::vector<Row> single_rows() {
    const Operands in;
    const auto row = [](const char* name, double ours, double peer, double target, const char* by = "libfixmath") {
        return Row{name, ours, peer, "ns", by, target, ""};
    };
    return {
        row("sqrt", one_at_a_time(OURS(sqrt(a).raw()), in.positive), one_at_a_time(RAW(fix16_sqrt), in.positive), 40),
        row("sin", one_at_a_time(OURS(sin(a).raw()), in.angles), one_at_a_time(RAW(fix16_sin), in.radians), 27),
        row("atan2", one_at_a_time(OURS(atan2(a, b...).raw()), in.y, in.x), one_at_a_time(RAW(fix16_atan2), in.y, in.x),
            10),
        row("multiply", one_at_a_time(OURS((a * ... * b).raw()), in.x, in.y),
            one_at_a_time(RAW(plain_multiply), in.x, in.y), 1 / 1.5, "plain 64-bit code"),
        row("divide", one_at_a_time(OURS((a / ... / b).raw()), in.x, in.y),
            one_at_a_time(RAW(plain_divide), in.x, in.y), 1 / 1.5, "plain 64-bit code"),
    };
}

std::vector<Row> other_rows() {
    const Operands in;
    std::vector<Fixed> shares(operand_count);
    std::ranges::transform(in.radians, shares.begin(), [](Fixed radians) { return radians / numbers::pi; });
    const auto row = [](const char* name, double ours, double peer) {
        return Row{name, ours, peer, "ns", "libfixmath", 0, ""};
    };
    return {
        row("tan", one_at_a_time(OURS(tan(a).raw()), in.angles), one_at_a_time(RAW(fix16_tan), in.radians)),
        row("asin", one_at_a_time(OURS(asin(a).raw()), shares), one_at_a_time(RAW(fix16_asin), shares)),
        row("exp", one_at_a_time(OURS(exp(a).raw()), in.radians), one_at_a_time(RAW(fix16_exp), in.radians)),
        row("log2", one_at_a_time(OURS(log2(a).raw()), in.positive), one_at_a_time(RAW(fix16_log2), in.positive)),
    };
}

std::vector<Row> batch_rows() {
    const Operands in;
    std::vector<Fixed> numbers(operand_count);
    std::vector<Angle> angles(operand_count);
    std::vector<Vec2> vectors(operand_count);
    std::vector<Row> rows;
    const auto add = [&](const std::string& name, double single, double target, auto batch) {
        for (const Simd simd : {resolve(Simd::best), Simd::avx2}) {
            const double ours = nanoseconds_per_call([&] { batch(simd); }) / operand_count;
            rows.push_back({name + " in batches, " + to_string(simd), ours, single, "ns", "one at a time", target, ""});
            if (simd != Simd::avx512) break;
        }
    };
    add("sqrt", one_at_a_time(OURS(sqrt(a).raw()), in.positive), 3,
        [&](Simd simd) { batch::sqrt(in.positive, numbers, simd); });
    add("sin", one_at_a_time(OURS(sin(a).raw()), in.angles), 3,
        [&](Simd simd) { batch::sin(in.angles, numbers, simd); });
    add("atan2", one_at_a_time(OURS(atan2(a, b...).raw()), in.y, in.x), 3,
        [&](Simd simd) { batch::atan2(in.y, in.x, angles, simd); });
    add("normalize", one_at_a_time(OURS(std::bit_cast<uint64_t>(normalize(a))), in.vectors), 3,
        [&](Simd simd) { batch::normalize(in.vectors, vectors, simd); });
    add("length", one_at_a_time(OURS(length(a).raw()), in.vectors), 0,
        [&](Simd simd) { batch::length(in.vectors, numbers, simd); });
    add("multiply", one_at_a_time(OURS((a * ... * b).raw()), in.x, in.y), 0,
        [&](Simd simd) { batch::multiply(in.x, in.y, numbers, simd); });
    return rows;
}

const Group single_group("math/single", single_rows);
const Group batch_group("math/batch", batch_rows);
const Group other_group("math/other", other_rows);

}  // namespace
}  // namespace fixstep::bench
