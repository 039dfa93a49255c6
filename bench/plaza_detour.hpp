#pragma once

#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

#include <array>
#include <cmath>
#include <stdexcept>

#include <fixstep/formats/scene.hpp>

namespace fixstep::bench {

/// A scene's agents in DetourCrowd, on one flat polygon, with obstacle avoidance on.
class DetourPlaza {
public:
    explicit DetourPlaza(const formats::Scene& scene) : seconds_(1.0F / static_cast<float>(scene.tick_rate)) {
        Fixed reach;
        for (const auto& body : scene.bodies) reach = max(reach, max(body.def.position.x, body.def.position.y));
        build_mesh(static_cast<unsigned short>(ceil_to_int(reach) + 2 * margin));
        require(crowd_.init(static_cast<int>(scene.bodies.size()), 0.5F, &mesh_), "make the crowd");

        dtObstacleAvoidanceParams avoidance = *crowd_.getObstacleAvoidanceParams(0);
        avoidance.horizTime = 2;
        avoidance.adaptiveDivs = 5;
        avoidance.adaptiveRings = 2;
        avoidance.adaptiveDepth = 2;
        crowd_.setObstacleAvoidanceParams(0, &avoidance);
        for (const auto& body : scene.bodies) add(body);
    }

    void step() { crowd_.update(seconds_, nullptr); }

    Vec2 position(size_t index) {
        const float* point = crowd_.getAgent(static_cast<int>(index))->npos;
        return {Fixed::from_float(point[0]), Fixed::from_float(point[2])};
    }

private:
    /// Keeps the polygon's edges out of every agent's query range.
    static constexpr int margin = 16;

    static void require(bool done, const std::string& what) {
        if (!done) throw std::runtime_error("DetourCrowd could not " + what);
    }

    static std::array<float, 3> on_ground(Vec2 point) { return {to_float(point.x), 0, to_float(point.y)}; }

    void build_mesh(unsigned short side) {
        const std::array<unsigned short, 12> corners{0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
        // Four corners, then the neighbour across each edge: none.
        const std::array<unsigned short, 8> polygon{0, 1, 2, 3, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF};
        const unsigned short flags = 1;
        const unsigned char area = 0;
        dtNavMeshCreateParams params{};
        params.verts = corners.data();
        params.vertCount = params.nvp = 4;
        params.polys = polygon.data();
        params.polyFlags = &flags;
        params.polyAreas = &area;
        params.polyCount = 1;
        params.bmin[0] = params.bmin[2] = -margin;
        params.bmax[0] = params.bmax[2] = static_cast<float>(side - margin);
        params.bmax[1] = params.cs = params.ch = params.walkableClimb = 1;
        params.walkableHeight = 2;
        unsigned char* data = nullptr;
        int size = 0;
        require(dtCreateNavMeshData(&params, &data, &size), "build the mesh");
        require(dtStatusSucceed(mesh_.init(data, size, DT_TILE_FREE_DATA)), "load the mesh");
    }

    void add(const formats::SceneBody& body) {
        dtCrowdAgentParams params{};
        params.radius = to_float(body.def.shape.radius);
        params.height = 2;
        params.maxSpeed = to_float(*body.def.max_speed);
        params.maxAcceleration = to_float(*body.def.max_acceleration);
        params.collisionQueryRange = 4;
        params.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
        const int agent = crowd_.addAgent(on_ground(body.def.position).data(), &params);
        require(agent >= 0 && crowd_.getAgent(agent)->state == DT_CROWDAGENT_STATE_WALKING, "place an agent");
        const dtPolyRef ground = crowd_.getAgent(agent)->corridor.getFirstPoly();
        require(crowd_.requestMoveTarget(agent, ground, on_ground(*body.goal).data()), "set a goal");
    }

    float seconds_;
    dtNavMesh mesh_;
    dtCrowd crowd_;
};

}  // namespace fixstep::bench
