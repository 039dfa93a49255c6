#include <gtest/gtest.h>

#include <cfenv>
#include <vector>

#include "math/samples.hpp"

namespace fixstep {
namespace {

struct Inputs {
    std::vector<Fixed> x;
    std::vector<Fixed> y;
    std::vector<Angle> angles;
    std::vector<Vec2> vectors;

    Inputs(uint64_t seed, size_t count) {
        testing::Samples samples(seed);
        for (size_t index = 0; index < count; ++index) {
            vectors.push_back(samples.vector());
            x.push_back(vectors.back().x);
            y.push_back(vectors.back().y);
            angles.push_back(samples.angle());
        }
    }
};

// Makes the vectors of every other item have a length a hair below or above a half: k² + k and k² + k + 1 squared.
void add_near_ties(Inputs& inputs) {
    for (size_t index = 0; index < inputs.vectors.size(); index += 2) {
        const auto side = static_cast<int32_t>(index / 4 % 46340 + 1);
        inputs.vectors[index] = {Fixed::from_raw(side * side - (index % 4 == 0 ? 0 : 1)), Fixed::from_raw(side)};
    }
}

template <class Item, class Batch, class Single>
void expect_same(const char* name, size_t count, Batch batch, Single single) {
    std::vector<Item> expected;
    for (size_t index = 0; index < count; ++index) expected.push_back(single(index));
    for (const Simd simd : {Simd::best, Simd::scalar, Simd::sse4, Simd::avx2, Simd::avx512}) {
        std::vector<Item> out(count);
        ASSERT_TRUE(batch(out, simd).ok());
        for (size_t index = 0; index < count; ++index) {
            if (out[index] == expected[index]) continue;
            FAIL() << name << " on " << to_string(simd) << " gives " << out[index] << " and not " << expected[index]
                   << " for item " << index;
        }
    }
}

void expect_all_same(const Inputs& in) {
    const size_t count = in.x.size();
    expect_same<Fixed>(
        "multiply", count, [&](auto& out, Simd simd) { return batch::multiply(in.x, in.y, out, simd); },
        [&](size_t at) { return in.x[at] * in.y[at]; });
    expect_same<Fixed>(
        "sqrt", count, [&](auto& out, Simd simd) { return batch::sqrt(in.x, out, simd); },
        [&](size_t at) { return sqrt(in.x[at]); });
    expect_same<Fixed>(
        "sin", count, [&](auto& out, Simd simd) { return batch::sin(in.angles, out, simd); },
        [&](size_t at) { return sin(in.angles[at]); });
    expect_same<Fixed>(
        "cos", count, [&](auto& out, Simd simd) { return batch::cos(in.angles, out, simd); },
        [&](size_t at) { return cos(in.angles[at]); });
    expect_same<Vec2>(
        "direction", count, [&](auto& out, Simd simd) { return batch::direction(in.angles, out, simd); },
        [&](size_t at) { return direction(in.angles[at]); });
    expect_same<Angle>(
        "atan2", count, [&](auto& out, Simd simd) { return batch::atan2(in.y, in.x, out, simd); },
        [&](size_t at) { return atan2(in.y[at], in.x[at]); });
    expect_same<Angle>(
        "heading", count, [&](auto& out, Simd simd) { return batch::heading(in.vectors, out, simd); },
        [&](size_t at) { return heading(in.vectors[at]); });
    expect_same<Fixed>(
        "length", count, [&](auto& out, Simd simd) { return batch::length(in.vectors, out, simd); },
        [&](size_t at) { return length(in.vectors[at]); });
    expect_same<Vec2>(
        "normalize", count, [&](auto& out, Simd simd) { return batch::normalize(in.vectors, out, simd); },
        [&](size_t at) { return normalize(in.vectors[at]); });
}

TEST(Batch, GivesTheSingleResultsOnEverySetInEveryRoundingMode) {
    for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST}) {
        Inputs inputs(static_cast<uint64_t>(mode), 200'000);
        add_near_ties(inputs);
        std::fesetround(mode);
        expect_all_same(inputs);
    }
}

TEST(Batch, GivesTheSingleSineWhereverALineEndsOrNeedsNoRounding) {
    std::vector<Angle> angles;
    for (uint32_t line = 0, start = 0, rise = 0; line < 512; ++line) {
        detail::single::sine_line(line / 64, line % 64, start, rise);
        for (uint32_t along = 0; along <= 1 << 21; along += 1 << 21 >> std::countr_zero(rise)) {
            const Angle angle = Angle::from_raw((line << 21) + along);
            angles.insert(angles.end(), {angle, -angle, Angle::half_turn() + angle, Angle::half_turn() - angle});
        }
    }
    expect_same<Vec2>(
        "direction", angles.size(), [&](auto& out, Simd simd) { return batch::direction(angles, out, simd); },
        [&](size_t at) { return direction(angles[at]); });
}

TEST(Batch, TakesEveryCount) {
    for (size_t count = 0; count < 50; ++count) expect_all_same(Inputs(count, count));
}

TEST(Batch, WorksInPlace) {
    Inputs inputs(1, 37);
    const std::vector<Vec2> before = inputs.vectors;
    ASSERT_TRUE(batch::normalize(inputs.vectors, inputs.vectors).ok());
    for (size_t index = 0; index < before.size(); ++index) EXPECT_EQ(inputs.vectors[index], normalize(before[index]));
}

TEST(Batch, RefusesSpansOfOtherSizesOrThatOverlapAndWritesNothing) {
    std::vector<Fixed> values(8, 4_fx);
    const std::span all(values);
    EXPECT_EQ(batch::sqrt(all.first(3), all.last(4)).message(),
              "an input has 3 values, which is not the size of the output");
    EXPECT_EQ(batch::multiply(all.first(4), all.first(2), all.last(4)).error(), Error::invalid_argument);
    EXPECT_EQ(batch::sqrt(all.first(5), all.last(5)).message(),
              "the output overlaps an input without being the same span");
    EXPECT_EQ(values, std::vector(8, 4_fx));
    EXPECT_TRUE(batch::sqrt(all.first(4), all.last(4)).ok());
}

}  // namespace
}  // namespace fixstep
