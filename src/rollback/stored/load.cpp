// Loading writes over the state, audits it where it lies, and puts the old state back if anything is wrong.

#include <array>
#include <cstring>

#include "rollback/stored/form.hpp"
#include "world/audit/audit.hpp"
#include "world/snapshot.hpp"

namespace fixstep {
namespace {

using stored::Form;
using stored::Section;

const char* lack_of_room(std::string_view count) {
    static constexpr auto causes = std::to_array<std::pair<std::string_view, const char*>>({
        {"slots used", "the snapshot needs a max_bodies of {}"},
        {"edited tile count", "the snapshot needs a max_tile_edits of {}"},
        {"added piece count", "the snapshot needs a max_added_pieces of {}"},
        {"ignored pair count", "the snapshot needs a max_ignored_pairs of {}"},
        {"character count", "the snapshot needs a max_characters of {}"},
        {"sensor slots used", "the snapshot needs a max_sensors of {}"},
        {"sensor overlap count", "the snapshot needs a max_sensor_overlaps of {}"},
        {"order count", "the snapshot needs a max_orders of {}"},
        {"goal list count", "the snapshot needs a max_goal_lists of {}"},
        {"movement class count", "the snapshot needs a movement_classes of {}"},
        {"behaviours.end", "the snapshot needs a max_behaviours of {}"},
        {"point_lists.end", "the snapshot needs a max_point_lists of {}"},
        {"point_count", "the snapshot needs a max_points of {}"},
    });
    const auto found = std::ranges::find(causes, count, [](const auto& cause) { return cause.first; });
    return found == causes.end() ? "the snapshot holds {} of something that this world has less room for"
                                 : found->second;
}

class Loader final : public StateWalker {
public:
    explicit Loader(const Form& form) : StateWalker(true), form_(form) {}

    Status status;
    int32_t sections_read = 0;

private:
    void refuse(const Status& cause) { status = status ? cause : status; }

    void visit(const Array& array) override {
        const std::optional<Section> section = form_.find(array.name);
        const bool fits = section && section->word_size == sizeof(uint32_t) && section->row_size == array.row_size &&
                          section->rows.size() == array.size();
        if (section && !fits)
            refuse(
                damage("the snapshot is damaged: an array has {} bytes, which its count belies", section->rows.size()));
        sections_read += section ? 1 : 0;
        ByteReader rows(fits ? section->rows : Bytes());
        array.for_each_run([&](std::byte* run, size_t size) {
            if (fits) return copy_little_endian(run, rows.take(size).data(), size, sizeof(uint32_t));
            std::memset(run, 0, size);
        });
    }

    void refuse_count(const char* name, int32_t& count) override {
        refuse(count < 0 ? damage("the snapshot is damaged: a count is {}", count)
                         : Status(Error::full, lack_of_room(name), count));
        count = 0;
    }

    void refuse_set() override { refuse(damage("the snapshot is damaged: a set has a member past its end")); }

    const Form& form_;
};

/// Capacities may differ, since they change no result until one is used up.
Status check_settings(const WorldDef& own, const WorldDef& stored) {
    if (own.tick_rate != stored.tick_rate)
        return {Error::mismatch, "the snapshot is of a world whose tick_rate is {}", stored.tick_rate};
    const auto routing = [](const NavigationDef& def) {
        return std::tuple(def.finds_routes, def.router.max_cells, def.max_fields, def.work_per_tick, def.work_per_body);
    };
    if (routing(own.navigation) == routing(stored.navigation)) return {};
    return {Error::mismatch,
            "the snapshot is of a world with another finds_routes, max_cells, max_fields, work_per_tick or "
            "work_per_body"};
}

Status check_regions(const GameRegions& regions, const Form& form) {
    int64_t count = 0;
    form.for_each_section([&](const Section& section) { count += section.is_region() ? 1 : 0; });
    if (count != std::ssize(regions.all()))
        return {Error::mismatch, "the snapshot has another number of regions than this world: {}", count};
    for (const GameRegion& region : regions.all()) {
        const std::optional<Section> section = form.find_region(region.name());
        const int64_t number = &region - regions.all().data();
        if (!section) return {Error::mismatch, "the snapshot has no region with the name of region {}", number};
        if (section->rows.size() != region.size || section->word_size != region.word_size)
            return {Error::mismatch, "region {} has another size or word size in the snapshot", number};
    }
    return {};
}

Status write_state(Engine& engine, const Form& form) {
    Loader loader(form);
    engine.walk(loader);
    if (!loader.status) return loader.status;
    const int64_t unread =
        form.section_count() - form.setting_count() - loader.sections_read - std::ssize(engine.regions.all());
    return unread == 0 ? audit_state(engine)
                       : damage("the snapshot is damaged: {} of its sections are unknown or repeated", unread);
}

}  // namespace

Status load_snapshot(World& world, std::span<const std::byte> stored, std::span<std::byte> scratch) {
    Engine& engine = world.engine();
    if (!engine.status) return engine.status;
    const Result<Form> form = Form::open(stored);
    if (!form.ok()) return form.status();
    if (form->info.level != level_hash(world)) return {Error::mismatch, "the snapshot is of another level"};
    for (const Status& status : {check_settings(engine.def, form->info.def), check_regions(engine.regions, *form)}) {
        if (!status) return status;
    }

    const size_t old_size = world.snapshot_size();
    Memory memory;
    if (const Status status = memory.acquire(old_size, scratch); !status) return status;
    const std::span old(memory.data(), old_size);
    world.save(old);
    engine.extras.use_all();
    begin_restore(engine);
    if (const Status status = write_state(engine, *form); !status) {
        copy_state_back(engine, old);
        return status;
    }
    for (const GameRegion& region : engine.regions.all())
        copy_little_endian(region.data, form->find_region(region.name())->rows.data(), region.size, region.word_size);
    finish_restore(engine);
    return {};
}

}  // namespace fixstep
