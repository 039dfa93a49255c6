// The body grid's two passes over all slots.

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collide/body_survey.cpp"
#include <hwy/foreach_target.h>

#include <functional>

#include "base/lanes.hpp"
#include "collide/body_grid.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {

BodySurvey survey_kernel(const BodyColumns& bodies) {
    Int low_x = splat(INT32_MAX);
    Int low_y = low_x;
    Int high_x = splat(INT32_MIN);
    Int high_y = high_x;
    Int largest = zeros();
    Int halves = zeros();
    Int any_filter = zeros();
    Int every_filter = splat(-1);
    int64_t total_size = 0;
    // Sizes take 28 bits, so they are summed in two halves, a chunk at a time.
    constexpr int32_t chunk = 1 << 14;
    for (int32_t begin = 0; begin < bodies.end; begin += chunk) {
        Int high_sum = zeros();
        Int low_sum = zeros();
        for (int32_t first = begin; first < std::min(begin + chunk, bodies.end); first += lane_count) {
            const Mask alive = mask_from_bits(bodies.alive.bits(first, lane_count));
            const Int x = load(bodies.position.x + first);
            const Int y = load(bodies.position.y + first);
            low_x = select(alive, min(low_x, x), low_x);
            low_y = select(alive, min(low_y, y), low_y);
            high_x = select(alive, max(high_x, x), high_x);
            high_y = select(alive, max(high_y, y), high_y);
            const Int half = keep(alive, max(load(bodies.half_size.x + first), load(bodies.half_size.y + first)));
            const Int size = half + keep(alive, load(bodies.radius + first));
            halves = halves | half;
            largest = max(largest, size);
            high_sum = high_sum + shift_right<16>(size);
            low_sum = low_sum + (size & splat(0xFFFF));
            const Int filter = load(bodies.filter + first);
            any_filter = any_filter | keep(alive, filter);
            every_filter = select(alive, every_filter & filter, every_filter);
        }
        total_size +=
            (fold_lanes(high_sum, int64_t{0}, std::plus()) << 16) + fold_lanes(low_sum, int64_t{0}, std::plus());
    }
    if (bodies.count == 0) return {};
    return {.centres = {{least_lane(low_x), least_lane(low_y)}, {greatest_lane(high_x), greatest_lane(high_y)}},
            .mean_size = static_cast<int32_t>(total_size / bodies.count),
            .largest_size = greatest_lane(largest),
            .any_filter = fold_lanes(any_filter, int32_t{0}, std::bit_or()),
            .every_filter = fold_lanes(every_filter, int32_t{-1}, std::bit_and()),
            .has_boxes = greatest_lane(halves) != 0};
}

void keys_kernel(const BodyColumns& bodies, const BodyGrid::KeyFormula& formula, int32_t* keys) {
    const auto cell = [](const int32_t* coordinates, int32_t origin, uint32_t scale) HWY_ATTR {
        return multiply_shift<32>(load(coordinates) - splat(origin), splat(static_cast<int32_t>(scale)));
    };
    for (int32_t first = 0; first < bodies.end; first += lane_count) {
        const Int column = cell(bodies.position.x + first, formula.origin_x, formula.column_scale);
        const Int band = cell(bodies.position.y + first, formula.origin_y, formula.band_scale);
        store(keys + first, band * splat(formula.columns) + column);
    }
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fixstep {

BodySurvey survey_bodies(const BodyColumns& bodies, Simd simd) {
    BodySurvey survey = FIXSTEP_KERNEL(survey_kernel, simd)(bodies);
    if (bodies.count <= few_bodies) survey.centres = {{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}};
    return survey;
}

void compute_keys(const BodyColumns& bodies, const BodyGrid::KeyFormula& formula, int32_t* keys, Simd simd) {
    FIXSTEP_KERNEL(keys_kernel, simd)(bodies, formula, keys);
}

}  // namespace fixstep
#endif
