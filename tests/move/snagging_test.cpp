// In a world, a body loses only the motion that a contact opposes: on short steps and on sweeps alike.

#include <array>
#include <deque>

#include <fixstep/world.hpp>

#include "support/random_level.hpp"
#include "support/things.hpp"

namespace fixstep {
namespace {

using testing::at;
using testing::from_raw;

enum class Material : uint8_t { tiles, boxes, polygons, segments, bodies };

// A corridor along x or y, between two rows of unit squares.
struct Corridor {
    Material material;
    bool is_upright;
    int32_t length;
    int32_t width;
    Vec2 origin{};
    Fixed unit = 1_fx;

    [[nodiscard]] Vec2 turned(Vec2 vector) const { return is_upright ? Vec2{vector.y, vector.x} : vector; }
    [[nodiscard]] Vec2 point(double along, double across) const { return origin + turned(at(along, across) * unit); }

    void build(World& world) const {
        const int32_t columns = is_upright ? width + 2 : length;
        std::vector<uint16_t> cells(static_cast<size_t>(length * (width + 2)));
        std::vector<WallDef> walls;
        std::deque<std::array<Vec2, 4>> corners;
        for (int32_t along = 0; along < length; ++along) {
            for (const int32_t side : {0, width + 1}) {
                const double face = side == 0 ? 1 : side;
                const double back = side == 0 ? 0 : side + 1;
                const std::span<const Vec2> points = corners.emplace_back(
                    std::array{point(along, face), point(along + 1, face), point(along + 1, back), point(along, back)});
                const WallDef square{point(along + 0.5, side + 0.5), box(unit / 2, unit / 2)};
                if (material == Material::tiles)
                    cells[static_cast<size_t>(is_upright ? along * columns + side : side * columns + along)] = 1;
                if (material == Material::boxes) walls.push_back(square);
                if (material == Material::polygons) walls.push_back({.points = points});
                if (material == Material::segments) walls.push_back({.points = points.first(2)});
                if (material == Material::bodies) world.create({.position = square.position, .shape = square.shape});
            }
        }
        ASSERT_TRUE(world.set_level(
            {{columns, is_upright ? length : width + 2, cells, standard_tile_kinds, {unit, unit}, origin, Edge::open},
             walls}));
    }

    // A body that would stop at some of the level takes no short steps, however far off that is.
    void force_sweeps(World& world) const {
        constexpr Layers distant = 1 << 14;
        ASSERT_TRUE(world.add_wall({.position = point(30, 9), .shape = circle(unit), .layer = distant}).ok());
        ASSERT_TRUE(world.set_response(all_layers, distant, Response::stop));
    }
};

TEST(Snagging, ABoxOrCircleCrossesTwoHundredSeams) {
    for (int form = 0; form < 5 * 2 * 2 * 2 * 2; ++form) {
        const Corridor corridor{static_cast<Material>(form / 16), (form & 1) != 0, 200, 3};
        World world({.max_bodies = 401, .tick_rate = 1, .navigation = {.finds_routes = false}});
        corridor.build(world);
        if ((form & 8) != 0) corridor.force_sweeps(world);
        const bool along_ceiling = (form & 2) != 0;
        const BodyId body =
            world.create({.position = corridor.point(1, along_ceiling ? 1.375 : 3.625),
                          .shape = (form & 4) != 0 ? circle(0.375_fx) : box(0.375_fx, 0.375_fx),
                          .drive = corridor.turned(at(0.125, along_ceiling ? -0.25 : 0.25)),
                          .physics = {.weight = static_cast<uint8_t>(form / 2 % 2), .reports_contacts = true}});
        for (int tick = 0; tick < 1000; ++tick) {
            world.step();
            ASSERT_FALSE(world.events().empty()) << form;
            for (const Event& event : world.events())
                ASSERT_EQ(corridor.turned(event.normal).x, 0_fx) << form << ", tick " << tick;
        }
        EXPECT_EQ(world.body(body)->position, corridor.point(126, along_ceiling ? 1.375 : 3.625)) << form;
    }
}

TEST(Snagging, AQueueMovesInFullAlongAnyWallAndThroughExactGaps) {
    for (uint64_t seed = testing::first_seed();
         seed < testing::first_seed() + static_cast<uint64_t>(testing::case_count(3000)); ++seed) {
        testing::RandomLevel random(seed);
        const Fixed unit = random.def.tiles.cell_size.x;
        const Corridor corridor{static_cast<Material>(random.between(0, 4)),
                                random.between(0, 1) == 0,
                                60,
                                1,
                                min(random.def.tiles.origin, at(31000, 31000)),
                                unit};
        World world({.max_bodies = 128, .tick_rate = 1, .navigation = {.finds_routes = false}});
        corridor.build(world);

        const Shape form = random.between(0, 1) == 0 ? random.shape() : circle(unit / 2);
        const Shape shape{min(form.half_size, Vec2{unit / 2 - form.radius, unit / 2 - form.radius}), form.radius};
        const Vec2 extent = corridor.turned(shape.extent());
        const int64_t most = std::min<int64_t>(int64_t{1} << random.between(0, 22), 2 * int64_t{unit.raw()});
        const Vec2 drive = from_raw(random.between(-most, most), random.between(0, 1) * random.between(0, most));
        if (seed % 2 == 0) corridor.force_sweeps(world);
        const auto weight = static_cast<uint8_t>(random.between(0, 1));
        std::vector<Body> queue;
        for (int64_t place = random.between(0, 5); place >= 0; --place) {
            const Vec2 position =
                corridor.point(27, 2) + corridor.turned({extent.x * 2 * static_cast<int>(place), -extent.y});
            queue.push_back(world.body(world.create({.position = position,
                                                     .shape = shape,
                                                     .drive = corridor.turned(drive),
                                                     .physics = {.weight = weight}})));
        }
        for (int tick = 0; tick < 10; ++tick) world.step();
        for (const Body& body : queue)
            ASSERT_EQ(world.body(body.id)->position - body.position, corridor.turned({drive.x * 10, 0_fx}))
                << "seed " << seed;
    }
}

TEST(Snagging, OneWaySurfacesCatchAllFromAboveAndNothingElse) {
    for (uint64_t seed = testing::first_seed();
         seed < testing::first_seed() + static_cast<uint64_t>(testing::case_count(3000)); ++seed) {
        testing::RandomLevel random(seed);
        const Fixed unit = random.def.tiles.cell_size.x;
        const Vec2 corner = max(min(random.def.tiles.origin, at(31000, 31000)), at(-31000, -31000));
        World world({.max_bodies = 2, .tick_rate = 1, .navigation = {.finds_routes = false}});
        const std::vector<uint16_t> cells(40, 2);
        const std::array ends{corner, corner + Vec2{unit * 40, 0_fx}};
        const WallDef slab{corner + Vec2{unit * 20, unit / 2}, box(unit * 20, unit / 2), {}, true};
        const int64_t material = random.between(0, 3);
        if (material == 0) world.set_tiles({40, 1, cells, standard_tile_kinds, {unit, unit}, corner, Edge::open});
        if (material == 1) world.add_wall(slab);
        if (material == 2) world.add_wall({.points = ends, .one_way = true});
        if (material == 3)
            world.create(
                {.position = slab.position, .shape = slab.shape, .physics = {.frozen = true, .one_way = true}});

        const Shape shape = random.shape();
        const Fixed rest = corner.y - shape.extent().y;
        const BodyId body = world.create(
            {.position = {slab.position.x, rest + Fixed::from_raw(static_cast<int32_t>(random.between(-1, 1)))},
             .shape = shape});
        for (int tick = 0; tick < 15; ++tick) {
            const oracle::Point motion = random.motion(unit == 1_fx ? 16 : 20);
            const bool drops = random.between(0, 9) == 0;
            const Vec2 from = world.body(body)->position;
            Vec2 expected = from + from_raw(motion.x, motion.y);
            world.set_velocity(body, expected - from);
            if (drops) world.drop_through(body);
            if (from.y <= rest && !drops) expected.y = min(expected.y, rest);
            world.step();
            ASSERT_EQ(world.body(body)->position, expected) << "seed " << seed << ", tick " << tick;
        }
    }
}

}  // namespace
}  // namespace fixstep
