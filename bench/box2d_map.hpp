#pragma once

#include <box2d/box2d.h>

#include <fixstep/collide.hpp>
#include <fixstep/formats/level.hpp>

namespace fixstep::bench {

inline b2Vec2 to_box2d(Vec2 vector) {
    return {static_cast<float>(to_double(vector.x)), static_cast<float>(to_double(vector.y))};
}

/// A map in Box2D, where each solid tile is a static box.
class Box2dMap final : b2RayCastCallback, b2QueryCallback {
public:
    explicit Box2dMap(const formats::LevelDescription& level) {
        const b2BodyDef def;
        b2Body* const ground = world.CreateBody(&def);
        for (int32_t cell = 0; cell < level.columns * level.rows; ++cell) {
            if (level.cells[static_cast<size_t>(cell)] == 0) continue;
            b2PolygonShape tile;
            tile.SetAsBox(0.5F, 0.5F,
                          to_box2d({1_fx * (cell % level.columns) + 0.5_fx, 1_fx * (cell / level.columns) + 0.5_fx}),
                          0);
            ground->CreateFixture(&tile, 0);
        }
    }

    b2Body* add_circle(Vec2 position, Fixed radius) {
        b2BodyDef def;
        def.type = b2_dynamicBody;
        def.position = to_box2d(position);
        b2CircleShape shape;
        shape.m_radius = static_cast<float>(to_double(radius));
        b2Body* const body = world.CreateBody(&def);
        body->CreateFixture(&shape, 1);
        return body;
    }

    /// The share of the way to the first hit.
    double ray(Vec2 from, Vec2 to) {
        nearest_ = 1;
        world.RayCast(this, to_box2d(from), to_box2d(to));
        return nearest_;
    }

    /// How many things a circle overlaps.
    int count_overlaps(Vec2 centre, Fixed radius) {
        circle_.m_p = to_box2d(centre);
        circle_.m_radius = static_cast<float>(to_double(radius));
        overlaps_ = 0;
        world.QueryAABB(this, {to_box2d(centre - Vec2{radius, radius}), to_box2d(centre + Vec2{radius, radius})});
        return overlaps_;
    }

    b2World world{{0, 0}};

private:
    float ReportFixture(b2Fixture* /*fixture*/, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                        float fraction) override {
        return nearest_ = fraction;
    }

    bool ReportFixture(b2Fixture* fixture) override {
        const b2Transform in_place({0, 0}, b2Rot(0));
        overlaps_ +=
            b2TestOverlap(&circle_, 0, fixture->GetShape(), 0, in_place, fixture->GetBody()->GetTransform()) ? 1 : 0;
        return true;
    }

    float nearest_ = 1;
    b2CircleShape circle_;
    int overlaps_ = 0;
};

}  // namespace fixstep::bench
