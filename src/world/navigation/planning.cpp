// Finding an agent's route, and writing the start of it into its itinerary.

#include <algorithm>

#include "navigate/taut_line.hpp"
#include "world/navigation/agent.hpp"
#include "world/navigation/quarry.hpp"

namespace fixstep {
namespace {

/// Of taking up any route: pulling it taut and aiming.
constexpr int64_t handling_work = 160;
/// How many turns of the path lie between the last bend that was read and the landmark.
constexpr int32_t landmark_distance = 64;

/// The start of a path, pulled taut, and what was learnt of the rest.
struct Reading {
    TautLine line;
    bool is_whole = false;
    std::optional<Cell> landmark{};
    Cell last{};
    int64_t past_landmark = 0;  ///< In cells, as are all lengths here.
    int64_t past_line = 0;

    Reading(const Ground& ground, Cell start) : line(ground, start) {}

    /// Without `to_end`, it stops at the landmark.
    template <class Trail>
    void read(Trail trail, bool to_end) {
        is_whole = line.read(trail, Itinerary::word_count - 1);
        last = line.points().back();
        int64_t length = 0;
        for (int32_t turns = 0; !is_whole && (to_end || !landmark); ++turns) {
            const std::optional<Cell> next = trail.next();
            if (!next) break;
            if (turns == landmark_distance) {
                landmark = last;
                past_landmark = -length;
            }
            length += short_metric.across(*next - last);
            last = *next;
        }
        past_line = length / short_metric.straight;
        past_landmark = (past_landmark + length) / short_metric.straight;
    }
};

class Planner {
public:
    Planner(RoutedAgent& agent, const Guide& guide, int64_t& field_work)
        : agent_(agent),
          itinerary_(agent.itinerary),
          guide_(guide),
          grid_(guide.grid()),
          search_(agent.navigation.atlas.search),
          field_work_(field_work) {}

    [[nodiscard]] int64_t work() const { return work_ + guide_.work(); }

    /// Whether the chart has a way from right here to one of the goals.
    [[nodiscard]] bool finds_way(std::span<const Vec2> goals) const {
        const std::optional<Cell> start = guide_.cell_beside(agent_.position);
        return start && std::ranges::any_of(
                            goals, [&](Vec2 goal) { return guide_.goal_cell(*start, to_offset(goal)).has_value(); });
    }

    /// Searches only as far as a cell that the agent already knows, if that will do.
    bool extend() {
        const bool has_landmark = itinerary_.has(Itinerary::has_landmark);
        const bool is_mend = itinerary_.has(Itinerary::is_lost) && itinerary_.count() > (has_landmark ? 1 : 0);
        if (itinerary_.has(Itinerary::is_stale) || !(is_mend || has_landmark)) return false;
        const Cell known = is_mend ? itinerary_.bend(itinerary_.count() - 1) : itinerary_.landmark();
        const std::optional<Cell> start = guide_.start_cell(agent_.position);
        const bool is_on_chart = known.x < grid_.size.x && known.y < grid_.size.y;
        if (!start || !is_on_chart || !grid_.is_open(known) || !grid_.connects(*start, known)) return false;

        Reading reading(grid_, *start);
        search(*start, {&known, 1}, reading);
        // The landmark need not be a corner, so it must never become a bend.
        if (!is_mend && reading.is_whole) return false;
        const int64_t left_out = write_bends(reading);
        if (left_out > 0 && !has_landmark) {
            itinerary_.set(Itinerary::is_whole, false);
            itinerary_.set_unknown_length(itinerary_.unknown_length() + left_out);
        }
        return true;
    }

    void plan(std::span<const Vec2> goals, Offset nearest, const std::optional<Quarry>& quarry) {
        const Offset position = agent_.position;
        if (grid_.is_plain() && guide_.sees(position, nearest) && guide_.is_clear(position, nearest)) {
            return set_ending(nearest, nearest, false, true);
        }
        const std::optional<Cell> start = guide_.start_cell(position);
        if (!start) return set_ending(nearest, position, true, true);

        std::array<Cell, most_goals> cells;
        std::array<Vec2, most_goals> reachable;
        size_t count = 0;
        for (const Vec2 goal : goals) {
            if (const std::optional<Cell> cell = reach(*start, to_offset(goal), goals.size() > 1)) {
                cells[count] = *cell;
                reachable[count++] = goal;
            }
        }
        if (count == 0) {
            cells[0] = guide_.nearest_cell(*start, nearest);
            reachable[count++] = to_vec2(nearest);
        }

        Reading reading(grid_, *start);
        find_path(*start, std::span(cells).first(count), reading);
        const size_t chosen = count == 1 ? 0 : std::find(cells.begin(), cells.end(), reading.last) - cells.begin();
        const Offset goal = to_offset(reachable[chosen]);
        const Offset place = guide_.resting_place(cells[chosen], goal);
        set_ending(goal, place, quarry ? !quarry->is_in_range(place) : guide_.falls_short(place, goal), false);
        const int64_t left_out = write_bends(reading);
        itinerary_.set(Itinerary::is_whole, left_out == 0);
        itinerary_.set_unknown_length(reading.landmark ? reading.past_landmark : left_out);
        if (reading.landmark) itinerary_.set_landmark(*reading.landmark);
    }

private:
    /// Of several goals, one that is only too near a wall still counts.
    std::optional<Cell> reach(Cell start, Offset goal, bool has_rivals) const {
        const std::optional<Cell> cell = guide_.goal_cell(start, goal);
        if (cell || !has_rivals) return cell;
        const std::optional<Cell> beside = guide_.start_cell(goal);
        if (!beside || !grid_.connects(start, *beside)) return {};
        return guide_.falls_short(guide_.resting_place(*beside, goal), goal) ? std::nullopt : beside;
    }

    void search(Cell start, std::span<const Cell> goals, Reading& reading) {
        search_.run(grid_, start, goals);
        work_ += search_.work();
        reading.read(PathSearch::Trail(search_, grid_, start), true);
    }

    void find_path(Cell start, std::span<const Cell> goals, Reading& reading) {
        SharedFields& fields = agent_.navigation.fields;
        const SharedFields::Key key = SharedFields::key_of(grid_, goals);
        const CostField* const field = fields.find(key, grid_, goals, field_work_);
        if (field == nullptr || field->cost(grid_, start) == CostField::unreached) {
            search(start, goals, reading);
            return fields.note_search(key, search_.work());
        }
        const bool to_end = goals.size() > 1;
        reading.read(CostField::Trail(*field, grid_, start), to_end);
        const int64_t rest = field->cost(grid_, reading.last) / step_cost(0, grid_.least_weight, grid_.least_weight);
        reading.past_landmark += rest;
        work_ += reading.past_line;
    }

    /// Leaves the itinerary with no cells.
    void set_ending(Offset goal, Offset place, bool is_blocked, bool is_straight) {
        Engine& engine = agent_.engine;
        if (is_blocked && !itinerary_.has(Itinerary::is_blocked)) {
            engine.events.add(EventType::blocked, engine.bodies, agent_.slot);
        }
        if (place != agent_.goal() && !agent_.is_approaching()) engine.progress.restart(agent_.slot);
        const int32_t pressure = itinerary_.pressure();
        itinerary_.clear();
        itinerary_.set_pressure(pressure);
        itinerary_.set(Itinerary::is_blocked, is_blocked);
        itinerary_.set(Itinerary::is_whole, is_straight);
        itinerary_.set(Itinerary::is_displaced, place != goal);
        if (place != goal) itinerary_.set_given_goal(goal);
        agent_.navigation.goal.set(agent_.slot, to_vec2(place));
    }

    /// Returns the length of what there was no room for, which is zero only if there was room for all.
    int64_t write_bends(const Reading& reading) {
        std::span<const Cell> points = reading.line.points();
        if (points.size() > 1 && guide_.sees(agent_.position, guide_.centre(points[1]))) points = points.subspan(1);
        const size_t count = std::min<size_t>(points.size(), itinerary_.capacity());
        itinerary_.clear_bends();
        for (const Cell cell : points.first(count)) itinerary_.add_bend(cell);
        int64_t left_out = reading.past_line;
        for (size_t index = count; index < points.size(); ++index)
            left_out += length_of(points[index] - points[index - 1]) >> 16;
        return left_out;
    }

    RoutedAgent& agent_;
    Itinerary& itinerary_;
    const Guide& guide_;
    PreparedGrid& grid_;
    PathSearch& search_;
    int64_t& field_work_;
    int64_t work_ = handling_work;
};

}  // namespace

int64_t plan_route(RoutedAgent& agent, int64_t& field_work) {
    Navigation& navigation = agent.navigation;
    navigation.urgent.remove(agent.slot);
    navigation.due.remove(agent.slot);

    std::array<Vec2, 9> places{to_vec2(agent.given_goal())};
    std::span<const Vec2> goals = std::span(places).first(1);
    if (agent.is_approaching()) {
        places = agent.engine.extras.approaches->places(agent);
        goals = places;
    } else if (navigation.orders.has_unmet(agent.slot)) {
        goals = navigation.orders.goals_of(navigation.orders.first(agent.slot));
    }
    const auto distance = [&](Vec2 goal) { return length_of(to_offset(goal) - agent.position); };
    const Offset nearest = to_offset(std::ranges::min(goals, {}, distance));
    if (navigation.routing != nullptr) return navigation.routing->search(agent, goals, nearest, field_work);
    agent.go_straight_to(nearest);
    return 1;
}

int64_t search_for_route(RoutedAgent& agent, std::span<const Vec2> goals, Offset nearest, int64_t& field_work) {
    std::optional<Quarry> quarry;
    if (agent.is_approaching())
        quarry.emplace(agent.engine, agent.navigation.orders.first(agent.slot), agent.traveller().hull);

    // Two streams can jam a narrow way for good, so an agent that is stuck takes a wide one if there is any.
    const bool was_wide = agent.itinerary.has(Itinerary::keeps_wide);
    int64_t work = 1;
    for (bool is_wide = was_wide || agent.engine.progress.stuck.has(agent.slot);; is_wide = false) {
        const std::optional<Guide> guide = agent.guide(is_wide);
        if (!guide) {
            agent.go_straight_to(nearest);
            return work;
        }
        Planner planner(agent, *guide, field_work);
        if (is_wide && !planner.finds_way(goals)) {
            work += planner.work();
            continue;
        }
        if (is_wide != was_wide || !planner.extend()) planner.plan(goals, nearest, quarry);
        agent.itinerary.set(Itinerary::is_lost, false);
        agent.itinerary.set(Itinerary::keeps_wide, is_wide);
        take_up_route(agent, *guide);
        return work + planner.work();
    }
}

}  // namespace fixstep
