// A Moving AI map is the lines "type octile", "height H", "width W" and "map", then a line of letters for each row.

#include <fixstep/formats/level.hpp>

#include <algorithm>

#include "formats/text.hpp"

namespace fixstep::formats {
namespace {

class MapReader {
public:
    MapReader(std::string_view text, const std::string& file) : rest_(without_byte_order_mark(text)), file_(file) {}

    Loaded<LevelDescription> read() {
        if (!read_header() || !read_rows()) return problem_;
        return std::move(level_);
    }

private:
    /// Moves to the next line that is not blank.
    bool next_line() {
        for (line_ = {}; line_.empty() && !rest_.empty(); ++number_) {
            const std::string_view whole = take_line(rest_);
            line_ = trimmed(whole);
            indent_ = whole.find_first_not_of(" \t");
        }
        return !line_.empty();
    }

    bool fail(std::string cause, size_t column = 0) {
        problem_ = {file_, {number_, static_cast<uint32_t>(column)}, std::move(cause)};
        return false;
    }

    bool read_side(const std::string& name, std::string_view text, int32_t& side) {
        const int32_t most = floor_to_int(position_limit);
        if (parse_whole(text, side) && side >= 1 && side <= most) return true;
        return fail(name + " must be a whole number from 1 to " + std::to_string(most) + ", not " + in_quotes(text));
    }

    bool read_header() {
        while (next_line()) {
            const size_t space = std::min(line_.find_first_of(" \t"), line_.size());
            const std::string word = lower_case(line_.substr(0, space));
            if (word == "map") return check_size();
            if (word == "height" || word == "width") {
                int32_t& side = word == "height" ? level_.rows : level_.columns;
                if (!read_side(word, trimmed(line_.substr(space)), side)) return false;
            } else if (word != "type") {
                return fail(R"(expected "type", "height", "width" or "map", not )" + in_quotes(line_));
            }
        }
        return fail(number_ == 0 ? "the file is empty" : R"(the file ends before the line "map")");
    }

    bool check_size() {
        if (level_.rows == 0) return fail(R"(no height is given before "map")");
        if (level_.columns == 0) return fail(R"(no width is given before "map")");
        const int64_t cells = int64_t{level_.rows} * level_.columns;
        if (cells > max_map_cells) {
            return fail("the map has " + std::to_string(cells) + " cells; the most is " +
                        std::to_string(max_map_cells));
        }
        level_.cells.reserve(std::min(static_cast<size_t>(cells), rest_.size()));
        return true;
    }

    bool read_rows() {
        const std::string height = std::to_string(level_.rows);
        for (int32_t row = 0; row < level_.rows; ++row) {
            if (!next_line()) return fail("the file ends after " + std::to_string(row) + " of " + height + " rows");
            if (!read_row()) return false;
        }
        return !next_line() || fail("there are more rows than the height, " + height);
    }

    bool read_row() {
        for (size_t column = 0; column < line_.size(); ++column) {
            const char letter = line_[column];
            const bool is_open = letter == '.' || letter == 'G' || letter == 'S';
            if (!is_open && letter != '@' && letter != 'O' && letter != 'T' && letter != 'W') {
                return fail("unknown terrain " + in_quotes(first_character(line_.substr(column))) +
                                "; . G S are open and @ O T W are solid",
                            indent_ + column + 1);
            }
            level_.cells.push_back(is_open ? LevelDescription::empty : LevelDescription::solid);
        }
        if (line_.size() == static_cast<size_t>(level_.columns)) return true;
        return fail("this row has " + std::to_string(line_.size()) + " cells, but the width is " +
                    std::to_string(level_.columns));
    }

    std::string_view rest_;
    std::string_view line_;
    size_t indent_ = 0;
    uint32_t number_ = 0;
    const std::string& file_;
    LevelDescription level_;
    Problem problem_;
};

}  // namespace

Loaded<LevelDescription> read_moving_ai_map(std::string_view text, const std::string& file) {
    return MapReader(text, file).read();
}

}  // namespace fixstep::formats
