#pragma once

// The baked form, version 1. A word is four bytes, low first. A count is 32 bits, seven to a byte and low first, with
// the top bit set on all bytes but the last. A Fixed or an Angle is a word, a list is a count and then its items, and
// text is a list of bytes.
//
//   header    "FXLV"; words: the version, the whole size, the checksum of all after the header
//   level     counts: max_added_pieces, max_tile_edits + 1 or 0, columns, rows, edge, edge_layer; cell_size, origin;
//             a list of kinds; runs until every cell is covered; a list of walls; a list of markers
//   kind      counts: form, layer, terrain, user; a list of walls
//   run       a count: the length less 1, then the kind in as many low bits as the highest kind needs
//   wall      counts: one_way, layer, user; position; a list of points; the shape, if that list is empty
//   marker    text: name, type, layer, id; position, shape, rotation; a list of points; a list of properties
//   property  its name; a count: its type; text, or two words of a Wide

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include <fixstep/baked/marker.hpp>

namespace fixstep::baked {

inline constexpr uint32_t magic = 0x564C5846;
inline constexpr uint32_t version = 1;
inline constexpr size_t header_size = 16;

/// FNV-1a. It belongs to the format, so it cannot follow the hash of worlds when that changes.
constexpr uint32_t checksum(std::span<const std::byte> bytes) {
    uint32_t sum = 2166136261;
    for (const std::byte byte : bytes) sum = (sum ^ static_cast<uint32_t>(byte)) * 16777619;
    return sum;
}

/// How many low bits of a run hold its kind.
constexpr int kind_bits(size_t kind_count) {
    return kind_count == 0 ? 0 : static_cast<int>(std::bit_width(kind_count - 1));
}

constexpr Status check_markers(std::span<const Marker> markers) {
    for (const Marker& marker : markers) {
        if (const Status status = check_position(marker.position); !status) return status;
        if (min(marker.shape.radius, min(marker.shape.half_size.x, marker.shape.half_size.y)) < Fixed{}) {
            return {Error::invalid_argument, "marker {} has a negative size", &marker - markers.data()};
        }
        for (const Vec2 point : marker.points) {
            if (const Status status = check_position(point); !status) return status;
        }
    }
    return {};
}

}  // namespace fixstep::baked
