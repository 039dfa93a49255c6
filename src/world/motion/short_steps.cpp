// Conflicts between two bodies that both take short steps. All is done by rank, and told to the slots at the end.

#include "move/short_step.hpp"
#include "world/motion/pairs.hpp"
#include "world/motion/rounds.hpp"
#include "world/motion/track_index.hpp"

namespace fixstep {
namespace {

// After this many tries a body no longer counts on others drawing back, and after twice as many it stands still.
constexpr uint8_t most_trusting_tries = 6;

class ShortSteps final : Rounds {
public:
    // The bounds of a body that chooses are not read again until `publish` sets them, so it borrows their place.
    explicit ShortSteps(Engine& world)
        : Rounds(world),
          steps_(motion.step_by_rank),
          chosen_steps_(motion.low),
          record_index_(motion.high.x),
          has_boxes_(grid.survey.has_boxes),
          has_dormant_((motion.summary.any_flags & body_flag::wedged) != 0),
          has_jammed_((motion.summary.any_flags & body_flag::jammed) != 0),
          all_pair_(motion.is_uniform && !motion.summary.has_long_steps && !motion.has_odd_pairs) {}

    void run() {
        grid.is_thronged ? check_each_mover() : find_close_pairs();
        if (!begin_round()) return;
        motion.has_chosen.clear(grid.count);
        do {
            for_each_range_choosing([&](int32_t begin, int32_t end) {
                open_records(begin, end);
                for_each_between(choosing, begin, end, [&](int32_t rank) { choose_again(rank); });
            });
            if (grid.is_thronged && announce_to_throng()) continue;
            for_each_range_choosing([&](int32_t begin, int32_t end) {
                for_each_between(choosing, begin, end, [&](int32_t rank) { announce(rank); });
            });
        } while (begin_round());
        motion.has_chosen.for_each(grid.count, [&](int32_t rank) { publish(rank); });
    }

private:
    [[nodiscard]] MoveRecord& record_of(int32_t rank) const { return motion.records[record_index_[rank]]; }

    void take(std::span<const CloseRanks> found) override {
        for (const CloseRanks& close : found) {
            const Vec2 step = steps_[close.other];
            for (uint32_t lanes = unsettled_lanes(close); lanes != 0; lanes &= lanes - 1) {
                const int32_t rank = close.first + std::countr_zero(lanes);
                wake_if_dormant(rank, step);
                wake_if_dormant(close.other, steps_[rank]);
                if (is_short_pair(rank, close.other)) check_pair(rank, steps_[rank], close.other, step);
            }
        }
    }

    // A body that was wedged last tick is taken to be so still, until something beside it moves.
    void wake_if_dormant(int32_t rank, Vec2 step_beside) {
        if (has_dormant_ && motion.dormant.has(rank) && step_beside != Vec2{}) wake(rank);
    }

    // Returns whether the first is at fault.
    bool check_pair(int32_t rank, Vec2 step, int32_t other, Vec2 their_step) {
        if (!approach(rank, other, their_step).may_run_into(step)) return false;
        const ShortPair::Faults faults = pair_of(rank, step, other, their_step).faults();
        if (faults.own) wake(rank);
        if (faults.theirs) wake(other);
        return faults.own;
    }

    // In a throng there are too many pairs to check. Each body that moves looks only until it finds itself at fault,
    // which is soon, and passes over those that move just as it does.
    void check_each_mover() {
        SlotSet& changes = motion.unsettled;
        for (int32_t rank = 1; rank < grid.count; ++rank) changes.set(rank, steps_[rank] != steps_[rank - 1]);
        share(true, grid.count, ranks_a_task, [&](int32_t begin, int32_t end) {
            for (int32_t rank = begin; rank < end; ++rank) {
                const Vec2 step = steps_[rank];
                if (step == Vec2{} || !motion.is_short.has(grid.slot[rank])) continue;
                look_around(rank, step, [&](int32_t other, bool is_within_reach, int32_t stop) {
                    if (steps_[other] == step) return changes.find(true, other + 1, stop);
                    if (!is_within_reach) return other + 1;
                    wake_if_dormant(other, step);
                    return is_short_pair(rank, other) && check_pair(rank, step, other, steps_[other]) ? done
                                                                                                      : other + 1;
                });
            }
        });
    }

    // Announces, and has each mover check for itself, unless so few chose that it is quicker for those to look round.
    bool announce_to_throng() {
        int32_t choosers = 0;
        int32_t movers = 0;
        choosing.for_each(grid.count, [&](int32_t rank) {
            steps_.set(rank, chosen_steps_[rank]);
            ++choosers;
        });
        for (int32_t rank = 0; rank < grid.count; ++rank) movers += steps_[rank] != Vec2{} ? 1 : 0;
        if (movers > 4 * choosers) return false;
        check_each_mover();
        return true;
    }

    // Of the bodies that choose for the first time. A loop that does nothing else waits for many slots at once.
    void open_records(int32_t begin, int32_t end) {
        const auto for_each_new = [&](const auto& visit) {
            for (int32_t word = begin / 32; word < SlotSet::words_for(end); ++word) {
                for (uint32_t rest = choosing.words[word] & ~motion.has_chosen.words[word]; rest != 0; rest &= rest - 1)
                    visit(word * 32 + std::countr_zero(rest));
            }
        };
        int32_t needed = 0;
        for_each_new([&](int32_t rank) { needed += motion.has_record(grid.slot[rank]) ? 0 : 1; });
        int32_t next = add_shared(is_shared(), motion.record_count, needed);
        for_each_new([&](int32_t rank) {
            const int32_t slot = grid.slot[rank];
            record_index_[rank] = motion.has_record(slot) ? motion.record_index[slot] : next++;
            Announcement& told = record_of(rank).announcement;
            told.force = bodies.weight(slot);
            told.push_depth = 0;
            told.tries = 0;
            told.notes.wanted_step = motion.step[slot];
            told.notes.wanted_velocity = bodies.velocity[slot];
            told.notes.was_jammed = has_jammed_ && bodies.has(slot, body_flag::jammed);
            told.notes.minds_level = ((motion.near_level.words[slot / 32] | motion.clamped[0].words[slot / 32] |
                                       motion.clamped[1].words[slot / 32] | motion.wedged.words[slot / 32]) >>
                                          (slot % 32) &
                                      1) != 0;
        });
        for (int32_t word = begin / 32; word < SlotSet::words_for(end); ++word) {
            motion.has_chosen.words[word] |= choosing.words[word];
            motion.dormant.words[word] &= ~choosing.words[word];
        }
    }

    void choose_again(int32_t rank) {
        MoveRecord& record = record_of(rank);
        Announcement& told = record.announcement;
        ShortStepNotes& notes = told.notes;
        const int32_t tries = told.tries;
        if (tries == 0) list_neighbours(rank, notes);
        const bool may_move = tries < 2 * most_trusting_tries;
        ShortStep chosen(may_move ? to_offset(notes.wanted_step) : Offset{});

        if (!chosen.step().is_zero()) solve(rank, notes, tries < most_trusting_tries && !notes.was_jammed, chosen);

        chosen_steps_.set(rank, to_vec2(chosen.step()));
        told.velocity =
            may_move ? to_vec2(chosen.remaining(to_offset(notes.wanted_velocity), engine.tick_rate.value)) : Vec2{};
        uint8_t count = 0;
        for (const Line* line : chosen.binding()) record.things[count++] = {line->feature, to_vec2(line->normal)};
        told.touch_count = told.first_bend = count;
        told.tries = static_cast<uint8_t>(tries + 1);
        told.round = motion.round;
    }

    // Obeys the first line that the step crosses, until it crosses none.
    void solve(int32_t rank, const ShortStepNotes& notes, bool trusts_retreat, ShortStep& chosen) const {
        const size_t listed = notes.has_all_neighbours() ? notes.neighbour_count : 0;
        std::array<Approach, ShortStepNotes::room> approaches;  // NOLINT(*-member-init)
        for (size_t index = 0; index < listed; ++index) {
            const int32_t other = rank + notes.neighbours[index];
            approaches[index] = approach(rank, other, steps_[other]);
        }
        const LevelData& level = engine.level.data();
        uint32_t obeyed = 0;  // The listed neighbours that can draw no other line.
        for (bool minds_level = notes.minds_level; !chosen.step().is_zero(); minds_level = !level.empty()) {
            const Vec2 step = to_vec2(chosen.step());
            std::optional<Crossing> first =
                minds_level ? line_against(level, probe_of(rank, chosen.step())) : std::nullopt;
            uint32_t leader = 0;
            // Returns whether the other's line now comes first.
            const auto consider = [&](int32_t other, uint32_t bit) {
                const ShortPair pair = pair_of(rank, steps_[rank], other, steps_[other]);
                const std::optional<Crossing> found = pair.line(chosen.step(), choosing.has(other), trusts_retreat);
                if (!found || (first && !found->comes_before(*first))) return false;
                first = found;
                first->line.feature = {TargetKind::body, grid.slot[other]};
                leader = pair.has_one_line() ? bit : 0;
                return true;
            };
            uint32_t likely = 0;
            for (size_t index = 0; index < listed; ++index)
                likely |= (approaches[index].may_run_into(step) ? 1U : 0U) << index;
            for (likely &= ~obeyed; likely != 0; likely &= likely - 1)
                consider(rank + notes.neighbours[static_cast<size_t>(std::countr_zero(likely))], likely & (0 - likely));
            if (!notes.has_all_neighbours()) {
                for_each_unlisted(rank, notes, [&](int32_t other) {
                    // Nothing is met sooner than what it overlaps already.
                    return approach(rank, other, steps_[other]).may_run_into(step) && consider(other, 0) &&
                           grid.is_thronged && obstacle(rank, other).covers_origin();
                });
            }
            if (!first) return;
            obeyed |= leader;
            chosen.obey(first->line);
        }
    }

    // The others that chose in this round may be announcing at this moment, so their choices are read instead.
    void announce(int32_t rank) {
        const Vec2 step = chosen_steps_[rank];
        steps_.set(rank, step);
        const auto check = [&](int32_t other) {
            wake_if_dormant(other, step);
            check_pair(rank, step, other, (choosing.has(other) ? chosen_steps_ : steps_)[other]);
            return false;
        };
        const ShortStepNotes& notes = record_of(rank).announcement.notes;
        if (!notes.has_all_neighbours()) return for_each_unlisted(rank, notes, check);
        for (size_t index = 0; index < notes.neighbour_count; ++index) check(rank + notes.neighbours[index]);
    }

    void publish(int32_t rank) {
        const int32_t slot = grid.slot[rank];
        motion.record_index[slot] = record_index_[rank];
        motion.slid.add(slot);
        motion.end.x[slot] = grid.position.x[rank] + steps_.x[rank];
        motion.end.y[slot] = grid.position.y[rank] + steps_.y[rank];
        index_short_step(engine, rank);
    }

    [[nodiscard]] Hull hull_of(int32_t rank) const {
        return has_boxes_ ? bodies.hull(grid.slot[rank]) : Hull{{}, grid.size[rank]};
    }

    [[nodiscard]] Probe probe_of(int32_t rank, Offset step) const {
        const Offset from = grid.position.offset(rank);
        const bool drops =
            (motion.summary.any_flags & body_flag::dropping) != 0 && bodies.has(grid.slot[rank], body_flag::dropping);
        return {hull_of(rank), from, step, static_cast<Layers>(grid.filter[rank] >> 16), drops ? Offset{} : motion.up,
                from};
    }

    [[nodiscard]] RoundedBox obstacle(int32_t rank, int32_t other) const {
        return place(hull_of(rank) + hull_of(other), grid.position.offset(other) - grid.position.offset(rank));
    }

    [[nodiscard]] bool is_short_pair(int32_t rank, int32_t other) const {
        if (all_pair_) return true;
        if (!accept_each_other(grid.filter[rank], grid.filter[other])) return false;
        const int32_t first = grid.slot[rank];
        const int32_t second = grid.slot[other];
        return take_short_steps(engine, first, second) &&
               ((motion.summary.any_flags & body_flag::may_be_ignored) == 0 ||
                engine.rules.interact(bodies, first, second));
    }

    [[nodiscard]] Approach approach(int32_t rank, int32_t other, Vec2 their_step) const {
        if (has_boxes_) {
            const RoundedBox box = obstacle(rank, other);
            Offset nearest = -box.outward();
            if (box.radius == 0 && nearest.is_zero()) {
                const auto side = [](int64_t low, int64_t high) { return (low == 0 ? 1 : 0) - (high == 0 ? 1 : 0); };
                nearest = {side(box.core.low.x, box.core.high.x), side(box.core.low.y, box.core.high.y)};
            }
            return {to_vec2(nearest), static_cast<int32_t>(box.radius), their_step};
        }
        const Vec2 apart{Fixed::from_raw(grid.position.x[other] - grid.position.x[rank]),
                         Fixed::from_raw(grid.position.y[other] - grid.position.y[rank])};
        return {apart, grid.size[rank] + grid.size[other], their_step};
    }

    [[nodiscard]] ShortPair pair_of(int32_t rank, Vec2 step, int32_t other, Vec2 their_step) const {
        return {obstacle(rank, other), to_offset(step), to_offset(their_step), rank > other};
    }

    // Calls `visit(other, is_within_reach, end_of_run)` on at least the bodies that this one could meet, whichever way
    // the two turn. It returns the rank to go on from, or `done`.
    template <class Visitor>
    void look_around(int32_t rank, Vec2 step, const Visitor& visit) const {
        const Offset from = grid.position.offset(rank);
        const Offset wanted = to_offset(step);
        const int64_t reach = grid.size[rank] + span_of(wanted) + std::min(size_of(wanted.x), size_of(wanted.y)) / 2 +
                              2 + motion.summary.longest_short_step;
        const int64_t margin = reach + std::min<int64_t>(grid.margin, grid.survey.largest_size);
        bool is_done = false;
        const auto scan = [&](int32_t other, int32_t end) {
            if (is_done) return;
            while (other < end) {
                // One comparison, since a branch here is mispredicted.
                const int64_t apart =
                    span_of(grid.position.offset(other) - from) | (other == rank ? reach + margin : 0);
                other = visit(other, apart < reach + grid.size[other], end);
            }
            is_done = other == done;
        };
        // In a throng, what it looks for is likeliest in its own cell.
        if (grid.is_thronged) scan(std::max<int32_t>(rank - 64, 0), std::min(rank + 64, grid.count));
        grid.for_each_run_along(from, {}, {margin, margin}, scan);
    }

    void list_neighbours(int32_t rank, ShortStepNotes& notes) const {
        constexpr uint32_t room = ShortStepNotes::room;
        uint32_t count = 0;
        if (grid.is_thronged) {
            count = room;
        } else {
            look_around(rank, notes.wanted_step, [&](int32_t other, bool is_within_reach, int32_t /*end*/) {
                const auto apart = static_cast<int16_t>(other - rank);
                notes.neighbours[count] = apart;
                count += (is_within_reach && is_short_pair(rank, other) ? 1 : 0) + (apart == other - rank ? 0 : room);
                return count < room ? other + 1 : done;
            });
        }
        notes.neighbour_count = static_cast<uint8_t>(std::min(count, room));
    }

    // Until `visit(other)` returns true. In a throng it may visit some twice.
    template <class Visitor>
    void for_each_unlisted(int32_t rank, const ShortStepNotes& notes, const Visitor& visit) const {
        look_around(rank, notes.wanted_step, [&](int32_t other, bool is_within_reach, int32_t /*end*/) {
            return is_within_reach && is_short_pair(rank, other) && visit(other) ? done : other + 1;
        });
    }

    static constexpr int32_t done = INT32_MAX;

    VectorColumns steps_;  // As announced.
    VectorColumns chosen_steps_;
    int32_t* record_index_;
    bool has_boxes_;
    bool has_dormant_;
    bool has_jammed_;
    bool all_pair_;  // Whether every two bodies are a short pair.
};

}  // namespace

void settle_short_steps(Engine& engine) { ShortSteps(engine).run(); }

}  // namespace fixstep
