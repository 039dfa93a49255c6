// A world reaches a feature's code only once it has used the feature, which must never show in a result.

#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <string>

#include <fixstep/rollback/stored.hpp>
#include <fixstep/world.hpp>

namespace fixstep {
namespace {

// Each sets up a world in which the feature matters within a second. The bodies pass through each other unless it says
// otherwise.
std::map<std::string, std::function<void(World&)>> uses_of_features() {
    const BodyDef ghost{.shape = circle(0.5_fx), .velocity = {6_fx, 0_fx}, .layer = 2, .collides_with = 1};
    const auto changed = [=](const auto& change) {
        BodyDef def = ghost;
        change(def);
        return [def](World& world) { world.create(def); };
    };
    const auto later = [=](const auto& call) {
        return [=](World& world) { call(world, world.create(ghost).value()); };
    };
    const auto stand = [](World& world, Layers layer, Layers collides_with) {
        return world
            .create({.position = {2_fx, 0_fx}, .shape = circle(0.5_fx), .layer = layer, .collides_with = collides_with})
            .value();
    };
    return {
        {"made a character", changed([](BodyDef& def) { def.character.emplace(); })},
        {"made to report", changed([](BodyDef& def) { def.physics.reports_contacts = true; })},
        {"became a character", later([](World& world, BodyId body) { world.set_character(body, CharacterDef{}); })},
        {"came to report",
         later([](World& world, BodyId body) { world.set_physics(body, {.reports_contacts = true}); })},
        {"sensor",
         later([](World& world, BodyId) { world.add_sensor({.position = {2_fx, 0_fx}, .shape = circle(0.5_fx)}); })},
        {"behaviour", later([](World& world, BodyId body) { world.add_behaviour(body, behaviour::Wander{}); })},
        {"force", later([](World& world, BodyId body) { world.add_force(body, {0_fx, 9_fx}); })},
        {"approach", later([=](World& world, BodyId body) { world.approach(body, stand(world, 2, 1), 0.5_fx); })},
        {"made to meet", later([=](World& world, BodyId) { stand(world, 1, 2); })},
        {"came to meet", later([=](World& world, BodyId) { world.set_layers(stand(world, 2, 1), 1, 2); })},
        // Together these layers accept each other, though no two bodies do.
        {"only seem to meet", later([=](World& world, BodyId body) {
             stand(world, 4, 2);
             world.go_to(body, {3_fx, 0_fx});
         })},
    };
}

World walled_world() {
    World world({.max_bodies = 4, .navigation = {.finds_routes = false}});
    world.add_wall({.position = {5_fx, 0_fx}, .shape = box(1_fx, 9_fx)});
    return world;
}

TEST(Extras, AWorldThatNeverUsedAFeatureRunsASnapshotOfOneThatDid) {
    for (const auto& [name, use] : uses_of_features()) {
        World user = walled_world();
        use(user);
        Snapshot snapshot;
        Snapshot stored;
        user.save(snapshot);
        store_snapshot(user, stored);
        World restored = walled_world();
        World loaded = walled_world();
        ASSERT_TRUE(restored.restore(snapshot) && load_snapshot(loaded, stored)) << name;
        for (int tick = 0; tick < 60; ++tick) {
            ASSERT_TRUE(user.step());
            for (World* other : {&restored, &loaded}) {
                ASSERT_TRUE(other->step());
                ASSERT_EQ(other->hash(), user.hash()) << name << ", tick " << tick;
                ASSERT_EQ(other->events().size(), user.events().size()) << name << ", tick " << tick;
            }
        }
    }
}

}  // namespace
}  // namespace fixstep
