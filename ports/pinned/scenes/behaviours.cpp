// Every steering behaviour, each on a body of its own.

#include "scene.hpp"

namespace fixstep::pinned {
namespace {

constexpr std::array<WallDef, 3> yard_walls{
    {{{9_fx, 9_fx}, circle(1.2_fx)}, {{-3_fx, 6_fx}, box(0.5_fx, 9_fx)}, {{6_fx, -3_fx}, box(9_fx, 0.5_fx)}}};
constexpr std::array<Vec2, 4> circuit{{{1_fx, 1_fx}, {12_fx, 2.5_fx}, {13.3_fx, 12_fx}, {2_fx, 7_fx}}};
constexpr std::array<Vec2, 4> swirl{{{1_fx, 0.2_fx}, {-0.1_fx, 1_fx}, {0.3_fx, -1_fx}, {-1_fx, 0_fx}}};

constexpr BodyId rover = first_in_slot(0), quarry = first_in_slot(1), leader = first_in_slot(2);

/// Gives the next body these behaviours.
void add_body_with(Turn& turn, std::initializer_list<Behaviour> list) {
    const int32_t place = turn.world.body_count();
    const BodyId body = turn.must(turn.world.create({.position = {1.4_fx * (place % 6), 1.4_fx * (place / 6)},
                                                     .shape = circle(0.3_fx),
                                                     .heading = turn.any_angle(),
                                                     .max_speed = turn.between(2_fx, 4_fx)}));
    for (const Behaviour& each : list) turn.must(turn.world.add_behaviour(body, each, {turn.between(1_fx, 2_fx)}));
}

void fill_yard(Turn& turn) {
    using namespace behaviour;
    const PointsId path = turn.must(turn.world.add_points(circuit));
    const PointsId vectors = turn.must(turn.world.add_points(swirl));
    add_body_with(turn, {behaviour::Wander{}, AvoidWalls{}, LookWhereGoing{}});
    add_body_with(turn, {Evade{rover}, StayOnPath{path, PathMode::closed}});
    add_body_with(turn, {FollowPath{path, PathMode::back_and_forth}, LeadFormation{}});
    for (int member = 0; member < 3; ++member) add_body_with(turn, {JoinFormation{leader}, GiveWay{}});
    for (int bird = 0; bird < 6; ++bird) add_body_with(turn, {Flock{}, Force{{0.3_fx, 0.2_fx}}});
    add_body_with(turn, {Seek{rover}, Flee{quarry, 3_fx}, AvoidCollisions{}});
    add_body_with(turn, {Arrive{{2_fx, 13_fx}, {.slow_radius = 2_fx}}, Face{rover}});
    add_body_with(turn, {Pursue{quarry}, Car{}});
    add_body_with(turn, {OffsetPursuit{rover, {-1_fx, 1_fx}}, Tank{}});
    add_body_with(turn, {Interpose{rover, leader}, Align{.turn_rate = 45_fx, .target = rover}});
    add_body_with(turn, {Hide{rover}});
    add_body_with(turn, {MatchVelocity{{0.5_fx, 0_fx}, leader}});
    add_body_with(turn, {FollowFlow{vectors, 2, {}, 6_fx}});
    add_body_with(turn, {Shoot{rover, 9_fx}});
}

void play_behaviours(Turn& turn) {
    World& world = turn.world;
    if (turn.tick == 0) fill_yard(turn);
    if (turn.every(40, 5)) turn.must(world.align(first_in_slot(17), turn.any_angle()));
    if (turn.every(7)) turn.must(world.add_force(rover, direction(turn.any_angle())));
    if (turn.tick == 90) turn.must(world.set_limits(leader, {.max_speed = 1.5_fx, .max_acceleration = Fixed::max()}));
    if (turn.tick == 130) turn.must(world.destroy(quarry));
    if (turn.tick == 170) {
        world.set_gravity({0_fx, 9_fx});
        add_body_with(turn, {behaviour::Jump{{11_fx, 2_fx}}});
    }
}

}  // namespace

constinit const Scene behaviours{.name = "behaviours",
                                 .ticks = 200,
                                 .world = {.max_bodies = 24,
                                           .tick_rate = 30,
                                           .seed = 5,
                                           .navigation = {.finds_routes = false},
                                           .steering = {.max_behaviours = 48, .max_point_lists = 2, .max_points = 8}},
                                 .level = {.walls = yard_walls, .max_added_pieces = 0},
                                 .play = play_behaviours};

}  // namespace fixstep::pinned
