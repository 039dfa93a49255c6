#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include <fixstep/base/executor.hpp>
#include <fixstep/base/simd.hpp>
#include <fixstep/collide/level.hpp>
#include <fixstep/world/body.hpp>
#include <fixstep/world/characters.hpp>
#include <fixstep/world/contacts.hpp>
#include <fixstep/world/event.hpp>
#include <fixstep/world/orders.hpp>
#include <fixstep/world/queries.hpp>
#include <fixstep/world/sensors.hpp>
#include <fixstep/world/steering.hpp>

namespace fixstep {

struct Engine;
struct RoutingCode;
extern const RoutingCode routing_code;

inline constexpr int32_t most_bodies = 1 << 20;
inline constexpr int32_t most_ticks_a_second = 1000;
inline constexpr int32_t most_regions = 256;
inline constexpr size_t longest_region_name = 31;
inline constexpr uint32_t most_region_bytes = 1 << 30;

struct WorldDef {
    int32_t max_bodies = 1024;
    int32_t tick_rate = 60;  ///< Ticks a second.
    uint32_t seed = 1;
    Vec2 gravity{};  ///< Up is the opposite way, or -y if there is none.
    /// In one tick. By default one for each body, and 64 more.
    std::optional<int32_t> max_events{};
    /// By default one for each four bodies, and 16 more.
    std::optional<int32_t> max_ignored_pairs{};
    int32_t max_characters = 8;
    int32_t max_sensors = 8;
    /// Bodies inside sensors, all sensors together. By default four for each sensor, and one for each 16 bodies.
    std::optional<int32_t> max_sensor_overlaps{};
    int32_t max_regions = 8;
    NavigationDef navigation{};
    SteeringDef steering{};

    /// These two change the speed and never the result. The executor must outlive the world.
    Simd simd = Simd::best;
    Executor* executor = nullptr;
};

/// A saved world, for the same build on the same machine. `store_snapshot` makes one to keep or send.
using Snapshot = std::vector<std::byte>;

/// Hears where a tick spends its time.
class Profiler {
public:
    virtual ~Profiler() = default;
    /// Called as each pass ends: "navigate", "steer", "avoid", "move", "events".
    virtual void end_pass(const char* name) = 0;
};

/// Bodies in a level, moved one tick at a time. The same calls give the same bits everywhere.
class World : public Contacts, public Queries, public Sensors, public Characters, public Orders, public Steering {
public:
    /// Takes all its memory now, from the heap or from `block`. If that fails, or `def` is wrong, `status` says why
    /// and the world refuses every body.
    FIXSTEP_FOLDED explicit World(const WorldDef& def = {}, std::span<std::byte> block = {})
        : World(def, block, def.navigation.finds_routes ? &routing_code : nullptr) {}
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    [[nodiscard]] Status status() const;
    [[nodiscard]] static Result<size_t> memory_needed(const WorldDef& def);

    // The level

    /// Replaces the level. Snapshots taken with another level no longer restore.
    Status set_level(const LevelDef& def, std::span<std::byte> block = {});
    Status set_tiles(const TileMap& tiles) { return set_level({.tiles = tiles}); }
    [[nodiscard]] Result<size_t> level_memory_needed(const LevelDef& def) const;
    [[nodiscard]] const Level& level() const;

    Status set_tile(int32_t column, int32_t row, uint16_t kind);
    /// A world in the caller's block has no room for walls until it is given a level, which may be empty.
    Result<WallId> add_wall(const WallDef& def);
    Status remove_wall(WallId wall);

    // Bodies

    /// The body takes the lowest free slot.
    FIXSTEP_FOLDED Result<BodyId> create(const BodyDef& def) {
        if (def.character) use_characters();
        if (def.physics.reports_contacts || def.physics.platform) use_contact_reports();
        if (detail::may_bring_meetings(def.layer, def.collides_with)) use_meetings();
        return add_body(def);
    }
    Status destroy(BodyId body);

    [[nodiscard]] bool contains(BodyId body) const;
    [[nodiscard]] int32_t body_count() const;
    [[nodiscard]] Result<Body> body(BodyId body) const;
    /// These two give the bodies by slot, as many as fit, and return `body_count`.
    size_t list_bodies(std::span<BodyId> ids) const;
    size_t read_bodies(std::span<Body> bodies) const;

    Status set_velocity(BodyId body, Vec2 velocity);
    Status set_drive(BodyId body, std::optional<Vec2> velocity);
    Status set_heading(BodyId body, Angle heading, Fixed turn_rate = {});
    Status set_layers(BodyId body, Layers layer, Layers collides_with);
    Status set_user(BodyId body, uint32_t user);
    Status set_manners(BodyId body, Manners manners);
    /// Puts the body there without a sweep, even if it then overlaps something.
    Status teleport(BodyId body, Vec2 position);

    // The tick

    /// The tick always completes. The status names a buffer that was too small for what it had to report.
    Status step(Profiler* profiler = nullptr);

    /// What happened in the last tick, until the next step or restore.
    [[nodiscard]] std::span<const Event> events() const;
    [[nodiscard]] uint32_t tick() const;
    [[nodiscard]] int32_t tick_rate() const;
    [[nodiscard]] Simd simd() const;
    [[nodiscard]] Vec2 gravity() const;
    void set_gravity(Vec2 gravity);

    // State

    /// Makes some of the game's own state part of every snapshot, hash and replay. It must stay where it is, and hold
    /// no pointers. Between machines of opposite byte order, its fields must all be as wide as its alignment.
    template <class State>
    Status add_region(std::string_view name, State& state) {
        return add_region(name, std::span<State>(&state, 1));
    }
    template <class Item, size_t Extent>
    Status add_region(std::string_view name, std::span<Item, Extent> items) {
        static_assert(std::has_unique_object_representations_v<Item> && !std::is_pointer_v<Item>,
                      "a region holds integers, with no padding, floats or pointers");
        return add_region(name, items.data(), items.size_bytes(), alignof(Item) < 8 ? alignof(Item) : 8);
    }
    /// The same for `size` bytes that hold integers of `word_size` bytes each. The name is copied.
    Status add_region(std::string_view name, void* data, size_t size, size_t word_size);

    [[nodiscard]] size_t snapshot_size() const;
    /// Returns the size written. The first form allocates only when the snapshot has to grow.
    size_t save(Snapshot& snapshot) const;
    Result<size_t> save(std::span<std::byte> buffer) const;
    /// Takes a snapshot of this world, or of one made with the same definition, level and regions.
    Status restore(std::span<const std::byte> snapshot);
    /// Of everything that a snapshot holds, and the same on every platform.
    [[nodiscard]] uint64_t hash() const;

    /// For the library's own layers.
    [[nodiscard]] Engine& engine() { return *reinterpret_cast<Engine*>(engine_.data()); }
    [[nodiscard]] const Engine& engine() const { return const_cast<World*>(this)->engine(); }

private:
    // The two public calls that lead here are inline, so that a program links only the features that it asks for.
    World(const WorldDef& def, std::span<std::byte> block, const RoutingCode* routing);
    Result<BodyId> add_body(const BodyDef& def);
    void use_characters();
    void use_contact_reports();
    void use_meetings();

    // Held in place, so that a world in the caller's block needs no heap at all.
    alignas(8) std::array<std::byte, 640 * sizeof(void*)> engine_;
};

}  // namespace fixstep
