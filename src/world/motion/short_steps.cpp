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
          all_pair_(motion.is_uniform && !motion.summary.has_long_steps) {}

    void run() {
        find_close_pairs();
        if (!begin_round()) return;
        motion.has_chosen.clear(grid.count);
        do {
            for_each_range_choosing([&](int32_t begin, int32_t end) {
                open_records(begin, end);
                for_each_between(choosing, begin, end, [&](int32_t rank) { choose_again(rank); });
            });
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
            const Offset step = steps_.offset(close.other);
            for (uint32_t lanes = unsettled_lanes(close); lanes != 0; lanes &= lanes - 1) {
                const int32_t rank = close.first + std::countr_zero(lanes);
                check_pair(rank, steps_.offset(rank), close.other, step);
            }
        }
    }

    void check_pair(int32_t first, Offset first_step, int32_t second, Offset second_step) {
        if (has_dormant_) {
            // A body that was wedged last tick is taken to be so still, until something beside it moves.
            if (motion.dormant.has(first) && !second_step.is_zero()) wake(first);
            if (motion.dormant.has(second) && !first_step.is_zero()) wake(second);
        }
        if (!is_short_pair(first, second)) return;
        if (first > second) {
            std::swap(first, second);
            std::swap(first_step, second_step);
        }
        const RoundedBox box = obstacle(first, second);
        if (!runs_into(box, first_step - second_step)) return;
        const Offset outward = box.outward();
        const Offset normal =
            box.radius > 0 && !outward.is_zero() ? outward : impact(box, first_step - second_step)->normal;
        if (dot(normal, first_step) < 0) wake(first);
        if (dot(normal, second_step) > 0) wake(second);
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
        for_each_new([&](int32_t rank) { needed += motion.slid.has(grid.slot[rank]) ? 0 : 1; });
        int32_t next = add_shared(is_shared(), motion.record_count, needed);
        for_each_new([&](int32_t rank) {
            const int32_t slot = grid.slot[rank];
            record_index_[rank] = motion.slid.has(slot) ? motion.record_index[slot] : next++;
            Announcement& told = record_of(rank).announcement;
            told.force = bodies.weight(slot);
            told.push_depth = 0;
            told.tries = 0;
            told.notes.wanted_step = motion.step[slot];
            told.notes.wanted_velocity = bodies.velocity[slot];
            told.notes.minds_level = motion.near_level.has(slot) | motion.clamped[0].has(slot) |
                                     motion.clamped[1].has(slot) | motion.wedged.has(slot);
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

        const LevelData& level = engine.level.data();
        for (bool minds_level = notes.minds_level; !chosen.step().is_zero(); minds_level = !level.empty()) {
            std::optional<Crossing> first =
                minds_level ? line_against(level, probe_of(rank, chosen.step())) : std::nullopt;
            for_each_neighbour(rank, notes, [&](int32_t other) {
                const std::optional<Crossing> found =
                    line_from(rank, other, chosen.step(), tries < most_trusting_tries);
                if (found && (!first || found->comes_before(*first))) first = found;
            });
            if (!first) break;
            chosen.obey(first->line);
        }

        chosen_steps_.set(rank, to_vec2(chosen.step()));
        told.velocity =
            may_move ? to_vec2(chosen.remaining(to_offset(notes.wanted_velocity), engine.tick_rate.value)) : Vec2{};
        uint8_t count = 0;
        for (const Line* line : chosen.binding()) record.things[count++] = {line->feature, to_vec2(line->normal)};
        told.touch_count = told.first_bend = count;
        told.tries = static_cast<uint8_t>(tries + 1);
        told.round = motion.round;
    }

    // The others that chose in this round may be announcing at this moment, so their choices are read instead.
    void announce(int32_t rank) {
        const Offset step = chosen_steps_.offset(rank);
        steps_.set(rank, chosen_steps_[rank]);
        for_each_neighbour(rank, record_of(rank).announcement.notes, [&](int32_t other) {
            check_pair(rank, step, other, (choosing.has(other) ? chosen_steps_ : steps_).offset(other));
        });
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
        return motion.is_short.has(first) && motion.is_short.has(second) &&
               ((motion.summary.any_flags & body_flag::may_be_ignored) == 0 ||
                engine.rules.interact(bodies, first, second));
    }

    // The line that a neighbour draws, if this step would run into it. The lower rank's view decides, so that both
    // agree.
    [[nodiscard]] std::optional<Crossing> line_from(int32_t rank, int32_t other, Offset step,
                                                    bool trusts_retreat) const {
        const Offset theirs = steps_.offset(other);
        std::optional<Crossing> found = rank < other ? line_against(obstacle(rank, other), step - theirs)
                                                     : line_against(obstacle(other, rank), theirs - step);
        if (!found) return {};
        Line& line = found->line;
        if (rank > other) line.normal = -line.normal;
        line.feature = {TargetKind::body, grid.slot[other]};
        line = share_of(line, steps_.offset(rank), theirs, choosing.has(other), trusts_retreat);
        if (line.excess(step) <= 0) return {};
        return found;
    }

    // Calls `visit(other, is_within_reach)` on at least the bodies that this one could meet, whichever way the two
    // turn.
    template <class Visitor>
    void look_around(int32_t rank, Offset wanted, const Visitor& visit) const {
        const Offset from = grid.position.offset(rank);
        const int64_t reach = grid.size[rank] + span_of(wanted) + std::min(size_of(wanted.x), size_of(wanted.y)) / 2 +
                              2 + motion.summary.longest_short_step;
        const int64_t margin = reach + std::min<int64_t>(grid.margin, grid.survey.largest_size);
        grid.for_each_run_along(from, {}, {margin, margin}, [&](int32_t begin, int32_t end) {
            for (int32_t other = begin; other < end; ++other) {
                // One comparison, since a branch here is mispredicted.
                visit(other, (span_of(grid.position.offset(other) - from) | (other == rank ? reach + margin : 0)) <
                                 reach + grid.size[other]);
            }
        });
    }

    void list_neighbours(int32_t rank, ShortStepNotes& notes) const {
        constexpr uint32_t room = std::tuple_size_v<decltype(notes.neighbours)>;
        uint32_t count = 0;
        look_around(rank, to_offset(notes.wanted_step), [&](int32_t other, bool is_within_reach) {
            const auto apart = static_cast<int16_t>(other - rank);
            notes.neighbours[std::min(count, room - 1)] = apart;
            count += (is_within_reach && is_short_pair(rank, other) ? 1 : 0) + (apart == other - rank ? 0 : room);
        });
        notes.neighbour_count = static_cast<uint8_t>(std::min(count, room));
    }

    template <class Visitor>
    void for_each_neighbour(int32_t rank, const ShortStepNotes& notes, const Visitor& visit) const {
        if (notes.neighbour_count < notes.neighbours.size()) {
            for (size_t index = 0; index < notes.neighbour_count; ++index) visit(rank + notes.neighbours[index]);
            return;
        }
        look_around(rank, to_offset(notes.wanted_step), [&](int32_t other, bool is_within_reach) {
            if (is_within_reach && is_short_pair(rank, other)) visit(other);
        });
    }

    VectorColumns steps_;  // As announced.
    VectorColumns chosen_steps_;
    int32_t* record_index_;
    bool has_boxes_;
    bool has_dormant_;
    bool all_pair_;  // Whether every two bodies are a short pair.
};

}  // namespace

void settle_short_steps(Engine& engine) { ShortSteps(engine).run(); }

}  // namespace fixstep
