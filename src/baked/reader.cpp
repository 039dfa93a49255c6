#include <fixstep/baked/baked_level.hpp>

#include <algorithm>
#include <new>

#include "baked/layout.hpp"
#include "base/arena.hpp"
#include "base/bytes.hpp"
#include "collide/level_check.hpp"

namespace fixstep {
namespace {

/// Unpacks into an arena, or only measures if that has no block. After a fault it reads zeros, which end every list.
class Reader {
public:
    Reader(std::span<const std::byte> bytes, Arena& arena) : in_(bytes), arena_(arena) {}

    Status read(LevelDef& def, std::span<const Marker>& markers) {
        if (const Status status = read_header(); !status) return status;
        def.max_added_pieces = static_cast<int32_t>(count(INT32_MAX));
        if (const uint32_t edits = count(uint32_t{INT32_MAX} + 1); edits != 0) def.max_tile_edits = edits - 1;
        read(def.tiles);
        def.walls = list<WallDef>();
        markers = list<Marker>();
        if (in_.has_failed() || !in_.rest().empty()) return {Error::invalid_argument, "the baked level is malformed"};
        return {};
    }

private:
    Status read_header() {
        const Bytes all = in_.rest();
        if (word() != baked::magic) return {Error::invalid_argument, "this is no baked level"};
        const uint32_t version = word();
        const uint32_t size = word();
        const uint32_t checksum = word();
        if (in_.has_failed() || size > all.size()) {
            return {Error::invalid_argument, "the baked level is cut short at {} bytes",
                    static_cast<int64_t>(all.size())};
        }
        if (version > baked::version)
            return {Error::mismatch, "the baked level has version {}, which needs a later Fixstep", version};
        in_ = ByteReader(in_.take(std::max<size_t>(size, baked::header_size) - baked::header_size));
        if (version == 0 || baked::checksum(in_.rest()) != checksum)
            return {Error::invalid_argument, "the baked level is damaged: its checksum is wrong"};
        return {};
    }

    uint32_t word() { return in_.take<uint32_t>(); }
    uint32_t count(uint32_t most = UINT32_MAX) { return in_.take_count(most); }

    template <class Item>
    std::span<const Item> list() {
        // Each item takes a byte or more, so no list asks for memory out of proportion to the file.
        const uint32_t size = count(static_cast<uint32_t>(in_.rest().size()));
        Item* const items = arena_.take<Item>(size);
        for (uint32_t index = 0; index < size && !in_.has_failed(); ++index) {
            Item item{};
            read(item);
            if (items != nullptr) new (items + index) Item(item);
        }
        last_list_size_ = size;
        return {items, items == nullptr ? 0 : size};
    }

    std::string_view text() { return text_of(in_.take_counted()); }
    Fixed fixed() { return Fixed::from_raw(static_cast<int32_t>(word())); }
    Layers layers() { return static_cast<Layers>(count(all_layers)); }
    void read(Vec2& point) { point = {fixed(), fixed()}; }

    void read(Shape& shape) {
        read(shape.half_size);
        shape.radius = fixed();
    }

    void read(WallDef& wall) {
        wall.one_way = count(1) != 0;
        wall.layer = layers();
        wall.user = count();
        read(wall.position);
        wall.points = list<Vec2>();
        if (last_list_size_ == 0) read(wall.shape);
    }

    void read(TileKind& kind) {
        kind.form = static_cast<TileForm>(count(static_cast<uint32_t>(TileForm::shaped)));
        kind.layer = layers();
        kind.terrain = static_cast<uint8_t>(count(UINT8_MAX));
        kind.user = count();
        kind.parts = list<WallDef>();
    }

    void read(TileMap& map) {
        map.columns = static_cast<int32_t>(count(max_map_side));
        map.rows = static_cast<int32_t>(count(max_map_side));
        map.edge = static_cast<Edge>(count(static_cast<uint32_t>(Edge::open)));
        map.edge_layer = layers();
        read(map.cell_size);
        read(map.origin);
        map.kinds = list<TileKind>();

        const int bits = baked::kind_bits(last_list_size_);
        const auto size = static_cast<uint32_t>(map.columns * map.rows);
        if (bits > 16 || size > max_map_cells) in_.fail();
        auto* const cells = arena_.take<uint16_t>(size);
        for (uint32_t done = 0; done < size && !in_.has_failed();) {
            const uint32_t run = count();
            if (run >> bits >= size - done) in_.fail();
            const uint32_t length = (run >> bits) + 1;
            if (cells != nullptr) std::fill_n(cells + done, length, static_cast<uint16_t>(run & ((1U << bits) - 1)));
            done += length;
        }
        if (cells != nullptr) map.cells = {cells, size};
    }

    void read(Property& property) {
        property.name = text();
        property.type = static_cast<PropertyType>(count(static_cast<uint32_t>(PropertyType::boolean)));
        if (property.type == PropertyType::text) {
            property.text = text();
        } else {
            property.number = Wide::from_raw(in_.take<int64_t>());
        }
    }

    void read(Marker& marker) {
        for (std::string_view* field : {&marker.name, &marker.type, &marker.layer, &marker.id}) *field = text();
        read(marker.position);
        read(marker.shape);
        marker.rotation = Angle::from_raw(word());
        marker.points = list<Vec2>();
        marker.properties = list<Property>();
    }

    ByteReader in_;
    Arena& arena_;
    uint32_t last_list_size_ = 0;  ///< While measuring, the list itself comes back empty.
};

}  // namespace

Result<size_t> BakedLevel::memory_needed(std::span<const std::byte> bytes) {
    Arena measure;
    BakedLevel level;
    if (const Status status = Reader(bytes, measure).read(level.def_, level.markers_); !status) return status;
    return measure.size();
}

Status BakedLevel::open(std::span<const std::byte> bytes, std::span<std::byte> block) {
    *this = {};
    const Result<size_t> size = memory_needed(bytes);
    if (!size.ok()) return size.status();
    if (const Status status = memory_.acquire(size, block); !status) return status;
    Arena arena(memory_.data());
    Status status = Reader(bytes, arena).read(def_, markers_);
    if (status) status = check_level(def_);
    if (status) status = baked::check_markers(markers_);
    if (!status) *this = {};
    return status;
}

}  // namespace fixstep
