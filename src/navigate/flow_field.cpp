#include <fixstep/navigate/flow_field.hpp>

#include <new>
#include <utility>

#include "navigate/field.hpp"
#include "navigate/path_grid_data.hpp"
#include "navigate/sight.hpp"
#include "navigate/taut_line.hpp"

namespace fixstep {

struct FlowFieldData {
    Ground ground;
    CostField field;
    PackedCell* waypoints = nullptr;  ///< Each is worked out when first asked for.
};

namespace {

constexpr PackedCell not_yet_known = UINT32_MAX;

FlowFieldData* lay_out(Arena& arena, Cell size, FlowFieldData& data) {
    auto* const place = arena.take<FlowFieldData>(1);
    const GridCapacity capacity = GridCapacity::of(size);
    data.ground.allocate(arena, capacity, true);
    data.field.allocate(arena, capacity);
    data.waypoints = arena.take<PackedCell>(capacity.cells);
    return place;
}

}  // namespace

FlowField::FlowField(FlowField&& other) noexcept { *this = std::move(other); }

FlowField& FlowField::operator=(FlowField&& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(data_, other.data_);
    return *this;
}

size_t FlowField::memory_needed(const PathGrid& grid) {
    Arena measure;
    FlowFieldData data;
    lay_out(measure, {grid.columns(), grid.rows()}, data);
    return measure.size();
}

Status FlowField::build(const PathGrid& grid, std::span<const Cell> goals, std::span<std::byte> block) {
    if (goals.empty()) return {Error::invalid_argument, "a field needs at least one goal"};
    for (const Cell goal : goals) {
        if (const Status status = grid.check(goal); !status) return status;
    }
    const Ground& source = grid.data_->grid;
    if (data_ == nullptr || data_->ground.size != source.size || !block.empty()) {
        if (const Status status = memory_.acquire(memory_needed(grid), block); !status) return status;
        Arena arena(memory_.data());
        FlowFieldData data;
        FlowFieldData* const place = lay_out(arena, source.size, data);
        data_ = new (place) FlowFieldData(data);
    }
    data_->ground.copy(source);
    std::fill_n(data_->waypoints, source.cell_count(), not_yet_known);
    data_->field.begin(data_->ground, goals);
    data_->field.advance(data_->ground);
    return {};
}

std::optional<Wide> FlowField::cost(Cell cell) const {
    if (data_ == nullptr || cell != data_->ground.box().nearest_to(cell)) return {};
    const uint32_t cost = data_->field.cost(data_->ground, cell);
    if (cost == CostField::unreached) return {};
    return Wide::from_int(cost) / plain_step_cost;
}

std::optional<Cell> FlowField::waypoint(Cell cell) {
    if (!cost(cell)) return {};
    PackedCell& known = data_->waypoints[data_->ground.index_of(cell)];
    if (known == not_yet_known) {
        CostField::Trail trail(data_->field, data_->ground, cell);
        TautLine line(data_->ground, cell);
        line.read(trail, 1);
        known = pack(line.points()[std::min<size_t>(1, line.points().size() - 1)]);
    }
    return unpack(known);
}

Vec2 FlowField::direction(Vec2 position) {
    const std::optional<Cell> cell = waypoint({floor_to_int(position.x), floor_to_int(position.y)});
    if (!cell) return {};
    return normalize(Vec2{Fixed::from_raw(centre_of(*cell).x), Fixed::from_raw(centre_of(*cell).y)} - position);
}

}  // namespace fixstep
