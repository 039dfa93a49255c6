// A group is many like bodies, on spots drawn at random from a lattice over an area.

#include <algorithm>

#include <fixstep/collide/level.hpp>

#include "formats/deck.hpp"
#include "formats/scene_tables.hpp"

namespace fixstep::formats {
namespace {

constexpr int64_t max_spots = int64_t{1} << 24;

/// Spots along one axis, in raw units: the middles of as many whole steps as fit.
struct Axis {
    int64_t first = 0, step = 1, count = 0;

    Axis(Fixed low, Fixed high, Fixed spacing)
        : first(low.raw() + int64_t{spacing.raw()} / 2),
          step(spacing.raw()),
          count((int64_t{high.raw()} - low.raw()) / step) {}

    [[nodiscard]] Fixed at(int64_t index) const { return Fixed::from_raw(static_cast<int32_t>(first + index * step)); }

    /// The first spot less than `reach` from `centre`, and one past the last.
    [[nodiscard]] std::pair<int64_t, int64_t> near(Fixed centre, Fixed reach) const {
        const auto up_to = [&](int64_t raw) { return raw < first ? 0 : std::min(count, (raw - first) / step + 1); };
        return {up_to(int64_t{centre.raw()} - reach.raw()), up_to(int64_t{centre.raw()} + reach.raw() - 1)};
    }
};

struct Group {
    SceneBody body;
    int32_t count = 0;
    Vec2 spacing;
    std::optional<Bounds> area, goal_area;
};

Group read_group(Table& table, const Scene& scene) {
    Group group;
    read_body_keys(table, scene, group.body);
    if (!table.read_whole("count", group.count, 0, max_scene_bodies)) table.lacks("a group needs a count");
    group.area = read_area(table, "area");
    group.goal_area = read_area(table, "goal_area");
    if (!group.area) table.lacks("a group needs an area");
    if (group.goal_area && (group.body.goal || group.body.def.drive)) {
        table.fail("goal_area", "a group takes only one of goal_area, goal and drive");
    }

    const Vec2 size = group.body.def.shape.extent() * 2;
    group.spacing = size * 1.25_fx;
    if (Fixed spacing; table.read("spacing", spacing)) {
        if (spacing < max(size.x, size.y)) table.fail("spacing", "spacing must be at least the size of a body");
        group.spacing = {spacing, spacing};
    }
    return group;
}

class Placer {
public:
    explicit Placer(Scene& scene) : scene_(scene), engine_(scene.seed) {}

    Status load_level() { return level_.load(LevelView(scene_.level).def()); }

    void place(Table& table, const Group& group) {
        const auto starts = draw(table, "area", group, *group.area,
                                 [](const SceneBody& body) { return std::optional(body.def.position); });
        const auto goals = group.goal_area ? draw(table, "goal_area", group, *group.goal_area,
                                                  [](const SceneBody& body) { return body.goal; })
                                           : std::vector<Vec2>();
        if (!table.ok()) return;
        for (size_t index = 0; index < starts.size(); ++index) {
            SceneBody body = group.body;
            body.name =
                body.name.empty() ? std::to_string(scene_.bodies.size()) : body.name + "-" + std::to_string(index);
            body.def.position = starts[index];
            if (group.goal_area) body.goal = goals[index];
            scene_.bodies.push_back(std::move(body));
        }
    }

private:
    /// A spot for each of the group, clear of the level and of the spot that `claim` gives for each earlier body.
    std::vector<Vec2> draw(Table& table, std::string_view key, const Group& group, const Bounds& area,
                           std::optional<Vec2> (*claim)(const SceneBody&)) {
        const Axis across(area.low.x, area.high.x, group.spacing.x);
        const Axis down(area.low.y, area.high.y, group.spacing.y);
        if (across.count * down.count > max_spots) {
            table.fail(key,
                       std::string(key) + " has over " + std::to_string(max_spots) + " spots; give a wider spacing");
            return {};
        }

        const BodyDef& def = group.body.def;
        std::vector<bool> taken(static_cast<size_t>(across.count * down.count));
        for (const SceneBody& other : scene_.bodies) {
            const std::optional<Vec2> centre = claim(other);
            if (!centre) continue;
            const Vec2 reach = other.def.shape.extent() + def.shape.extent();
            const auto [left, right] = across.near(centre->x, reach.x);
            const auto [top, bottom] = down.near(centre->y, reach.y);
            for (int64_t row = top; row < bottom; ++row) {
                std::fill_n(taken.begin() + row * across.count + left, right - left, true);
            }
        }

        std::vector<Vec2> spots;
        for (Deck deck(taken.size(), engine_); std::ssize(spots) < group.count && !deck.empty();) {
            const uint32_t card = deck.deal();
            const Vec2 spot{across.at(card % across.count), down.at(card / across.count)};
            if (!taken[card] && !*level_.overlaps(def.shape, spot, {.layers = def.collides_with}))
                spots.push_back(spot);
        }
        if (std::ssize(spots) < group.count) {
            table.fail(key, std::string(key) + " has room for " + std::to_string(spots.size()) +
                                " of these bodies, not " + std::to_string(group.count));
        }
        return spots;
    }

    Scene& scene_;
    Level level_;
    std::mt19937_64 engine_;
};

}  // namespace

void read_groups(Table& top, Scene& scene) {
    if (!top.has("group") || !top.ok()) return;
    Placer placer(scene);
    top.check("map", placer.load_level());
    top.each_table("group", [&](Table& table) {
        const Group group = read_group(table, scene);
        if (table.ok() && has_room_for_bodies(table, "count", scene, group.count)) placer.place(table, group);
    });
}

}  // namespace fixstep::formats
