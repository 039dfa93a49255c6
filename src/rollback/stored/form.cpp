#include "rollback/stored/form.hpp"

#include <bit>

#include "base/damage.hpp"
#include "rollback/checksum.hpp"

namespace fixstep::stored {
namespace {

/// Far more than any world has. Sections are found by looking through them all.
constexpr int32_t most_sections = 1024;

}  // namespace

Section Form::take_section(ByteReader& reader) {
    Section section;
    section.name = text_of(reader.take(reader.take<uint8_t>()));
    section.word_size = reader.take<uint8_t>();
    section.row_size = reader.take<uint32_t>();
    section.rows = reader.take(uint64_t{section.row_size} * reader.take<uint32_t>());
    if (section.word_size > 8 || !std::has_single_bit(section.word_size) || section.row_size % section.word_size != 0)
        reader.fail();
    return section;
}

std::optional<Section> Form::find(std::string_view name) const {
    for (ByteReader reader(sections_); !reader.rest().empty();) {
        if (const Section section = take_section(reader); section.name == name) return section;
    }
    return {};
}

std::optional<Section> Form::find_region(std::string_view name) const {
    std::optional<Section> found;
    for_each_section([&](const Section& section) {
        if (section.is_region() && section.region_name() == name) found = section;
    });
    return found;
}

std::optional<int32_t> Form::word(std::string_view name) const {
    const std::optional<Section> section = find(name);
    if (!section || section->rows.size() != sizeof(int32_t)) return {};
    return ByteReader(section->rows).take<int32_t>();
}

Result<Form> Form::open(Bytes bytes) {
    const auto held = static_cast<int64_t>(bytes.size());
    if (!magic.starts_with(text_of(bytes).substr(0, magic.size())))
        return damage("these {} bytes are not a stored snapshot", held);
    ByteReader header(bytes);
    header.take(magic.size());
    Form form;
    form.info.version = header.take<uint32_t>();
    form.info.revision = header.take<uint32_t>();
    const auto size = header.take<uint64_t>();
    form.info.level = header.take<uint64_t>();
    if (header.has_failed() || size > bytes.size()) return damage("the snapshot is cut short after {} bytes", held);
    if (size < header_size + checksum_size || form.info.version == 0)
        return damage("the snapshot is damaged: its header is wrong");

    form.info.size = static_cast<size_t>(size);
    const Bytes body = bytes.first(form.info.size - checksum_size);
    if (heeds_checksums && checksum_of(body) != ByteReader(bytes.subspan(body.size())).take<uint64_t>())
        return damage("the snapshot is damaged: its checksum is wrong");
    if (form.info.version > snapshot_version)
        return Status(Error::too_new, "the snapshot has version {}, which needs a later release", form.info.version);

    form.sections_ = body.subspan(header_size);
    for (ByteReader reader(form.sections_); !reader.rest().empty();) {
        take_section(reader);
        if (++form.section_count_ > most_sections || reader.has_failed())
            return damage("the snapshot is damaged: its section {} is malformed", form.section_count_);
    }

    form.info.tick = static_cast<uint32_t>(form.word("tick").value_or(0));
    form.info.def.seed = static_cast<uint32_t>(form.word("seed").value_or(0));
    if (const std::optional<Section> gravity = form.find("gravity")) {
        ByteReader reader(gravity->rows);
        form.info.def.gravity = {Fixed::from_raw(reader.take<int32_t>()), Fixed::from_raw(reader.take<int32_t>())};
    }
    for_each_setting(form.info.def, [&]<class Setting>(const char* name, Setting& setting) {
        const std::optional<int32_t> stored = form.word(name);
        if (!stored) return;
        const int32_t value = *stored;
        setting = static_cast<Setting>(value);
        ++form.setting_count_;
    });
    return form;
}

}  // namespace fixstep::stored

namespace fixstep {

Result<SnapshotInfo> describe_snapshot(std::span<const std::byte> stored) {
    const Result<stored::Form> form = stored::Form::open(stored);
    return form.ok() ? Result<SnapshotInfo>(form->info) : form.status();
}

}  // namespace fixstep
