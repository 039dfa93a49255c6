#pragma once

// The stored form of a snapshot, as docs/rollback-formats.md gives it.

#include <cstdint>
#include <optional>
#include <string_view>

#include <fixstep/rollback/stored.hpp>

#include "base/bytes.hpp"

namespace fixstep::stored {

inline constexpr std::string_view magic =
    "\x89"
    "FXS\r\n\x1A\n";
inline constexpr size_t header_size = 32;
inline constexpr size_t checksum_size = 8;
inline constexpr std::string_view region_prefix = "region ";

/// One named array.
struct Section {
    std::string_view name;
    uint8_t word_size = 0;
    uint32_t row_size = 0;
    Bytes rows;

    [[nodiscard]] bool is_region() const { return name.starts_with(region_prefix); }
    [[nodiscard]] std::string_view region_name() const { return name.substr(region_prefix.size()); }
};

/// A stored snapshot whose checksum, version and framing are good.
class Form {
public:
    static Result<Form> open(Bytes bytes);

    template <class Visitor>
    void for_each_section(const Visitor& visit) const {
        for (ByteReader reader(sections_); !reader.rest().empty();) visit(take_section(reader));
    }

    [[nodiscard]] std::optional<Section> find(std::string_view name) const;
    [[nodiscard]] std::optional<Section> find_region(std::string_view name) const;
    [[nodiscard]] int32_t section_count() const { return section_count_; }
    /// Of those, the ones that went into `info.def`.
    [[nodiscard]] int32_t setting_count() const { return setting_count_; }

    SnapshotInfo info;

private:
    static Section take_section(ByteReader& reader);
    [[nodiscard]] std::optional<int32_t> word(std::string_view name) const;

    Bytes sections_;
    int32_t section_count_ = 0;
    int32_t setting_count_ = 0;
};

/// Calls `visit(name, setting)` on each part of a definition that bears on results and is not in the state.
template <class Def, class Visitor>
void for_each_setting(Def& def, const Visitor& visit) {
    visit("max_bodies", def.max_bodies);
    visit("tick_rate", def.tick_rate);
    visit("max_events", def.max_events);
    visit("max_ignored_pairs", def.max_ignored_pairs);
    visit("max_characters", def.max_characters);
    visit("max_sensors", def.max_sensors);
    visit("max_sensor_overlaps", def.max_sensor_overlaps);
    visit("max_regions", def.max_regions);
    visit("finds_routes", def.navigation.finds_routes);
    visit("max_cells", def.navigation.router.max_cells);
    visit("max_fields", def.navigation.max_fields);
    visit("work_per_tick", def.navigation.work_per_tick);
    visit("work_per_body", def.navigation.work_per_body);
    visit("movement_classes", def.navigation.movement_classes);
    visit("max_orders", def.navigation.max_orders);
    visit("max_goal_lists", def.navigation.max_goal_lists);
    visit("max_behaviours", def.steering.max_behaviours);
    visit("max_point_lists", def.steering.max_point_lists);
    visit("max_points", def.steering.max_points);
}

}  // namespace fixstep::stored
