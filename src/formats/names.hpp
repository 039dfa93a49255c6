#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include <fixstep/formats/scene.hpp>

#include "formats/document.hpp"
#include "formats/text.hpp"

namespace fixstep::formats {

/// Finds a scene's things by name, once all of their kind have been read. A name that fits none, or several, is a
/// fault.
class Names {
public:
    explicit Names(const Scene& scene) : scene_(scene) {}

    std::optional<size_t> body(const Value& name) { return find(name, "body", scene_.bodies, bodies_); }
    std::optional<size_t> sensor(const Value& name) { return find(name, "sensor", scene_.sensors, sensors_); }
    std::optional<size_t> wall(const Value& name) { return find(name, "wall", scene_.named_walls, walls_); }
    std::optional<size_t> marker(const Value& name) { return find(name, "marker", scene_.level.markers, markers_); }

private:
    using Index = std::unordered_map<std::string, std::optional<size_t>>;

    template <class Thing>
    static std::optional<size_t> find(const Value& value, const std::string& kind, const std::vector<Thing>& things,
                                      Index& index) {
        std::string name;
        if (!value.as(name)) return {};
        if (index.empty()) {
            for (size_t place = 0; place < things.size(); ++place) {
                const auto [known, is_new] = index.emplace(things[place].name, place);
                if (!is_new) known->second.reset();
            }
        }
        const auto found = index.find(name);
        if (found != index.end() && found->second) return found->second;
        value.fail((found == index.end() ? "no " : "more than one ") + kind + " is named " + in_quotes(name));
        return {};
    }

    const Scene& scene_;
    Index bodies_;
    Index sensors_;
    Index walls_;
    Index markers_;
};

}  // namespace fixstep::formats
