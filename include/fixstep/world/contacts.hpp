#pragma once

#include <optional>
#include <span>

#include <fixstep/move/surroundings.hpp>
#include <fixstep/world/body.hpp>

namespace fixstep {

/// The part of `World` that decides what happens when things meet.
class Contacts {
public:
    /// What bodies on any of the layers `movers` do on meeting a body, tile or wall on any of `targets`, in place of
    /// their own response. With none, the rule is removed. If either of two bodies would cross the other, both do.
    Status set_response(Layers movers, Layers targets, std::optional<Response> response);
    Status set_response(BodyId body, Response response);
    /// Two bodies that ignore each other, such as a shot and its owner, until either is destroyed.
    Status set_ignored(BodyId first, BodyId second, bool ignored = true);

    [[nodiscard]] Result<Physics> physics(BodyId body) const;
    Status set_physics(BodyId body, const Physics& physics);

    /// Adds to its velocity, whatever its weight.
    Status add_impulse(BodyId body, Vec2 change);
    /// About its centre, even if it then overlaps something.
    Status resize(BodyId body, const Shape& shape);
    /// It passes through one-way surfaces in the next tick, which takes it off one that it stands on.
    Status drop_through(BodyId body);

    /// Takes it out of what it overlaps by a short way, and returns whether it is now clear. If it finds no clear place
    /// within `reach`, it stays. The default reach is twice its longer side.
    Result<bool> push_out(BodyId body, std::optional<Fixed> reach = {});
    /// Parts two bodies that overlap, and returns whether they are now apart. Equal weights go half each, otherwise the
    /// lighter goes, and what one cannot do the other does. Neither enters anything else.
    Result<bool> push_apart(BodyId first, BodyId second);

    /// What a move toward a point would do if all else stood still and nothing could be pushed. It changes no state.
    Result<Moved> try_move(BodyId body, Vec2 to, std::span<Hit> hits = {});
    /// Makes that move at once. It raises no events.
    Result<Moved> move(BodyId body, Vec2 to, std::span<Hit> hits = {});

protected:
    Contacts() = default;
    ~Contacts() = default;
};

}  // namespace fixstep
