// Taking turns where two bodies cannot pass each other.
//
// An agent that is held up there by one coming the other way, or by one at rest, begins a turn. All who go its way then
// go through. Those in their way are led back to where they can stand aside, and those on the way in wait clear of the
// mouth. If the one in the way has nowhere to go but past the other, both come out and go in again in the other order.

#include "world/navigation/agent.hpp"

namespace fixstep {
namespace {

using Spot = Passage::Spot;

// In seconds.
constexpr int32_t patience = 1;  ///< Without headway, before an agent begins a turn.
constexpr int32_t time_to_clear = 3;
constexpr int32_t longest_turn = 30;

// In body widths.
constexpr int32_t turns_apart = 8;
constexpr int32_t widest_gap = 6;  ///< One that is further behind does not keep the turn going.

constexpr int32_t most_room = 24;  ///< How many bodies' worth of ground is kept clear at a mouth.

/// Visits the travelling agents of one agent's team whose centres may lie in an area.
template <class Visitor>
void for_each_fellow(Engine& engine, int32_t slot, const Area& area, const Visitor& visit) {
    const BodyGrid& grid = engine.sorted_grid();
    const int32_t team = engine.bodies.manners(slot).team;
    const Offset half{(area.high.x - area.low.x) / 2 + 1, (area.high.y - area.low.y) / 2 + 1};
    grid.for_each_run_along(area.low + half, {}, half, [&](int32_t begin, int32_t end) {
        for (int32_t rank = begin; rank < end; ++rank) {
            const int32_t other = grid.slot[rank];
            if (engine.navigation.travelling.has(other) && engine.bodies.manners(other).team == team &&
                (other == slot || engine.rules.block(engine.bodies, slot, other)))
                visit(other);
        }
    });
}

/// The nearest agent just ahead that is coming the other way or has arrived, and that may be asked to make way.
std::optional<int32_t> find_opponent(const RoutedAgent& agent) {
    Engine& engine = agent.engine;
    const Bodies& bodies = engine.bodies;
    const int64_t size = bodies.size(agent.slot);
    const Area around = Area{agent.position, agent.position}.grown({6 * size, 6 * size});
    std::optional<int32_t> nearest;
    int64_t least_gap = size;
    for_each_fellow(engine, agent.slot, around, [&](int32_t slot) {
        const RoutedAgent other(engine, slot);
        const Offset apart = other.position - agent.position;
        const int64_t touching = size + bodies.size(slot);
        const int64_t gap = length_of(apart) - touching;
        const bool comes = engine.progress.arrived.has(slot) || dot(other.target() - other.position, apart) < 0;
        const bool is_of_its_pack = length_of(other.goal() - agent.goal()) < touching - touching / 16;
        if (gap >= least_gap || dot(agent.target() - agent.position, apart) <= 0 || !comes || is_of_its_pack ||
            agent.navigation.turns.waiting.has(slot) ||
            bodies.manners(slot).priority > bodies.manners(agent.slot).priority)
            return;
        nearest = slot;
        least_gap = gap;
    });
    return nearest;
}

/// A turn for one agent, against another that is in its way. None if there is room to pass where both stand.
std::optional<PassageTurn> draft_turn(Engine& engine, int32_t leader, int32_t other, bool is_swap) {
    const std::optional<Guide> guide = RoutedAgent(engine, leader).guide(false);
    if (!guide) return {};
    const Offset own = engine.bodies.position.offset(leader);
    const Offset theirs = engine.bodies.position.offset(other);
    // Only a narrow cell parts the two sides.
    const bool is_at_theirs = is_narrow(*guide, theirs);
    if (!is_at_theirs && (is_swap || !is_narrow(*guide, own))) return {};
    const std::optional<Cell> cell = guide->cell_beside(is_at_theirs ? theirs : own);
    if (!cell) return {};

    // The open neighbours of that cell that face most toward the other of the two, and most away.
    const Offset apart = is_at_theirs ? own - theirs : theirs - own;
    const auto facing = [&](Cell next) { return (next.x - cell->x) * apart.x + (next.y - cell->y) * apart.y; };
    std::optional<Cell> toward;
    std::optional<Cell> away;
    for (const Cell step : std::span(unit_steps).first<4>()) {
        const Cell next = *cell + step;
        if (!guide->grid().is_open(next)) continue;
        if (!toward || facing(next) > facing(*toward)) toward = next;
        if (!away || facing(next) <= facing(*away)) away = next;
    }
    if (!toward) return {};
    const auto between = [&](Cell ahead, Cell behind) {
        return PassageTurn{leader, to_vec2(guide->centre(ahead)), to_vec2(guide->centre(behind)), is_swap ? 1U : 0U,
                           engine.clock.tick};
    };
    if (is_swap) return between(*cell, away == toward ? *cell : *away);
    return is_at_theirs ? between(*cell, *toward) : between(*toward, *cell);
}

/// What the known part of an agent's route does in a passage.
struct Course {
    bool crosses = false;  ///< It leads through the point, or toward it for as far as it is known.
    bool leaves = false;   ///< It leads only away.
};

class Marshal {
public:
    Marshal(Engine& engine, PassageTurn& turn)
        : engine_(engine), turns_(engine.navigation.turns), passage_(turns_.passage), turn_(turn) {}

    /// Whether the one in the way has somewhere to wait.
    bool is_workable() {
        if (!survey()) return false;
        turn_.is_swap != 0 ? passage_.lead_far_out() : reserve_leaders_route();
        passage_.lead_to_refuges(0, turn_.is_swap == 0);
        return passage_.spot_at(to_offset(turn_.ahead))->has_retreat();
    }

    /// Tells those who must wait where to. Returns whether the turn goes on.
    bool direct() {
        const uint32_t age = (engine_.clock.tick - turn_.first_tick) / static_cast<uint32_t>(second());
        if (age >= longest_turn || !survey()) return false;
        is_fresh_ = age < time_to_clear;
        if (!(turn_.is_swap != 0 ? direct_swap() : direct_traffic())) return false;

        passage_.lead_to_refuges(std::min(waiting_count_ - 1, most_room), turn_.is_swap == 0);
        for_each_agent([&](RoutedAgent& agent, const Spot& spot) {
            if (must_wait(agent, spot)) send_back(agent, spot);
        });
        if (moved_back_) turn_ = {moved_back_->leader, moved_back_->ahead, moved_back_->behind, 0, turn_.first_tick};
        return true;
    }

private:
    [[nodiscard]] int32_t second() const { return engine_.tick_rate.value; }

    bool survey() {
        Navigation& navigation = engine_.navigation;
        if (!navigation.travelling.has(turn_.leader)) return false;
        const std::optional<Guide> guide = RoutedAgent(engine_, turn_.leader).guide(false);
        if (!guide) return false;
        passage_.survey(*guide, navigation.atlas.search, to_offset(turn_.ahead), to_offset(turn_.behind));
        navigation.state.debt = saturated(int64_t{navigation.state.debt} + passage_.size());
        return true;
    }

    template <class Visitor>
    void for_each_agent(const Visitor& visit) {
        for_each_fellow(engine_, turn_.leader, passage_.bounds(), [&](int32_t slot) {
            RoutedAgent agent(engine_, slot);
            if (const Spot* const spot = spot_of(agent)) visit(agent, *spot);
        });
    }

    // Cells are cautious, so a body can stand where they say that it cannot.
    [[nodiscard]] const Spot* spot_of(const RoutedAgent& agent) const {
        const Spot* spot = passage_.spot_at(agent.position);
        for (size_t side = 0; spot == nullptr && side < unit_steps.size(); ++side) {
            const int64_t reach = engine_.bodies.size(agent.slot);
            spot = passage_.spot_at(agent.position + Offset{unit_steps[side].x * reach, unit_steps[side].y * reach});
        }
        return spot;
    }

    /// Follows the route from where the agent is until it leaves the passage, and can mark it as in use.
    Course trace(const RoutedAgent& agent, const Spot& start, bool reserves) {
        const std::optional<Guide> guide = agent.guide();
        if (!guide) return {};
        const bool is_whole = agent.itinerary.has(Itinerary::is_whole);
        const int32_t near = 2 * passage_.body_width();
        const int64_t stride = passage_.cell_width() * passage_.body_width() / 2 + 1;
        const Spot* last = &start;
        int32_t least_depth = start.depth;
        int32_t misses = 0;
        bool crosses = false;
        Offset at = agent.position;
        for (int32_t leg = 0; leg < agent.itinerary.count() + (is_whole ? 1 : 0) && misses < 4; ++leg) {
            const Offset from = at;
            const Offset way =
                (leg < agent.itinerary.count() ? guide->centre(agent.itinerary.bend(leg)) : agent.goal()) - from;
            const int64_t strides = span_of(way) / stride + 1;
            for (int64_t count = 0; count <= strides && misses < 4; ++count) {
                at = from + Offset{way.x * count / strides, way.y * count / strides};
                const Spot* const spot = passage_.spot_at(at);
                misses = spot == nullptr ? misses + 1 : 0;
                if (spot == nullptr) continue;
                if (reserves) passage_.mark(at, Passage::in_use);
                crosses = crosses || (spot->is_ahead != last->is_ahead && spot->depth <= near);
                least_depth = std::min<int32_t>(least_depth, spot->depth);
                last = spot;
            }
        }
        const bool draws_near = !is_whole && misses == 0 && last->depth == least_depth && least_depth < start.depth;
        return {crosses || draws_near, !crosses && least_depth + near > start.depth && last->depth > start.depth};
    }

    // One that backed past the leader's goal would be shut in behind it.
    void reserve_leaders_route() {
        const RoutedAgent leader(engine_, turn_.leader);
        const Spot* const spot = spot_of(leader);
        if (spot == nullptr || engine_.progress.arrived.has(leader.slot)) return;
        trace(leader, *spot, true);
        if (is_narrow(*leader.guide(false), leader.goal())) passage_.mark(leader.goal(), Passage::barred);
    }

    bool must_wait(const RoutedAgent& agent, const Spot& spot) {
        if (!spot.is_ahead || turns_.reminded.has(agent.slot)) return false;
        const bool has_arrived = engine_.progress.arrived.has(agent.slot);
        if (agent.slot == turn_.leader && (turn_.is_swap != 0 || !has_arrived)) return false;
        if (turns_.waiting.has(agent.slot)) return true;
        if (turn_.is_swap != 0 && spot.depth == 0) return true;

        const Course course = has_arrived ? Course{} : trace(agent, spot, false);
        if (course.crosses || (course.leaves && turn_.is_swap == 0)) return course.crosses;
        const Spot* const end = passage_.spot_at(agent.goal());
        if (end == nullptr || !end->has(Passage::in_use)) return false;
        const std::optional<Guide> guide = agent.guide(false);
        return guide && is_narrow(*guide, agent.goal());
    }

    /// Counts those who must wait, and marks where they stand. Returns the least depth of those that `counts` accepts.
    template <class Test>
    int32_t take_stock(const Test& counts) {
        int32_t least_depth = INT32_MAX;
        for_each_agent([&](RoutedAgent& agent, const Spot& spot) {
            const bool waits = must_wait(agent, spot);
            if (waits || engine_.progress.arrived.has(agent.slot)) passage_.mark(agent.position, Passage::taken);
            if (!waits) return;
            ++waiting_count_;
            if (counts(spot)) least_depth = std::min<int32_t>(least_depth, spot.depth);
        });
        return least_depth;
    }

    [[nodiscard]] bool makes_headway(int32_t slot) const {
        return is_fresh_ || engine_.progress.ticks_stalled(slot) < time_to_clear * second();
    }

    // One that was coming the other way may be behind the point already. The point then moves back to it.
    void look_for_stray(const RoutedAgent& agent) {
        if (moved_back_ || engine_.progress.ticks_stalled(agent.slot) < patience * second()) return;
        const std::optional<int32_t> other = find_opponent(agent);
        if (!other) return;
        const RoutedAgent stray(engine_, *other);
        const Spot* const spot = spot_of(stray);
        if (spot != nullptr && !spot->is_ahead && !trace(stray, *spot, false).crosses)
            moved_back_ = draft_turn(engine_, agent.slot, *other, false);
    }

    // The turn lasts while someone who is getting on has yet to pass the first of those who wait.
    bool direct_traffic() {
        int32_t hindmost = INT32_MAX;
        for_each_agent([&](RoutedAgent& agent, const Spot& spot) {
            if (turns_.waiting.has(agent.slot) || engine_.progress.arrived.has(agent.slot)) return;
            const Course course = trace(agent, spot, false);
            if (!(spot.is_ahead ? course.leaves : course.crosses)) return;
            trace(agent, spot, true);
            if (!spot.is_ahead) look_for_stray(agent);
            if (makes_headway(agent.slot) && (spot.is_ahead || spot.depth <= widest_gap * passage_.body_width()))
                hindmost = std::min<int32_t>(hindmost, spot.is_ahead ? spot.depth : -1);
        });
        reserve_leaders_route();
        const int32_t foremost = take_stock([](const Spot& /*spot*/) { return true; });
        return (waiting_count_ > 0 && hindmost <= foremost) || moved_back_;
    }

    // The turn lasts until the leader has gone in.
    bool direct_swap() {
        RoutedAgent leader(engine_, turn_.leader);
        const Spot* const spot = spot_of(leader);
        if (spot == nullptr || !spot->is_ahead) return false;
        passage_.lead_far_out();
        const bool is_way_clear = take_stock([](const Spot& each) { return each.has(Passage::in_use); }) > spot->depth;
        if (is_way_clear) return !engine_.progress.arrived.has(leader.slot) && makes_headway(leader.slot);
        send_back(leader, *spot);
        return true;
    }

    void send_back(RoutedAgent& agent, const Spot& spot) {
        const std::optional<Guide> guide = agent.guide(false);
        if (!guide) return;
        const std::optional<Offset> place = passage_.retreat(*guide, agent.position, spot);
        // One that has just entered its refuge goes on to the middle of it.
        const bool is_all_but_there =
            turns_.waiting.has(agent.slot) && passage_.spot_at(agent.target()) == &spot && !place;
        agent.wait_at(is_all_but_there ? agent.target() : place.value_or(agent.position));
    }

    Engine& engine_;
    Turns& turns_;
    Passage& passage_;
    PassageTurn& turn_;
    std::optional<PassageTurn> moved_back_;
    bool is_fresh_ = true;
    int32_t waiting_count_ = 0;
};

}  // namespace

void ask_for_turn(RoutedAgent& agent, const Rota& rota) {
    Engine& engine = agent.engine;
    Turns& turns = agent.navigation.turns;
    // If it has had no luck at first, it asks less often.
    const int32_t seconds = engine.progress.ticks_stalled(agent.slot) / engine.tick_rate.value;
    if (seconds < patience || (seconds > patience && !rota.is_rarely_due(agent.slot)) || turns.count == turns.capacity)
        return;
    const auto is_near = [&](const PassageTurn& turn) {
        return span_of(to_offset(turn.ahead) - agent.position) < engine.bodies.size(agent.slot) * 2 * turns_apart;
    };
    if (std::any_of(turns.list, turns.list + turns.count, is_near)) return;
    const std::optional<int32_t> opponent = find_opponent(agent);
    if (!opponent) return;

    const auto begin = [&](int32_t leader, int32_t other, bool is_swap) {
        std::optional<PassageTurn> turn = draft_turn(engine, leader, other, is_swap);
        if (!turn || !Marshal(engine, *turn).is_workable()) return false;
        turns.list[turns.count++] = *turn;
        return true;
    };
    if (!begin(agent.slot, *opponent, false) && !begin(agent.slot, *opponent, true)) begin(*opponent, agent.slot, true);
}

void take_turns(Engine& engine, const Rota& rota) {
    Turns& turns = engine.navigation.turns;
    int32_t kept = 0;
    for (PassageTurn& turn : std::span(turns.list, static_cast<size_t>(turns.count))) {
        if (!rota.is_due(turn.leader) || Marshal(engine, turn).direct()) turns.list[kept++] = turn;
    }
    turns.count = kept;
    if (!rota.ends_round()) return;
    turns.waiting.for_each(engine.bodies.end, [&](int32_t slot) {
        if (!turns.reminded.has(slot)) RoutedAgent(engine, slot).stop_waiting();
    });
    turns.reminded.clear(engine.bodies.end);
}

}  // namespace fixstep
