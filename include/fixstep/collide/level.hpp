#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <fixstep/base/memory.hpp>
#include <fixstep/collide/level_def.hpp>
#include <fixstep/collide/sweep.hpp>

namespace fixstep {

struct LevelData;

/// What a query may find.
struct Filter {
    Layers layers = all_layers;
    /// A one-way surface stops a cast that starts on this side of it. Zero ignores them, as overlap queries always do.
    Vec2 up{Fixed{}, Fixed::from_int(-1)};
    /// In a world: a body to pass over, such as the one that looks or shoots.
    BodyId except{};
};

/// The tiles and walls that bodies move among. Queries may run on several threads at once.
class Level {
public:
    /// A level with nothing in it and no room for walls.
    Level();
    Level(Level&& other) noexcept;
    Level& operator=(Level&& other) noexcept;
    ~Level() = default;

    /// Replaces the whole level. Memory comes from the heap, or from `block` if that is not empty.
    Status load(const LevelDef& def, std::span<std::byte> block = {});
    [[nodiscard]] static Result<size_t> memory_needed(const LevelDef& def);

    [[nodiscard]] int32_t columns() const;
    [[nodiscard]] int32_t rows() const;
    [[nodiscard]] Result<uint16_t> tile(int32_t column, int32_t row) const;
    Status set_tile(int32_t column, int32_t row, uint16_t kind);

    /// The id of one of the walls that the level was loaded with.
    [[nodiscard]] Result<WallId> loaded_wall(size_t index) const;
    Result<WallId> add_wall(const WallDef& def);
    Status remove_wall(WallId wall);

    /// The first thing that a shape meets.
    [[nodiscard]] Result<Hit> cast(const Sweep& sweep, const Filter& filter = {}) const;
    /// A ray has no width to keep it out of seams, so it also hits what it only grazes, or starts inside.
    [[nodiscard]] Result<Hit> ray(Vec2 from, Vec2 to, const Filter& filter = {}) const;
    [[nodiscard]] Result<bool> line_of_sight(Vec2 from, Vec2 to, const Filter& filter = {}) const;

    [[nodiscard]] Result<bool> overlaps(const Shape& shape, Vec2 position, const Filter& filter = {}) const;
    /// Returns how many things the shape overlaps. `found` gets as many as fit: tiles, then walls, each by index.
    /// With `Shape{}` it finds what covers a point, boundary included.
    Result<size_t> find_overlaps(const Shape& shape, Vec2 position, std::span<Target> found,
                                 const Filter& filter = {}) const;

    /// For the layers above.
    [[nodiscard]] const LevelData& data() const { return *data_; }
    [[nodiscard]] LevelData* editable_data() { return editable_; }

private:
    Memory memory_;
    const LevelData* data_;
    LevelData* editable_ = nullptr;  ///< Null until a level is loaded.
};

}  // namespace fixstep
