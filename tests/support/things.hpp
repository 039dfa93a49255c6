#pragma once

// Short ways to write points, walls and maps in tests.

#include <gtest/gtest.h>

#include <cmath>
#include <string_view>
#include <vector>

#include <fixstep/collide.hpp>
#include <fixstep/math.hpp>
#include <fixstep/math/format.hpp>

namespace fixstep::testing {

inline Fixed fixed(double value) { return Fixed::from_raw(static_cast<int32_t>(std::llround(value * 65536))); }
inline Vec2 at(double x, double y) { return {fixed(x), fixed(y)}; }

/// The box [x0, x1] × [y0, y1].
inline WallDef block(double x0, double y0, double x1, double y1, bool one_way = false) {
    return {
        .position = at((x0 + x1) / 2, (y0 + y1) / 2), .shape = {at((x1 - x0) / 2, (y1 - y0) / 2)}, .one_way = one_way};
}

inline ::testing::AssertionResult is_near(Vec2 found, Vec2 expected, double tolerance = 1.0 / 4096) {
    if (to_double(length(found - expected)) <= tolerance) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << found << " is not within " << tolerance << " of " << expected;
}

/// Rows of `.`, `#` and `-`.
class Rows {
public:
    Rows(std::initializer_list<std::string_view> rows) : rows_(static_cast<int32_t>(rows.size())) {
        for (const std::string_view row : rows) {
            for (const char cell : row) cells_.push_back(static_cast<uint16_t>(std::string_view(".#-").find(cell)));
        }
    }

    [[nodiscard]] TileMap map() const { return {static_cast<int32_t>(cells_.size()) / rows_, rows_, cells_}; }

private:
    int32_t rows_;
    std::vector<uint16_t> cells_;
};

}  // namespace fixstep::testing
