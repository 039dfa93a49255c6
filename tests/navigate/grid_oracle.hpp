#pragma once

// A plain grid, and the slow and obvious way to answer each question about it.

#include <cmath>
#include <cstdlib>
#include <limits>
#include <queue>
#include <random>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fixstep/navigate.hpp>

namespace fixstep::testing {

inline constexpr double no_path = std::numeric_limits<double>::infinity();

struct PlainGrid {
    int columns = 0;
    int rows = 0;
    std::vector<Fixed> costs;

    /// # is impassable, and a digit is a cost.
    static PlainGrid drawn(const std::vector<std::string>& lines) {
        PlainGrid grid{static_cast<int>(lines[0].size()), static_cast<int>(lines.size()), {}};
        for (const std::string& line : lines) {
            for (const char letter : line) {
                grid.costs.push_back(letter == '#' ? impassable : Fixed::from_int(letter == '.' ? 1 : letter - '0'));
            }
        }
        return grid;
    }

    /// Scattered cells and rectangles, in a mix that differs from grid to grid.
    static PlainGrid random(std::mt19937& random, int longest_side, bool has_costs) {
        const auto below = [&](int limit) { return static_cast<int>(random() % static_cast<unsigned>(limit)); };
        PlainGrid grid{1 + below(longest_side), 1 + below(longest_side), {}};
        const int percent = below(3) == 0 ? below(3) : below(40);
        for (int index = 0; index < grid.columns * grid.rows; ++index) {
            grid.costs.push_back(below(100) < percent ? impassable : 1_fx);
        }
        for (int count = below(20); count > 0; --count) {
            const Cell low = grid.any_cell(random);
            const Cell size{1 + below(below(2) == 0 ? 2 : 30), 1 + below(below(2) == 0 ? 2 : 30)};
            const Fixed cost = any_cost(random, has_costs);
            for (int y = low.y; y < std::min(grid.rows, low.y + size.y); ++y) {
                for (int x = low.x; x < std::min(grid.columns, low.x + size.x); ++x)
                    grid.costs[grid.index({x, y})] = cost;
            }
        }
        return grid;
    }

    static Fixed any_cost(std::mt19937& random, bool has_costs) {
        if (has_costs && random() % 3 != 0) return Fixed::from_int(1 + random() % (random() % 4 == 0 ? 248 : 24)) / 8;
        return random() % 3 == 0 ? 1_fx : impassable;
    }

    [[nodiscard]] Cell any_cell(std::mt19937& random) const {
        return {static_cast<int>(random() % static_cast<unsigned>(columns)),
                static_cast<int>(random() % static_cast<unsigned>(rows))};
    }

    [[nodiscard]] PathGridDef def() const { return {columns, rows, costs}; }
    [[nodiscard]] size_t index(Cell cell) const { return static_cast<size_t>(cell.y * columns + cell.x); }
    [[nodiscard]] bool is_open(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < columns && cell.y < rows && costs[index(cell)] != impassable;
    }

    [[nodiscard]] double step_cost(Cell from, Cell step) const {
        if (!is_open(from) || !is_open(from + step) || !is_open(from + Cell{step.x, 0}) ||
            !is_open(from + Cell{0, step.y})) {
            return no_path;
        }
        return std::hypot(step.x, step.y) * (to_double(costs[index(from)]) + to_double(costs[index(from + step)])) / 2;
    }

    [[nodiscard]] std::vector<double> dijkstra(std::span<const Cell> sources) const {
        std::vector<double> best(costs.size(), no_path);
        std::priority_queue<std::pair<double, int>> open;
        const auto offer = [&](Cell cell, double cost) {
            if (cost == no_path || cost >= best[index(cell)]) return;
            best[index(cell)] = cost;
            open.emplace(-cost, static_cast<int>(index(cell)));
        };
        for (const Cell source : sources) offer(source, is_open(source) ? 0 : no_path);
        while (!open.empty()) {
            const auto [negative, at] = open.top();
            open.pop();
            const Cell cell{at % columns, at / columns};
            for (int way = 0; way < 9 && -negative == best[index(cell)]; ++way) {
                const Cell step{way % 3 - 1, way / 3 - 1};
                offer(cell + step, step_cost(cell, step) - negative);
            }
        }
        return best;
    }

    /// Of a path whose legs are straight or diagonal, taken step by step.
    [[nodiscard]] double cost_along(std::span<const Cell> points) const {
        double total = 0;
        for (size_t leg = 1; leg < points.size(); ++leg) {
            const Cell way = points[leg] - points[leg - 1];
            const int count = std::max(std::abs(way.x), std::abs(way.y));
            if (count == 0 || way.x % count != 0 || way.y % count != 0) return no_path;
            const Cell step{way.x / count, way.y / count};
            for (int done = 0; done < count; ++done) total += step_cost(points[leg - 1] + step * done, step);
        }
        return total;
    }

    /// Whether a unit square can go straight from one cell to another, by separating axes.
    [[nodiscard]] bool is_line_open(Cell from, Cell to) const {
        const Cell way = to - from;
        for (int y = std::min(from.y, to.y); y <= std::max(from.y, to.y); ++y) {
            for (int x = std::min(from.x, to.x); x <= std::max(from.x, to.x); ++x) {
                const int aside = std::abs(way.x * (y - from.y) - way.y * (x - from.x));
                if (!is_open({x, y}) && aside < std::max(std::abs(way.x) + std::abs(way.y), 1)) return false;
            }
        }
        return true;
    }
};

}  // namespace fixstep::testing
