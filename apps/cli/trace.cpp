#include <array>
#include <optional>
#include <vector>

#include <fixstep/math/text.hpp>

#include "output.hpp"

namespace fixstep::cli {
namespace {

// A spreadsheet would run a cell that starts like a formula. An apostrophe before it keeps it text.
std::string as_cell(const std::string& name) {
    const bool like_formula = name.find_first_of("=+-@\t\r") == 0;
    std::string text = like_formula ? "'" + name : name;
    if (text.find_first_of(",;\"\t\r\n") == text.npos) return text;
    std::string cell = "\"";
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

class Trace final : public Output {
public:
    Trace(const formats::Scene& scene, OutputFile& file) : file_(file) {
        for (const formats::SceneBody& body : scene.bodies) names_.push_back({as_cell(body.name)});
        file_.write("tick,name,x,y,vx,vy,heading,turn_rate,grounded\n");
    }

    void record(const World& world) override {
        bodies_.resize(static_cast<size_t>(world.body_count()));
        world.read_bodies(bodies_);
        if (!next_tick_) {
            next_tick_ = world.tick();
            for (const Body& body : bodies_) {
                if (body.id.slot < names_.size()) names_[body.id.slot].generation = body.id.generation;
            }
        }
        const std::string tick = std::to_string((*next_tick_)++) + ',';
        rows_.clear();
        for (const Body& body : bodies_) {
            const uint32_t slot = body.id.slot;
            const bool is_named =
                slot < names_.size() && names_[slot].generation == body.id.generation && !names_[slot].cell.empty();
            rows_.append(tick).append(is_named ? names_[slot].cell : std::to_string(slot));
            for (const Fixed value : {body.position.x, body.position.y, body.velocity.x, body.velocity.y}) add(value);
            add(body.heading);
            add(body.turn_rate);
            rows_ += body.grounded ? ",1\n" : ",0\n";
        }
        file_.write(rows_);
    }

private:
    struct Name {
        std::string cell;
        uint32_t generation = 0;  ///< A later holder of the slot goes by its number.
    };

    template <class Number>
    void add(Number value) {
        std::array<char, max_text_length + 1> text{','};
        rows_.append(text.data(), to_chars(text.data() + 1, text.data() + text.size(), value).ptr);
    }

    OutputFile& file_;
    std::vector<Name> names_;  ///< By slot.
    std::vector<Body> bodies_;
    std::optional<uint32_t> next_tick_;
    std::string rows_;
};

}  // namespace

std::unique_ptr<Output> make_trace(const formats::Scene& scene, OutputFile& file) {
    return std::make_unique<Trace>(scene, file);
}

}  // namespace fixstep::cli
