#include "navigate/atlas.hpp"

#include <algorithm>
#include <new>

namespace fixstep {
namespace {

constexpr int32_t fewest_cells = 256;
constexpr int32_t most_grids = 256;
/// Coordinates on a grid have 15 whole bits.
constexpr int32_t longest_side = 32767;

GridCapacity capacity_for(const LevelOutline& outline, const RouterDef& def) {
    const bool has_map = outline.tiles.x > 0;
    if (outline.is_bare() && !outline.may_get_walls) return {};
    // Room to go round the outside of an open map, for a body of up to an eighth of its size.
    const int32_t margin =
        outline.has_open_edge ? std::min<int32_t>(std::min(outline.tiles.x, outline.tiles.y) / 16, 8) + 2 : 0;
    const Cell size{std::min(outline.tiles.x + 2 * margin, longest_side),
                    std::min(outline.tiles.y + 2 * margin, longest_side)};
    const int64_t tiles = int64_t{size.x} * size.y;
    const bool follows_tiles = has_map && !outline.has_shapes;
    if (follows_tiles && !def.max_cells && tiles >= fewest_cells && tiles <= max_map_cells)
        return GridCapacity::of(size);

    const int64_t fine = std::clamp<int64_t>(has_map || !outline.has_shapes ? tiles * 64 : INT32_MAX, 1 << 16, 1 << 18);
    const auto cells = def.max_cells.value_or(static_cast<int32_t>(
        std::clamp<int64_t>(follows_tiles ? tiles : std::max(tiles, fine), fewest_cells, max_map_cells)));
    // The lattice's shape is not known yet. These hold any up to about 32 times as long as it is wide, and the map's
    // own.
    const auto side =
        std::min<int32_t>(static_cast<int32_t>(floor_root(static_cast<uint32_t>(cells))) * 6, longest_side);
    const GridCapacity own = tiles <= cells ? GridCapacity::of(size) : GridCapacity{};
    return {cells, std::max(own.plane_words, cells / 24 + 2 * side + 64),
            std::max(own.blocks, cells / 768 + side / 32 + 1), std::max(own.side, side)};
}

}  // namespace

LevelOutline LevelOutline::of(const LevelDef& def) {
    const TileMap& map = def.tiles;
    const auto has_parts = [](const TileKind& kind) { return !kind.parts.empty(); };
    return {.tiles = map.cells.empty() ? Cell{} : Cell{map.columns, map.rows},
            .has_open_edge = map.edge == Edge::open,
            .has_terrains = std::ranges::any_of(map.kinds, &TileKind::terrain),
            .has_shapes = std::ranges::any_of(map.kinds, has_parts) || !def.walls.empty(),
            .may_get_walls = def.max_added_pieces > 0};
}

LevelOutline LevelOutline::of(const LevelData& level) {
    const TileGrid& tiles = level.tiles;
    return {.tiles = {tiles.x.count, tiles.y.count},
            .has_open_edge = tiles.edge_layer == 0,
            .has_terrains = std::ranges::any_of(tiles.kinds, tiles.kinds + tiles.kind_count, &TileTraits::terrain),
            .has_shapes = level.walls.first_added > 0,
            .may_get_walls = level.walls.capacity > level.walls.first_added};
}

Status Atlas::check(const RouterDef& def) {
    if (const int32_t cells = def.max_cells.value_or(fewest_cells); cells < fewest_cells || cells > max_map_cells) {
        return {Error::out_of_range, "max_cells is {}, and must be 256 to 67108864", cells};
    }
    if (const int32_t grids = def.max_grids.value_or(1); grids < 1 || grids > most_grids) {
        return {Error::out_of_range, "max_grids is {}, and must be 1 to 256", grids};
    }
    return {};
}

void Atlas::allocate(Arena& arena, const LevelOutline& outline, const RouterDef& def) {
    *this = {};
    capacity_ = capacity_for(outline, def);
    if (!is_active()) return;
    is_fine_ = outline.has_shapes || def.max_cells.has_value();
    // A small chart is quick to draw again, and a huge one dear to keep.
    const int32_t affordable = std::max<int32_t>((6 << 20) / capacity_.cells, 4);
    page_count_ = def.max_grids.value_or(
        std::clamp<int32_t>(std::min(capacity_.cells / 512, affordable), 2, outline.is_bare() ? 8 : 64));
    // Lists pay where scans are long, and only the first charts get them. They grow with corners, which come with
    // tiles.
    const bool has_lists = capacity_.cells > 4096 && !outline.is_bare();
    const auto list_words = static_cast<int32_t>(
        std::min<int64_t>(int64_t{outline.tiles.x} * outline.tiles.y * 2 + capacity_.cells / 4, 1 << 23));
    pages_ = arena.take<Page>(page_count_);
    for (int32_t index = 0; index < page_count_; ++index) {
        Page page;
        page.chart.grid.allocate(arena, capacity_, outline.has_terrains, has_lists && index < 2 ? list_words : 0);
        if (pages_ != nullptr) new (pages_ + index) Page(page);
    }
    search.allocate(arena, capacity_);
}

void Atlas::start(const LevelData& level) {
    if (!is_active() || is_fine_ || level.tiles.empty()) return;
    const TerrainWeights plain;
    if (Chart* const chart = chart_for(level, {{{}, 1}, all_layers, plain}))
        chart->grid.jump_lists.prepare(chart->grid);
}

void Atlas::level_changed(const LevelData& level, const Area& area) {
    is_surveyed_ = false;
    last_page_ = nullptr;
    for (Page& page : std::span(pages_, page_count_)) {
        if (page.last_use != 0) page.chart.redraw(level, area);
    }
}

const LevelSurvey& Atlas::survey(const LevelData& level) {
    if (!is_surveyed_) survey_ = LevelSurvey::of(level);
    is_surveyed_ = true;
    return survey_;
}

Chart* Atlas::chart_for(const LevelData& level, const Traveller& traveller) {
    const Hull& hull = traveller.hull;
    if (last_page_ != nullptr && hull.radius == last_hull_.radius && hull.half == last_hull_.half &&
        traveller.layers == last_layers_ && traveller.terrain == last_page_->chart.terrain) {
        return &last_page_->chart;
    }
    if (!is_active()) return nullptr;
    const auto layers = static_cast<Layers>(traveller.layers & survey(level).layers);
    if (layers == 0 && (traveller.terrain.special_count == 0 || level.tiles.empty())) return nullptr;

    Page& page =
        find_page(level, Lattice::choose(level, survey_, traveller, capacity_, is_fine_), layers, traveller.terrain);
    page.last_use = ++uses_;
    page.chart.grid.prepare();
    last_page_ = &page;
    last_hull_ = hull;
    last_layers_ = traveller.layers;
    return &page.chart;
}

Atlas::Page& Atlas::find_page(const LevelData& level, const Lattice& lattice, Layers layers,
                              const TerrainWeights& terrain) {
    Page* oldest = pages_;
    for (Page& page : std::span(pages_, page_count_)) {
        const Chart& chart = page.chart;
        if (page.last_use != 0 && chart.lattice == lattice && chart.layers == layers && chart.terrain == terrain)
            return page;
        if (page.last_use < oldest->last_use) oldest = &page;
    }
    oldest->chart.lattice = lattice;
    oldest->chart.layers = layers;
    oldest->chart.terrain = terrain;
    oldest->chart.draw(level);
    return *oldest;
}

}  // namespace fixstep
