// Conflicts between two bodies that both take short steps. All is done by rank, and told to the slots at the end.

#include "world/motion/rounds.hpp"
#include "world/motion/short_pairs.hpp"

namespace fixstep {
namespace {

// After this many tries a body no longer counts on others drawing back, nor pushes or is pushed, and after twice as
// many it stands still.
constexpr uint8_t most_trusting_tries = 6;
// A body that was pushed by one that then turned aside chooses again only if it has had no more than this.
constexpr uint8_t most_tries_to_recall = 2;

// A `Force` in one word, so that the greater pushes the lesser. The lowest bit is set if nothing can push the body.
struct Standing {
    static constexpr int32_t no_depth = 0xFFFF;
    int32_t word = 0;

    static Standing of(int32_t weight) { return {(weight << 17) | (no_depth << 1)}; }
    [[nodiscard]] Force force() const {
        return {static_cast<uint16_t>(word >> 17), static_cast<uint16_t>(no_depth - (word >> 1))};
    }
    [[nodiscard]] bool is_pushed() const { return force().depth > 0; }
    [[nodiscard]] bool is_firm() const { return (word & 1) != 0; }
    [[nodiscard]] bool pushes(Standing other) const { return !other.is_firm() && (word >> 1) > (other.word >> 1); }
    void take_push(Standing pusher) { word = std::max(word, (pusher.word & ~1) - 2); }
};

class ShortSteps final : Rounds, CloseRankSink {
public:
    // The bounds of a body that chooses are not read again until `publish` sets them, so it borrows their place.
    explicit ShortSteps(Engine& world)
        : Rounds(world),
          pairs_(world),
          steps_(motion.step_by_rank),
          chosen_steps_(motion.low),
          record_index_(motion.high.x),
          standings_(motion.standing_by_rank),
          chosen_standings_(motion.high.y),
          has_pushers_(motion.has_pushers),
          has_characters_((motion.summary.any_flags & body_flag::character) != 0),
          has_dormant_((motion.summary.any_flags & body_flag::wedged) != 0) {}

    void run() {
        for (int32_t rank = 0; has_pushers_ && rank < grid.count; ++rank) {
            const int32_t slot = grid.slot[rank];
            standings_[rank] = Standing::of(bodies.weight(slot)).word | (bodies.has(slot, body_flag::frozen) ? 1 : 0);
        }
        grid.is_thronged ? begin_throng() : begin_pairs();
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

    // These two are read while those that chose are announcing.
    [[nodiscard]] Vec2 latest_step(int32_t rank) const { return (choosing.has(rank) ? chosen_steps_ : steps_)[rank]; }
    [[nodiscard]] Standing latest_standing(int32_t rank) const {
        return {(choosing.has(rank) ? chosen_standings_ : standings_)[rank]};
    }

    // A body that is to choose again may yet stand still, so it wakes the dormant only once it has.
    void begin_pairs() {
        if (has_dormant_) beside_dormant().clear(grid.count);
        share(true, grid.count, 2 * ranks_a_task,
              [&](int32_t begin, int32_t end) { find_close_ranks(engine, begin, end, *this); });
        if (!has_dormant_) return;
        beside_dormant().for_each(grid.count, [&](int32_t rank) { beside_dormant().set(rank, !is_woken(rank)); });
        share(true, grid.count, 2 * ranks_a_task, [&](int32_t begin, int32_t end) {
            for_each_between(beside_dormant(), begin, end, [&](int32_t rank) {
                pairs_.for_each_unlisted(rank, steps_[rank], steps_[rank], false, [&](int32_t other) {
                    wake_if_dormant(other, rank, steps_[rank]);
                    return false;
                });
            });
        });
    }

    [[nodiscard]] SlotSet& beside_dormant() const { return motion.has_chosen; }

    void take(std::span<const CloseRanks> found) override {
        for (const CloseRanks& close : found) {
            const Vec2 step = steps_[close.other];
            const uint32_t movers =
                step != Vec2{} ? UINT32_MAX : motion.unsettled.words[close.first / 32] >> (close.first % 32);
            for (uint32_t lanes = close.lanes & movers; lanes != 0; lanes &= lanes - 1) {
                const int32_t rank = close.first + std::countr_zero(lanes);
                if (!pairs_.are_pair(rank, close.other)) continue;
                note_if_dormant(rank, close.other);
                note_if_dormant(close.other, rank);
                check_pair(rank, steps_[rank], close.other, step);
            }
        }
    }

    void note_if_dormant(int32_t rank, int32_t beside) {
        if (has_dormant_ && motion.dormant.has(rank) && steps_[beside] != Vec2{}) add_to(beside_dormant(), beside);
    }

    // A body that was wedged last tick is taken to be so still, until something that may be holding it moves.
    void wake_if_dormant(int32_t rank, int32_t mover, Vec2 step) {
        if (!has_dormant_ || !motion.dormant.has(rank) || step == Vec2{}) return;
        const int64_t gap =
            span_of(grid.position.offset(rank) - grid.position.offset(mover)) - grid.size[rank] - grid.size[mover];
        if (gap <= 2 * contact_tolerance) wake(rank);
    }

    // Returns whether the first must choose again.
    bool check_pair(int32_t rank, Vec2 step, int32_t other, Vec2 their_step) {
        if (!pairs_.approach(rank, other, their_step).may_run_into(step)) return false;
        const ShortPair pair = pairs_.pair(rank, step, other, their_step);
        ShortPair::Faults faults = pair.faults();
        if (has_pushers_ && !pairs_.is_buried(pair)) {
            // The lighter body answers first, and the heavier gives way only if that did not help.
            const Standing own = latest_standing(rank);
            const Standing theirs = latest_standing(other);
            const auto has_answered = [&](int32_t pushed, int32_t pusher) {
                return choosing.has(pushed) && !choosing.has(pusher);
            };
            if (faults.own && own.pushes(theirs)) {
                faults = {has_answered(other, rank), !has_answered(other, rank)};
            } else if (faults.theirs && theirs.pushes(own)) {
                faults = {!has_answered(rank, other), has_answered(rank, other)};
            }
        }
        if (faults.own) wake(rank);
        if (faults.theirs) wake(other);
        return faults.own;
    }

    // In a throng there are too many pairs to check, and something moves beside every dormant body.
    void begin_throng() {
        for (int32_t rank = 0; rank < grid.count; rank += 2) pairs_.note_step(rank);
        if (std::exchange(has_dormant_, false)) motion.dormant.for_each(grid.count, [&](int32_t rank) { wake(rank); });
        // What was hemmed in is likely to be so still. All check at once now and then, in case they could move as one.
        check_each_mover(engine.clock.tick % 8 != 0 && engine.clock.is_disturbed == 0);
    }

    // Each body that moves looks only until it finds itself at fault, which is soon.
    void check_each_mover(bool wakes_jammed) {
        share(true, grid.count, ranks_a_task, [&](int32_t begin, int32_t end) {
            for (int32_t rank = begin; rank < end; ++rank) {
                const Vec2 step = steps_[rank];
                if (step == Vec2{} || !motion.is_short.has(grid.slot[rank])) continue;
                if (wakes_jammed && bodies.has(grid.slot[rank], body_flag::jammed)) {
                    wake(rank);
                    continue;
                }
                pairs_.for_each_unlisted(rank, step, step, true,
                                         [&](int32_t other) { return check_pair(rank, step, other, steps_[other]); });
            }
        });
    }

    // Announces, and has each mover check for itself, unless so few chose that it is quicker for those to look round.
    bool announce_to_throng() {
        int32_t choosers = 0;
        int32_t movers = 0;
        choosing.for_each(grid.count, [&](int32_t rank) {
            steps_.set(rank, chosen_steps_[rank]);
            if (has_pushers_) standings_[rank] = chosen_standings_[rank];
            pairs_.note_step(rank);
            ++choosers;
        });
        for (int32_t rank = 0; rank < grid.count; ++rank) movers += (steps_.x[rank] | steps_.y[rank]) != 0 ? 1 : 0;
        if (movers > choosers) return false;
        check_each_mover(false);
        return true;
    }

    // If not, it has announced the very step that it wants.
    [[nodiscard]] bool was_held_back(int32_t slot) const {
        const auto word = [slot](const SlotSet& set) { return set.words[slot / 32]; };
        return ((word(motion.slid) | word(motion.clamped[0]) | word(motion.clamped[1]) | word(motion.wedged)) >>
                    (slot % 32) &
                1) != 0;
    }

    // Of the bodies that choose for the first time. A loop that does nothing else waits for many slots at once.
    void open_records(int32_t begin, int32_t end) {
        const auto for_each_new = [&](const auto& visit) {
            for (int32_t word = begin / 32; word < SlotSet::words_for(end); ++word) {
                for (uint32_t rest = choosing.words[word] & ~motion.has_chosen.words[word]; rest != 0; rest &= rest - 1)
                    visit(word * 32 + std::countr_zero(rest));
            }
        };
        const bool has_flags =
            has_pushers_ || (motion.summary.any_flags & (body_flag::jammed | body_flag::character)) != 0;
        int32_t needed = 0;
        for_each_new([&](int32_t rank) {
            const int32_t slot = grid.slot[rank];
            needed += motion.has_record(slot) ? 0 : 1;
            prefetch(bodies.velocity.x + slot);
            prefetch(bodies.velocity.y + slot);
            if (has_flags) prefetch(bodies.flags + slot);
            if (motion.has_record(slot)) prefetch(motion.record_index + slot);
            if (!was_held_back(slot)) return;
            prefetch(motion.step.x + slot);
            prefetch(motion.step.y + slot);
        });
        int32_t next = add_shared(is_shared(), motion.record_count, needed);
        for_each_new([&](int32_t rank) {
            const int32_t slot = grid.slot[rank];
            record_index_[rank] = motion.has_record(slot) ? motion.record_index[slot] : next++;
            record_of(rank).prefetch();
        });
        for_each_new([&](int32_t rank) {
            const int32_t slot = grid.slot[rank];
            const int32_t flags = has_flags ? bodies.flags[slot] : motion.summary.every_flags;
            Announcement& told = record_of(rank).announcement;
            ShortStepNotes& notes = told.notes;
            told.tries = 0;
            notes.minds_level = was_held_back(slot);
            notes.wanted_step = notes.minds_level ? motion.step[slot] : steps_[rank];
            notes.wanted_velocity = bodies.velocity[slot];
            notes.weight = static_cast<uint8_t>(flags >> body_flag::weight_shift);
            notes.was_jammed = (flags & body_flag::jammed) != 0;
            notes.has_footing = (flags & (body_flag::character | body_flag::top_down)) == body_flag::character;
            notes.met_slope = false;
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
        if (tries == 0) pairs_.list_neighbours(rank, notes);
        const bool is_firm = !has_pushers_ || Standing{standings_[rank]}.is_firm();
        const bool is_hemmed_in = grid.is_thronged && pairs_.find_hem(rank, notes.wanted_step, record.things);
        notes.is_hemmed_in = is_hemmed_in;
        const bool may_move = tries < 2 * most_trusting_tries && !is_hemmed_in;
        ShortStep chosen(may_move ? to_offset(notes.wanted_step) : Offset{}, !is_firm && !is_hemmed_in);
        const Standing standing = solve(rank, notes, tries < most_trusting_tries, chosen);

        chosen_steps_.set(rank, notes.was_jammed && chosen.only_creeps() ? Vec2{} : to_vec2(chosen.step()));
        chosen_standings_[rank] = standing.word | (is_firm || is_hemmed_in || tries + 1 >= most_trusting_tries ? 1 : 0);
        told.force = standing.force().strength;
        told.push_depth = standing.force().depth;
        told.velocity =
            may_move ? to_vec2(chosen.remaining(to_offset(notes.wanted_velocity), engine.tick_rate.value)) : Vec2{};
        uint8_t count = !is_hemmed_in ? 0 : (record.things[0].feature == record.things[1].feature ? 1 : 2);
        if (const Line* const push = chosen.loose_push())
            record.things[count++] = {push->feature, to_vec2(push->normal)};
        for (const Line* line : chosen.binding()) record.things[count++] = {line->feature, to_vec2(line->normal)};
        told.touch_count = told.first_bend = count;
        told.tries = static_cast<uint8_t>(tries + 1);
        told.round = motion.round;
    }

    // Obeys the first line that the step crosses, until it crosses none. Returns the body's standing after any pushes.
    Standing solve(int32_t rank, ShortStepNotes& notes, bool is_hopeful, ShortStep& chosen) const {
        const size_t listed = notes.has_all_neighbours() ? notes.neighbour_count : 0;
        std::array<Approach, ShortStepNotes::room> approaches;  // NOLINT(*-member-init)
        for (size_t index = 0; index < listed; ++index) {
            const int32_t other = rank + notes.neighbours[index];
            approaches[index] = pairs_.approach(rank, other, steps_[other]);
        }
        const LevelData& level = engine.level.data();
        Standing taken = Standing::of(notes.weight);
        Standing own{has_pushers_ ? standings_[rank] : 0};
        uint32_t obeyed = 0;  // The listed neighbours that can draw no other line.
        for (bool minds_level = notes.minds_level; !chosen.step().is_zero() || chosen.may_be_pushed();
             minds_level = !level.empty() || taken.is_pushed()) {
            const Vec2 step = to_vec2(chosen.step());
            std::optional<Crossing> first =
                minds_level && step != Vec2{} ? line_against(level, pairs_.probe(rank, chosen.step())) : std::nullopt;
            int32_t leader = 0;
            uint32_t leader_bit = 0;
            // Returns whether nothing can be met sooner.
            const auto consider = [&](int32_t other, uint32_t bit) {
                const ShortPair pair = pairs_.pair(rank, steps_[rank], other, steps_[other]);
                const bool is_buried = pairs_.is_buried(pair);
                ShortPair::Terms terms{choosing.has(other), is_hopeful && !notes.was_jammed && !is_buried};
                if (has_pushers_ && !is_buried) {
                    const Standing theirs{standings_[other]};
                    if (is_hopeful && own.pushes(theirs) && !theirs.is_pushed()) return false;
                    terms.gives_way = chosen.may_be_pushed() && theirs.pushes(own);
                }
                const std::optional<Crossing> found = pair.line(chosen.step(), terms);
                if (!found || (first && !found->comes_before(*first))) return false;
                first = found;
                leader = other;
                leader_bit = pair.has_one_line() ? bit : 0;
                first->line.feature = {TargetKind::body, grid.slot[other]};
                return is_buried;
            };
            uint32_t likely = 0;
            for (size_t index = 0; index < listed; ++index)
                likely |= (approaches[index].may_run_into(step) ? 1U : 0U) << index;
            for (likely &= ~obeyed; likely != 0; likely &= likely - 1)
                consider(rank + notes.neighbours[static_cast<size_t>(std::countr_zero(likely))], likely & (0 - likely));
            if (!notes.has_all_neighbours()) {
                pairs_.for_each_unlisted(rank, notes.wanted_step, step, !chosen.may_be_pushed(), [&](int32_t other) {
                    return pairs_.approach(rank, other, steps_[other]).may_run_into(step) && consider(other, 0);
                });
            }
            if (!first) break;
            notes.met_slope = notes.met_slope || !first->line.normal.is_axial();
            if (first->line.room < 0) {
                const int64_t length =
                    std::max(length_bound(steps_.offset(leader)), length_bound(to_offset(notes.wanted_step)));
                chosen.take_push(first->line, std::min(ShortStep::most_pushed(length), pairs_.longest()));
                taken.take_push({standings_[leader]});
                own.take_push({standings_[leader]});
            }
            obeyed = chosen.obey(first->line) ? obeyed | leader_bit : 0;
        }
        return taken;
    }

    // The others that chose in this round may be announcing at this moment, so their choices are read instead.
    void announce(int32_t rank) {
        const Vec2 step = chosen_steps_[rank];
        const bool may_have_pushed = has_pushers_ && steps_[rank] != step;
        if (!grid.is_thronged) {
            steps_.set(rank, step);
            if (has_pushers_) standings_[rank] = chosen_standings_[rank];
        }
        const auto check = [&](int32_t other) {
            wake_if_dormant(other, rank, step);
            check_pair(rank, step, other, latest_step(other));
            if (may_have_pushed && was_pushed_in_vain(other, rank)) wake(other);
            return false;
        };
        const ShortStepNotes& notes = record_of(rank).announcement.notes;
        if (!notes.has_all_neighbours()) return pairs_.for_each_unlisted(rank, notes.wanted_step, step, false, check);
        for (size_t index = 0; index < notes.neighbour_count; ++index) check(rank + notes.neighbours[index]);
    }

    // Whether a body made way for one that has since been turned or stopped by something else.
    [[nodiscard]] bool was_pushed_in_vain(int32_t rank, int32_t pusher) const {
        return latest_standing(rank).is_pushed() && record_of(rank).announcement.tries <= most_tries_to_recall &&
               record_of(rank).has_touched(grid.slot[pusher]) && !record_of(pusher).has_touched(grid.slot[rank]);
    }

    void publish(int32_t rank) {
        const int32_t slot = grid.slot[rank];
        motion.record_index[slot] = record_index_[rank];
        motion.slid.add(slot);
        const ShortStepNotes& notes = record_of(rank).announcement.notes;
        if (has_characters_ && notes.has_footing && notes.met_slope) motion.is_short.remove(slot);
        motion.end.x[slot] = grid.position.x[rank] + steps_.x[rank];
        motion.end.y[slot] = grid.position.y[rank] + steps_.y[rank];
        index_short_step(engine, rank);
    }

    ShortPairs pairs_;
    VectorColumns steps_;  // As announced.
    VectorColumns chosen_steps_;
    int32_t* record_index_;
    int32_t* standings_;  // As announced. They mean nothing unless weights differ.
    int32_t* chosen_standings_;
    bool has_pushers_;
    bool has_characters_;
    bool has_dormant_;
};

}  // namespace

void settle_short_steps(Engine& engine) { ShortSteps(engine).run(); }

}  // namespace fixstep
