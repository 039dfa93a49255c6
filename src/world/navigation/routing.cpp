// The stages of navigation that only a world with `finds_routes` has.

#include <bit>

#include "crowd/temperament.hpp"
#include "world/navigation/agent.hpp"

namespace fixstep {
namespace {

void allocate_for_level(Navigation& navigation, Arena& arena, const LevelDef& level_def) {
    const LevelOutline outline = LevelOutline::of(level_def);
    Atlas& atlas = navigation.atlas;
    atlas.allocate(arena, outline, navigation.def.router);
    navigation.turns.passage.allocate(arena, atlas.capacity());
    const int32_t cells = atlas.capacity().cells;
    const bool is_simple = cells <= 4096 || outline.is_bare();
    const int32_t usual_count = is_simple ? 0 : (outline.tiles.x == 0 || cells > 1 << 22 ? 2 : 4);
    navigation.fields.allocate(arena, atlas.capacity(),
                               atlas.is_active() ? navigation.def.max_fields.value_or(usual_count) : 0);
}

void start_charts(Engine& engine) { engine.navigation.atlas.start(engine.level.data()); }

void redraw_charts(Engine& engine, const Area& area) {
    engine.navigation.atlas.level_changed(engine.level.data(), area);
}

void follow_routes(Engine& engine, const Rota& rota) {
    const Navigation& navigation = engine.navigation;
    const Bodies& bodies = engine.bodies;
    const uint64_t twice_per_tick = uint64_t{2} * engine.tick_rate.reciprocal;
    for (int32_t word = 0; word < SlotSet::words_for(bodies.end); ++word) {
        const uint32_t under_way = navigation.travelling.words[word] & ~navigation.urgent.words[word] &
                                   ~engine.progress.arrived.words[word] & ~navigation.turns.waiting.words[word];
        uint32_t chosen = 0;
        for (uint32_t rest = under_way; rest != 0; rest &= rest - 1) {
            const int32_t slot = word * 32 + std::countr_zero(rest);
            // One that is about to reach a bend cannot wait for the rota.
            const int64_t two_strides = static_cast<int64_t>((engine.steering.max_speed[slot] * twice_per_tick) >> 32);
            const int64_t near =
                two_strides +
                (navigation.beyond[slot] > 0 ? int64_t{bodies.size(slot)} * temperament::bend_watch / 256 : 0);
            const bool is_near = span_of(navigation.target.offset(slot) - bodies.position.offset(slot)) <= near;
            chosen |= (is_near || rota.is_due(slot) ? uint32_t{1} : 0) << (slot & 31);
        }
        for (; chosen != 0; chosen &= chosen - 1) {
            RoutedAgent agent(engine, word * 32 + std::countr_zero(chosen));
            if (const std::optional<Guide> guide = agent.guide()) {
                follow_route(agent, *guide, rota.is_due(agent.slot));
                const bool may_go_wide = agent.itinerary.count() > 0 && !agent.itinerary.has(Itinerary::keeps_wide);
                if (may_go_wide && rota.is_rarely_due(agent.slot) && engine.progress.stuck.has(agent.slot)) {
                    agent.navigation.due.add(agent.slot);
                }
                if (rota.is_due(agent.slot)) ask_for_turn(agent, rota);
            } else if (agent.itinerary.count() > 0) {
                agent.mark_stale();
            }
        }
    }
}

}  // namespace

const RoutingCode routing_code = {allocate_for_level, start_charts,     redraw_charts,
                                  follow_routes,      search_for_route, take_turns};

}  // namespace fixstep
