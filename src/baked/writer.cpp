#include <fixstep/baked/baked_level.hpp>

#include "baked/layout.hpp"
#include "base/bytes.hpp"
#include "collide/level_check.hpp"

namespace fixstep {
namespace {

struct Writer {
    std::vector<std::byte> bytes;

    void count(auto whole) { append_count(bytes, static_cast<uint32_t>(whole)); }

    template <class Items>
    void list(const Items& items) {
        count(items.size());
        for (const auto& item : items) write(item);
    }

    void write(char letter) { bytes.push_back(static_cast<std::byte>(letter)); }
    void write(Fixed value) { append(bytes, value.raw()); }

    void write(Vec2 point) {
        write(point.x);
        write(point.y);
    }

    void write(const Shape& shape) {
        write(shape.half_size);
        write(shape.radius);
    }

    void write(const WallDef& wall) {
        count(wall.one_way);
        count(wall.layer);
        count(wall.user);
        write(wall.position);
        list(wall.points);
        if (wall.points.empty()) write(wall.shape);
    }

    void write(const TileKind& kind) {
        count(kind.form);
        count(kind.layer);
        count(kind.terrain);
        count(kind.user);
        list(kind.parts);
    }

    void write(const TileMap& map) {
        count(map.columns);
        count(map.rows);
        count(map.edge);
        count(map.edge_layer);
        write(map.cell_size);
        write(map.origin);
        list(map.kinds);

        const int bits = baked::kind_bits(map.kinds.size());
        for (size_t first = 0; first < map.cells.size();) {
            const uint16_t kind = map.cells[first];
            uint32_t more = 0;
            while (++first < map.cells.size() && map.cells[first] == kind && more < UINT32_MAX >> bits) ++more;
            count(more << bits | kind);
        }
    }

    void write(const Property& property) {
        list(property.name);
        count(property.type);
        if (property.type == PropertyType::text) return list(property.text);
        append(bytes, property.number.raw());
    }

    void write(const Marker& marker) {
        for (const std::string_view text : {marker.name, marker.type, marker.layer, marker.id}) list(text);
        write(marker.position);
        write(marker.shape);
        append(bytes, marker.rotation.raw());
        list(marker.points);
        list(marker.properties);
    }
};

}  // namespace

Status bake_level(const LevelDef& def, std::span<const Marker> markers, std::vector<std::byte>& out) {
    if (const Status status = check_level(def); !status) return status;
    if (const Status status = baked::check_markers(markers); !status) return status;
    Writer body;
    body.count(def.max_added_pieces);
    body.count(def.max_tile_edits ? static_cast<uint32_t>(*def.max_tile_edits) + 1 : 0);
    body.write(def.tiles);
    body.list(def.walls);
    body.list(markers);
    const size_t size = baked::header_size + body.bytes.size();
    if (size > INT32_MAX)
        return {Error::out_of_range, "the level bakes to {} bytes, and the most is 2 GiB", static_cast<int64_t>(size)};

    for (const uint32_t word : {baked::magic, baked::version, static_cast<uint32_t>(size), baked::checksum(body.bytes)})
        append(out, word);
    append(out, body.bytes);
    return {};
}

}  // namespace fixstep
