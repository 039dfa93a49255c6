#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/packed_rows.cpp"
#include <hwy/foreach_target.h>

#include <cstring>

#include "base/lanes.hpp"
#include "base/packed_rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {
namespace {

// What can be written to is packed, and what cannot is unpacked.
HWY_INLINE void copy_bytes(std::byte* row, std::byte* packed, size_t size) { std::memcpy(packed, row, size); }
HWY_INLINE void copy_bytes(std::byte* row, const std::byte* packed, size_t size) { std::memcpy(row, packed, size); }

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_WASM  // Neither has room for the tables.

using RowTag = hn::CappedTag<int32_t, 8>;
constexpr size_t row_lanes = hn::MaxLanes(RowTag());

/// For each set of lanes: the members in order, and each lane's place among them or -8.
constexpr auto shuffles = [] {
    struct {
        int8_t members[1 << row_lanes][8] = {};
        int8_t places[1 << row_lanes][8] = {};
    } tables;
    for (size_t bits = 0; bits < 1 << row_lanes; ++bits) {
        for (int8_t lane = 0, count = 0; lane < 8; ++lane) {
            tables.places[bits][lane] = (bits >> lane & 1) != 0 ? count : int8_t{-8};
            if ((bits >> lane & 1) != 0) tables.members[bits][count++] = lane;
        }
    }
    return tables;
}();

HWY_INLINE auto widened(const int8_t* indices) {
    return hn::PromoteTo(RowTag(), hn::LoadU(hn::Rebind<int8_t, RowTag>(), indices));
}

HWY_INLINE auto shuffled(const std::byte* words, hn::Vec<RowTag> indices) {
    const auto bytes = hn::LoadU(hn::Repartition<uint8_t, RowTag>(), reinterpret_cast<const uint8_t*>(words));
    return hn::TableLookupLanes(hn::BitCast(RowTag(), bytes), hn::IndicesFromVec(RowTag(), indices));
}

HWY_INLINE void copy_lanes(std::byte* rows, std::byte* packed, uint32_t bits) {
    const hn::Repartition<uint8_t, RowTag> bytes;
    hn::StoreU(hn::BitCast(bytes, shuffled(rows, widened(shuffles.members[bits]))), bytes,
               reinterpret_cast<uint8_t*>(packed));
}

HWY_INLINE void copy_lanes(std::byte* rows, const std::byte* packed, uint32_t bits) {
    auto* const words = reinterpret_cast<int32_t*>(rows);
    const auto places = widened(shuffles.places[bits]);
    const auto given = shuffled(packed, places & hn::Set(RowTag(), 7));
    hn::StoreU(hn::IfNegativeThenElse(places, hn::LoadU(RowTag(), words), given), RowTag(), words);
}

/// Rows of one word, a vector at a time. That passes the end of their packed bytes, so it stops while a vector's worth
/// of members is left. Returns the words of the set that it did.
template <class Byte>
HWY_INLINE int32_t copy_by_vectors(const MemberRows& rows, Byte*& packed) {
    const uint32_t* const words = rows.members.words;
    int32_t last = rows.end / 32;
    for (size_t beyond = 0; last > 0 && beyond < row_lanes;) beyond += hwy::PopCount(words[--last]);
    auto* row = static_cast<std::byte*>(rows.data);
    for (int32_t word = 0; word < last; ++word, row += 128) {
        const uint32_t all = words[word];
        for (size_t first = 0; all != 0 && first < 32; first += row_lanes) {
            const uint32_t bits = all >> first & ((1 << row_lanes) - 1);
            copy_lanes(row + 4 * first, packed, bits);
            packed += 4 * hwy::PopCount(bits);
        }
    }
    return last;
}

#else

template <class Byte>
int32_t copy_by_vectors(const MemberRows& /*rows*/, Byte*& /*packed*/) {
    return 0;
}

#endif

template <class Byte>
HWY_INLINE Byte* copy_rows(const MemberRows& rows, Byte* packed) {
    const size_t size = rows.row_size;
    const int32_t done = size == 4 ? copy_by_vectors(rows, packed) : 0;
    auto* first = static_cast<std::byte*>(rows.data) + size * 32 * static_cast<size_t>(done);
    const uint32_t* word = rows.members.words + done;
    for (int32_t left = rows.end - 32 * done; left > 0; ++word, left -= 32, first += 32 * size) {
        uint32_t rest = *word & (left < 32 ? (uint32_t{1} << left) - 1 : UINT32_MAX);
        if (rest == UINT32_MAX) {
            copy_bytes(first, packed, 32 * size);
            packed += 32 * size;
            continue;
        }
        // A size that is known when compiling takes no call.
        for (; rest != 0; rest &= rest - 1, packed += size) {
            std::byte* const row = first + size * static_cast<size_t>(std::countr_zero(rest));
            if (size == 4) {
                copy_bytes(row, packed, 4);
            } else if (lane_count > 1 && size >= 16 && size <= 32) {
                copy_bytes(row, packed, 16);
                copy_bytes(row + size - 16, packed + size - 16, 16);
            } else {
                copy_bytes(row, packed, size);
            }
        }
    }
    return packed;
}

}  // namespace

std::byte* pack_rows_kernel(const MemberRows& rows, std::byte* packed) { return copy_rows(rows, packed); }
const std::byte* unpack_rows_kernel(const MemberRows& rows, const std::byte* packed) { return copy_rows(rows, packed); }

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fixstep {

std::byte* pack_rows(const MemberRows& rows, std::byte* packed) {
    return FIXSTEP_KERNEL(pack_rows_kernel, resolve(Simd::best))(rows, packed);
}

const std::byte* unpack_rows(const MemberRows& rows, const std::byte* packed) {
    return FIXSTEP_KERNEL(unpack_rows_kernel, resolve(Simd::best))(rows, packed);
}

}  // namespace fixstep
#endif
