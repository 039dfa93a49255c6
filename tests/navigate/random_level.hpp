#pragma once

#include <deque>
#include <random>

#include "navigate/stage.hpp"

namespace fixstep::testing {

inline Fixed between(std::mt19937& random, Fixed low, Fixed high) {
    return low + Fixed::from_raw(static_cast<int32_t>(random() % static_cast<uint32_t>((high - low).raw())));
}

/// By `variety`: tiles alone, tiles with slopes and walls, or walls alone; with square cells or not, at several scales.
class RandomLevel {
public:
    RandomLevel(std::mt19937& random, uint32_t variety)
        : scale_(std::array{1_fx, 16_fx, 1_fx, 0.7_fx, 1_fx}[variety % 5]),
          cell_size_{scale_, variety % 7 == 3 ? scale_ * 1.5_fx : scale_},
          has_map_(variety % 3 != 2),
          edge_(variety % 4 == 1 ? Edge::open : Edge::wall),
          slope_{{{}, cell_size_, {0_fx, cell_size_.y}}},
          slope_part_{.points = slope_},
          kinds_{{{}, {TileForm::solid}, {.form = TileForm::shaped, .parts = {&slope_part_, 1}}}},
          kind_count_(variety % 3 == 1 ? 3 : 2) {
        for (int count = 0; count < 45; ++count) {
            const auto side = [&] { return static_cast<int32_t>(1 + random() % (random() % 3 == 0 ? 9 : 2)); };
            drawing_.fill(static_cast<int32_t>(random() % 48), static_cast<int32_t>(random() % 40), side(), side());
        }
        for (int count = 0; count < 20 && kind_count_ == 3; ++count)
            drawing_.cells[random() % drawing_.cells.size()] = 2;
        for (uint32_t count = 0; count < variety % 3 * 10; ++count) walls_.push_back(any_wall(random));
    }
    RandomLevel(const RandomLevel&) = delete;
    RandomLevel& operator=(const RandomLevel&) = delete;

    [[nodiscard]] Fixed scale() const { return scale_; }

    [[nodiscard]] LevelDef def() const {
        const TileMap map{48, 40, drawing_.cells, std::span(kinds_).first(kind_count_), cell_size_, origin(), edge_};
        return {has_map_ ? map : TileMap{}, walls_};
    }

    [[nodiscard]] Vec2 any_spot(std::mt19937& random) const {
        return origin() + Vec2{between(random, 0_fx, cell_size_.x * 48), between(random, 0_fx, cell_size_.y * 40)};
    }

    [[nodiscard]] Vec2 free_spot(std::mt19937& random, const Level& level, const Shape& shape) const {
        Vec2 spot = any_spot(random);
        for (int tries = 0; tries < 100 && level.overlaps(shape, spot).value(); ++tries) spot = any_spot(random);
        return spot;
    }

    [[nodiscard]] Shape any_shape(std::mt19937& random) const {
        const auto size = [&] { return between(random, 0.1_fx, random() % 3 == 0 ? 1.8_fx : 0.5_fx) * scale_; };
        const std::array shapes{circle(size()), circle(size()), Shape{{size(), size()}},
                                Shape{{size() / 2, 0_fx}, size()}};
        return shapes[random() % 4];
    }

    /// Changes a tile, or adds or removes a wall, in a `Level` or a `World`. Returns bounds round the change.
    template <class Holder>
    Bounds edit(std::mt19937& random, Holder& holder) {
        if (has_map_ && random() % 4 != 0) {
            const auto column = static_cast<int32_t>(random() % 48);
            const auto row = static_cast<int32_t>(random() % 40);
            EXPECT_TRUE(holder.set_tile(column, row, static_cast<uint16_t>(random() % kind_count_)).ok());
            const Vec2 low = origin() + Vec2{cell_size_.x * column, cell_size_.y * row};
            return {low, low + cell_size_};
        }
        if (!added_.empty() && random() % 3 == 0) {
            const auto [id, bounds] = added_.front();
            added_.pop_front();
            EXPECT_TRUE(holder.remove_wall(id).ok());
            return bounds;
        }
        const WallDef wall = any_wall(random);
        return added_.emplace_back(holder.add_wall(wall), bounds_of(box(scale_ * 6, scale_ * 6), wall.position)).second;
    }

private:
    [[nodiscard]] Vec2 origin() const { return Vec2{-7.25_fx, 3_fx} * scale_; }

    WallDef any_wall(std::mt19937& random) {
        const auto size = [&] { return between(random, 0.02_fx, 2_fx) * scale_; };
        WallDef wall{any_spot(random)};
        const auto form = random() % 4;
        if (form < 2) {
            wall.shape = {{size(), size()}, form == 0 ? 0_fx : size()};
        } else {
            corners_.push_back({Vec2{-size(), size()} * 3, Vec2{size(), -size()} * 3, Vec2{size(), size()} * 3});
            wall.points = std::span(corners_.back()).first(form);
        }
        return wall;
    }

    Fixed scale_;
    Vec2 cell_size_;
    bool has_map_;
    Edge edge_;
    std::array<Vec2, 3> slope_;
    WallDef slope_part_;
    std::array<TileKind, 3> kinds_;
    size_t kind_count_;
    Drawing drawing_{48, 40};
    std::deque<std::array<Vec2, 3>> corners_;
    std::vector<WallDef> walls_;
    std::deque<std::pair<WallId, Bounds>> added_;
};

}  // namespace fixstep::testing
