#pragma once

#include <optional>
#include <span>

#include "move/slide.hpp"

namespace fixstep {

/// The level and a company as one body sees them once all have come to the ends of their tracks.
class Scenery {
public:
    /// `move` gives the hull and layers, and decides which one-way surfaces count.
    Scenery(const LevelData& level, const Company& company, const Probe& move)
        : level_(level), company_(company), move_(move) {}

    [[nodiscard]] const LevelData& level() const { return level_; }
    [[nodiscard]] const Company& company() const { return company_; }
    [[nodiscard]] const Hull& hull() const { return move_.hull; }
    [[nodiscard]] Probe probe(Offset from, Offset motion) const {
        return {move_.hull, from, motion, move_.layers, move_.up, move_.origin};
    }

    [[nodiscard]] Contact cast(const Probe& probe) const;

    struct Reach {
        Offset position;
        Contact contact;
    };

    /// How far the hull gets along an axis, never leaving that axis.
    [[nodiscard]] Reach reach(Offset from, Offset motion) const;

    /// A body's piece is where its track has it at that time.
    [[nodiscard]] Piece piece(Feature feature, int64_t time = whole_time) const;
    [[nodiscard]] Target target(Feature feature) const { return target_of(level_, company_, feature); }

    /// Calls `visit(feature, piece)`, in no fixed order, for at least the solid things that the hull overlaps.
    template <class Visitor>
    void for_each_solid_near(Offset position, const Visitor& visit) const {
        const auto offer = [&](Feature feature, const Piece& piece) {
            if (!piece.one_way && company_.is_stopped_by(feature)) visit(feature, piece);
        };
        level_.for_each_piece(piece_of(hull(), position).bounds(), move_.layers, offer);
        company_.visit_neighbours(probe(position, {}), [&](const Neighbour& other) {
            offer({TargetKind::body, other.index}, other.piece_at(whole_time));
        });
    }

    [[nodiscard]] Separation separation(Feature feature, const Piece& piece, Offset position) const {
        return level_.separation_from(feature, piece, hull(), position);
    }

private:
    const LevelData& level_;
    const Company& company_;
    Probe move_;
};

/// A clear place near a hull that overlaps something, no further than `reach`; or its own place if that is clear.
std::optional<Offset> find_clear_place(const Scenery& scenery, Offset position, int64_t reach);

/// Checks a caller's reach, and gives the default.
Result<int64_t> push_out_reach(const Hull& hull, std::optional<Fixed> reach);

}  // namespace fixstep
