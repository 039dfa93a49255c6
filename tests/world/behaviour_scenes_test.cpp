// Each scene of the steering gallery, run in a world: what it achieves, and that it repeats.

#include <gtest/gtest.h>

#include <filesystem>
#include <map>

#include <fixstep/math/vec2_geometry.hpp>
#include <fixstep/simulation.hpp>

#include "steer/oracle.hpp"
#include "support/files.hpp"

namespace fixstep {
namespace {

using namespace oracle;

const std::filesystem::path folder = testing::source_folder / "scenes/steering";

formats::Loaded<formats::Scene> parse(const std::string& text) {
    return formats::load_scene("scene.toml", [&](const std::string&) { return formats::Loaded(text); });
}

formats::Scene load(const std::string& name) { return *parse(*testing::from_disk(folder / (name + ".toml"))); }

using Trail = std::vector<Body>;

struct Recording {
    std::map<std::string, Trail> tracks;

    explicit Recording(const std::string& name) {
        const formats::Scene scene = load(name);
        auto simulation = Simulation::start(scene);
        for (int32_t tick = 0; tick <= scene.ticks; ++tick, simulation->step()) {
            for (size_t index = 0; index < scene.bodies.size(); ++index) {
                tracks[scene.bodies[index].name].push_back(simulation->world().body(simulation->ids()[index]));
            }
        }
    }

    const Trail& operator[](const std::string& name) const { return tracks.at(name); }
    [[nodiscard]] Vec2 end(const std::string& name) const { return tracks.at(name).back().position; }

    /// The least distance between the centres of two bodies, from a tick on.
    [[nodiscard]] double closest(const std::string& first, const std::string& second, size_t tick = 0) const {
        double least = 1e9;
        for (; tick < tracks.at(first).size(); ++tick) {
            least = std::min(least, gap(tracks.at(first)[tick].position, tracks.at(second)[tick].position));
        }
        return least;
    }

    [[nodiscard]] double closest_pair(size_t tick = 0) const {
        double least = 1e9;
        for (const auto& [first, one] : tracks) {
            for (const auto& [second, other] : tracks) {
                if (first < second) least = std::min(least, closest(first, second, tick));
            }
        }
        return least;
    }
};

double nearest(const Trail& track, Vec2 point) {
    double least = 1e9;
    for (const Body& body : track) least = std::min(least, gap(body.position, point));
    return least;
}

TEST(SteeringScenes, SeekPassesItsPointAtSpeedAndArriveStopsOnIt) {
    const Trail seeker = Recording("seek")["seeker"];
    const auto passing =
        std::ranges::min(seeker, {}, [](const Body& body) { return gap(body.position, {7_fx, 0_fx}); });
    EXPECT_LT(gap(passing.position, {7_fx, 0_fx}), 0.5);
    EXPECT_GT(size(passing.velocity), 2);
    for (const auto& [name, track] : Recording("arrive").tracks) {
        EXPECT_EQ(track.back().position, (Vec2{10_fx, 0_fx})) << name;
        EXPECT_EQ(track.back().velocity, Vec2{}) << name;
    }
}

TEST(SteeringScenes, PreyKeepsItsDistanceAndRestsOnceSafe) {
    const Recording flee("flee");
    for (const char* prey : {"prey-0", "prey-1", "prey-2"}) EXPECT_GT(flee.closest("threat", prey), 3.4);
    EXPECT_EQ(flee["prey-0"].back().velocity, Vec2{});
    EXPECT_GT(Recording("evade").closest("threat", "prey"), 1.5);

    const Recording priority("priority");
    EXPECT_GT(priority.closest("wolf", "sheep"), 2);
    EXPECT_EQ(priority.end("sheep"), (Vec2{12_fx, 0_fx}));
}

TEST(SteeringScenes, HuntersAndShotsMeetTheirTargets) {
    const Recording pursue("pursue");
    EXPECT_LT(pursue.closest("hunter", "prey"), 0.1);
    EXPECT_GT(pursue.closest("seeker", "prey"), 1);
    EXPECT_LT(Recording("shoot").closest("shot", "duck"), 0.002);
    for (const auto& [name, track] : Recording("jump").tracks) EXPECT_LT(nearest(track, {12_fx, 0_fx}), 0.003) << name;
}

TEST(SteeringScenes, EscortsKeepTheirPlaces) {
    const Recording escort("offset_pursuit");
    for (size_t tick = 150; tick < escort["wing"].size(); ++tick) {
        const Body& leader = escort["leader"][tick];
        ASSERT_LT(gap(escort["wing"][tick].position, leader.position + rotate({-1_fx, 2_fx}, leader.heading)), 0.15);
    }
    const Recording guard("interpose");
    EXPECT_LE(raw_gap(guard.end("guard"), lerp(guard.end("attacker"), guard.end("ward"), 0.5_fx)), 2);
    EXPECT_EQ(Recording("match_velocity")["copy"].back().velocity, (Vec2{2_fx, -0.5_fx}));
}

TEST(SteeringScenes, HidersStayOutOfSight) {
    const Recording hide("hide");
    const auto simulation = Simulation::start(load("hide"));
    for (size_t tick = 180; tick < hide["threat"].size(); ++tick) {
        for (const char* name : {"mouse", "rat"}) {
            ASSERT_FALSE(
                *simulation->world().level().line_of_sight(hide["threat"][tick].position, hide[name][tick].position));
        }
    }
}

TEST(SteeringScenes, TheUrgesOfAFlockSpreadGatherAndAlign) {
    EXPECT_GT(Recording("separation").closest_pair(420), 2.8);
    const Recording gathered("cohesion");
    for (const auto& [name, track] : gathered.tracks) EXPECT_LT(gap(track.back().position, gathered.end("boid-0")), 5);
    const Recording aligned("alignment");
    for (const auto& [name, track] : aligned.tracks) {
        EXPECT_LT(gap(track.back().velocity, aligned["boid-0"].back().velocity), 0.01);
        EXPECT_GT(size(track.back().velocity), 1);
    }
    const Recording flock("flock");
    EXPECT_GT(flock.closest_pair(120), 1.05);
    for (const auto& [name, track] : flock.tracks) {
        EXPECT_LT(gap(track.back().velocity, flock["north-0"].back().velocity), 0.3) << name;
        EXPECT_GT(size(track.back().velocity), 1.9);
    }
}

TEST(SteeringScenes, FollowersKeepToPathsAndFields) {
    const Recording paths("follow_path");
    EXPECT_EQ(paths.end("open"), (Vec2{6_fx, 0.4_fx}));
    for (const Vec2 corner : {Vec2{4_fx, 3_fx}, Vec2{4_fx, 9_fx}, Vec2{0_fx, 9_fx}}) {
        EXPECT_LT(nearest(paths["closed"], corner), 1);
    }
    EXPECT_LT(nearest(paths["shuttle"], {13_fx, 9_fx}), 0.02);
    EXPECT_LT(nearest({paths["shuttle"].begin() + 300, paths["shuttle"].end()}, {6_fx, 9_fx}), 0.02);

    const Trail walker = Recording("stay_on_path")["walker"];
    EXPECT_GT(nearest(walker, {7_fx, 4_fx}), 1.9);
    for (const auto& [name, track] : Recording("follow_flow").tracks) {
        EXPECT_GT(track[120].velocity.y, 0_fx) << name;
        EXPECT_LT(track[450].velocity.y, 0_fx) << name;
    }
    const Recording wind("force");
    EXPECT_LT(wind["blown"][200].position.y, -2_fx);
    EXPECT_EQ(wind["calm"][200].position.y, 0_fx);
}

TEST(SteeringScenes, WanderersGoTheirOwnWaysAndTouchNoWall) {
    EXPECT_GT(Recording("wander").closest_pair(600), 1);
    for (const char* name : {"avoid_walls", "avoid_obstacles"}) {
        const auto simulation = Simulation::start(load(name));
        for (const auto& [body, track] : Recording(name).tracks) {
            for (const Body& pose : track)
                ASSERT_FALSE(*simulation->world().level().overlaps(circle(0.52_fx), pose.position));
        }
    }
    const Recording obstacles("avoid_obstacles");
    EXPECT_GT(obstacles.closest("walker", "boulder"), 2.1);
    EXPECT_EQ(obstacles.end("walker"), (Vec2{21_fx, 0_fx}));
}

TEST(SteeringScenes, CrossingBodiesPassClearAndArrive) {
    const Recording crossing("avoid_collisions");
    EXPECT_GT(crossing.closest_pair(), 1.1);
    for (const auto& [name, track] : crossing.tracks) EXPECT_EQ(track.back().position, -track[0].position) << name;

    for (const auto& [name, track] : Recording("give_way").tracks) {
        EXPECT_EQ(track.back().position, (Vec2{-track[0].position.x, track[0].position.y})) << name;
    }
}

TEST(SteeringScenes, HeadingsEndWhereTheyShould) {
    const Recording turns("align");
    EXPECT_EQ(turns["exact"][61].heading, 170_deg);
    EXPECT_NE(turns["eased"][90].heading, 170_deg);
    EXPECT_EQ(turns["eased"].back().heading, 170_deg);
    EXPECT_NEAR(degrees(turns["turning"].back().heading), -150, 1e-4);

    const Recording face("face");
    for (size_t tick = 70; tick < face["gunner"].size(); ++tick) {
        ASSERT_EQ(face["gunner"][tick].heading, heading(face["target"][tick].position - face["gunner"][tick].position));
    }
    const Body arrow = Recording("look_where_going")["arrow"].back();
    EXPECT_LT(abs(difference(arrow.heading, heading(arrow.velocity))), 3_fx);
}

TEST(SteeringScenes, VehiclesGoTheWayTheyFaceAndLand) {
    const Recording cars("car");
    const Recording tank("tank");
    EXPECT_EQ(cars.end("looping"), (Vec2{-5_fx, 3_fx}));
    EXPECT_EQ(cars.end("parking"), (Vec2{8.5_fx, 3_fx}));
    EXPECT_EQ(tank.end("tank"), (Vec2{12_fx, 0_fx}));
    for (const Trail& track : {cars["looping"], cars["parking"], tank["tank"]}) {
        for (const Body& body : track) ASSERT_LT(abs(rotate(body.velocity, -body.heading).y), 0.01_fx);
    }
}

TEST(SteeringScenes, EveryFormationEndsWithEachSlotTaken) {
    const std::array shapes = {"line", "column", "wedge", "circle", "box", "custom"};
    for (size_t shape = 0; shape < shapes.size(); ++shape) {
        const std::string name = std::string("formation_") + shapes[shape];
        const Recording march(name);
        std::vector<Vec2> slots(march.tracks.size() - 1);
        lay_out_slots(static_cast<FormationShape>(shape), 2.5_fx, slots);
        if (const auto custom = load(name).bodies[0].behaviours[1].points) slots = *custom;
        const Body leader = march["leader"].back();
        EXPECT_EQ(leader.position, (Vec2{16_fx, 0_fx})) << name;
        for (const Vec2 slot : slots) {
            const Vec2 place = leader.position + rotate(slot, leader.heading);
            EXPECT_TRUE(std::ranges::any_of(march.tracks, [&](const auto& member) {
                return member.second.back().position == place;
            })) << name;
        }
    }
}

TEST(SteeringScenes, EverySceneRepeatsOnOneLaneAndFromASnapshotInANewWorld) {
    int scenes = 0;
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
        const formats::Scene scene = load(file.path().stem().string());
        auto first = Simulation::start(scene);
        auto second = Simulation::start(scene, {.max_bodies = 1, .simd = Simd::scalar});
        Snapshot snapshot;
        for (int32_t tick = 0; tick < scene.ticks; ++tick) {
            if (tick % 97 == 50) {
                first->world().save(snapshot);
                second = Simulation::start(scene, {.max_bodies = 1, .simd = tick % 2 == 0 ? Simd::avx2 : Simd::scalar});
                ASSERT_TRUE(second->world().restore(snapshot));
            }
            ASSERT_TRUE(first->step() && second->step());
            ASSERT_EQ(first->world().hash(), second->world().hash()) << file.path() << ", tick " << tick;
        }
        ++scenes;
    }
    EXPECT_GT(scenes, 30);
}

TEST(SteeringScenes, AFaultNamesItsLineAndCause) {
    const auto fault = [](const std::string& keys) {
        const std::string body = "[[body]]\nposition = [0, 0]\nradius = 1\nname = 'a'\n";
        const auto scene = parse(body + "[[body.behaviour]]\n" + keys + "\n");
        if (!scene) return scene.problem().message();
        const auto simulation = Simulation::start(*scene);
        return simulation ? "" : simulation.problem().message();
    };
    EXPECT_EQ(fault("type = 'seek'\npoint = [1, 2]"), "");
    EXPECT_EQ(fault("type = 'pursue'\ntarget = 'b'"), "scene.toml:5:1: body \"a\": no body is named \"b\"");
    EXPECT_EQ(fault("type = 'flock'\nrange = -2"), "scene.toml:5:1: body \"a\": range is -2, and must not be negative");
    EXPECT_EQ(fault("type = 'pursue'"), "scene.toml:5:1: this behaviour needs target, the name of a body");
    EXPECT_EQ(fault("type = 'follow_path'\npath = []"), "scene.toml:5:1: body \"a\": the list of points is empty");
    EXPECT_NE(fault("type = 'wandr'").find("wander"), std::string::npos);
    EXPECT_NE(fault("type = 'car'\nturning_radus = 2").find("turning_radius"), std::string::npos);
}

}  // namespace
}  // namespace fixstep
