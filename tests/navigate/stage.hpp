#pragma once

// A world on a map drawn in letters, for tests of orders and routes.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include <fixstep/world.hpp>

namespace fixstep::testing {

enum Tile : uint16_t { grass, rock, road, water, ledge };
inline constexpr std::string_view tile_letters = ".#=~-";
inline constexpr std::array<TileKind, 5> tile_kinds{
    {{}, {TileForm::solid}, {.terrain = road}, {.terrain = water}, {TileForm::one_way}}};

struct Drawing {
    int32_t columns;
    int32_t rows;
    std::vector<uint16_t> cells;

    Drawing(int32_t width, int32_t height) : columns(width), rows(height), cells(static_cast<size_t>(width * height)) {}
    Drawing(std::initializer_list<std::string_view> lines)
        : columns(static_cast<int32_t>(lines.begin()->size())), rows(static_cast<int32_t>(lines.size())) {
        for (const std::string_view line : lines) {
            for (const char letter : line) cells.push_back(static_cast<uint16_t>(tile_letters.find(letter)));
        }
    }

    Drawing& fill(int32_t column, int32_t row, int32_t width, int32_t height, Tile tile = rock) {
        for (int32_t y = row; y < std::min(row + height, rows); ++y) {
            for (int32_t x = column; x < std::min(column + width, columns); ++x) cells[y * columns + x] = tile;
        }
        return *this;
    }

    [[nodiscard]] TileMap map(Fixed tile_size = 1_fx) const {
        return {columns, rows, cells, tile_kinds, {tile_size, tile_size}};
    }
};

constexpr Vec2 middle_of(int32_t column, int32_t row) {
    return {Fixed::from_int(column) + 0.5_fx, Fixed::from_int(row) + 0.5_fx};
}

class Stage : public World {
public:
    explicit Stage(const LevelDef& level, const WorldDef& def = {}) : World(def) { EXPECT_TRUE(set_level(level).ok()); }
    explicit Stage(const Drawing& drawing, const WorldDef& def = {}) : Stage(LevelDef{drawing.map()}, def) {}

    /// It collides with the level and with no other body, so that only routing decides how it fares.
    BodyId ghost(Vec2 position, const Shape& shape = circle(0.4_fx), Fixed speed = 6_fx) {
        return create({.position = position, .shape = shape, .layer = 2, .collides_with = 1, .max_speed = speed});
    }

    /// Steps until no agent is on its way, and returns how many ticks that took.
    int settle(std::span<const BodyId> agents, int most_ticks) {
        const auto is_under_way = [this](BodyId agent) {
            const OrderStatus status = order_status(agent);
            return status == OrderStatus::moving || status == OrderStatus::blocked || status == OrderStatus::stuck;
        };
        int ticks = 0;
        do {
            run(1);
        } while (++ticks < most_ticks && std::ranges::any_of(agents, is_under_way));
        return ticks;
    }
    int settle(BodyId agent, int most_ticks = 3000) { return settle({&agent, 1}, most_ticks); }

    void run(int ticks) {
        for (int count = 0; count < ticks; ++count) {
            EXPECT_TRUE(step().ok());
            for (const Event& event : events()) {
                if (event.type != EventType::contact) seen.push_back(event);
            }
        }
    }

    [[nodiscard]] Vec2 position(BodyId agent) const { return body(agent)->position; }
    [[nodiscard]] OrderStatus state(BodyId agent) const { return order_status(agent); }
    [[nodiscard]] auto count(EventType type) const { return std::ranges::count(seen, type, &Event::type); }

    std::vector<Event> seen;
};

}  // namespace fixstep::testing
