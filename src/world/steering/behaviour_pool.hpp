#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include <fixstep/world/behaviour.hpp>

#include "base/state_walker.hpp"

namespace fixstep {

template <class Kind, class... Kinds>
inline constexpr bool is_one_of = (std::is_same_v<Kind, Kinds> || ...);

inline constexpr int32_t no_entry = -1;

/// One behaviour of one body, as plain words.
struct BehaviourEntry {
    int32_t header;  ///< The priority in the upper half, then the mark, then the kind in the lowest byte.
    Fixed weight;
    int32_t owner;
    int32_t next;  ///< The owner's next entry.
    uint32_t generation;
    int32_t memo;  ///< What the kind remembers between ticks, from zero.
    std::array<uint32_t, 7> settings;

    [[nodiscard]] size_t kind() const { return static_cast<uint8_t>(header); }
    [[nodiscard]] int32_t priority() const { return header >> 16; }
    /// A force that lasts one tick, a formation whose slots must be dealt again, or a member that walls keep out of
    /// place.
    [[nodiscard]] bool is_marked() const { return (header & mark) != 0; }
    void set_marked(bool marked) { header = marked ? header | mark : header & ~mark; }

    template <class Kind>
    [[nodiscard]] bool is() const {
        constexpr size_t index = Behaviour(Kind{}).index();
        return kind() == index;
    }

    template <class Kind>
    [[nodiscard]] Kind as() const {
        Kind value;
        if constexpr (!std::is_empty_v<Kind>) std::memcpy(static_cast<void*>(&value), settings.data(), sizeof(Kind));
        return value;
    }

    template <class Kind>
    void store(const Kind& value) {
        if constexpr (!std::is_empty_v<Kind>) {
            static_assert(std::has_unique_object_representations_v<Kind> && sizeof(Kind) <= sizeof(settings));
            std::memcpy(settings.data(), &value, sizeof(Kind));
        }
    }

    /// Calls `visitor` with a copy of the settings, as their own type.
    template <class Visitor>
    void visit(const Visitor& visitor) const {
        [&]<size_t... Index>(std::index_sequence<Index...>) {
            static_cast<void>(
                ((kind() == Index && (visitor(as<std::variant_alternative_t<Index, Behaviour>>()), true)) || ...));
        }(std::make_index_sequence<std::variant_size_v<Behaviour>>());
    }

    static constexpr int32_t mark = 1 << 8;
};

/// The behaviours of all bodies. Each body's are chained in the order in which they were added.
class BehaviourPool {
public:
    /// The bodies with any behaviour, and those with one that...
    SlotSet carriers;
    SlotSet goes;       ///< asks for a velocity, so that the body stops when nothing does
    SlotSet steers;     ///< has any say in the desired velocity
    SlotSet flocks;     ///< is a `Flock`
    SlotSet looks;      ///< needs the bodies round it
    SlotSet gives_way;  ///< takes part in avoidance
    SlotSet turns;      ///< decides the heading
    SlotSet drives;     ///< is a vehicle
    SlotSet watches;    ///< may end by itself, a lone arrival aside

    /// The bodies whose one say in their velocity, or in their heading, is so plain that the kernels can run it.
    SlotSet only_arrives;
    SlotSet only_aligns;

    /// Not state: a value for each entry, handed from one stage of a tick to the next.
    Vec2* notes = nullptr;

    void allocate(Arena& arena, int32_t max_bodies, int32_t max_behaviours);
    void walk(StateWalker& walker, int32_t body_end, int32_t max_bodies);
    [[nodiscard]] Status audit(int32_t body_end);

    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] BehaviourEntry& operator[](int32_t index) const { return entries_[index]; }
    [[nodiscard]] int32_t first_of(int32_t slot) const { return carriers.has(slot) ? first_[slot] : no_entry; }
    [[nodiscard]] Result<int32_t> find(BehaviourId id) const;

    /// The first entry of a kind, from `index` on along its chain.
    template <class Kind>
    [[nodiscard]] int32_t next_of_kind(int32_t index) const {
        while (index != no_entry && !entries_[index].is<Kind>()) index = entries_[index].next;
        return index;
    }

    /// Calls `visit(index)` on a body's entries. It may remove the one that it is given.
    template <class Visitor>
    void for_each_of(int32_t slot, const Visitor& visit) const {
        for (int32_t index = first_of(slot); index != no_entry;) visit(std::exchange(index, entries_[index].next));
    }

    /// It takes the lowest free entry.
    Result<BehaviourId> add(int32_t slot, const Behaviour& behaviour, Influence influence);
    void replace(int32_t index, const Behaviour& behaviour, Influence influence);
    void remove(int32_t index);

private:
    [[nodiscard]] std::array<std::pair<const char*, SlotSet*>, 11> body_sets();
    void classify(int32_t slot);

    BehaviourEntry* entries_ = nullptr;
    int32_t* first_ = nullptr;  ///< By body.
    SlotSet used_;
    int32_t capacity_ = 0;
    int32_t end_ = 0;  ///< No entry from here on has been used.
    int32_t count_ = 0;
    int32_t first_free_ = 0;  ///< No entry below this is free.
    uint32_t made_ = 0;
};

}  // namespace fixstep
