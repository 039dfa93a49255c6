// A Moving AI scenario is the line "version 1", then a line for each problem: its bucket, the map's name, width and
// height, the start's column and row, the goal's column and row, and the optimal length. Tabs or spaces part them.

#include <fixstep/formats/path_problems.hpp>

#include <algorithm>

#include "formats/text.hpp"

namespace fixstep::formats {
namespace {

class ProblemReader {
public:
    ProblemReader(const std::string& file, const LevelDescription& map) : file_(file), map_(map) {}

    Loaded<std::vector<PathProblem>> read(std::string_view rest) {
        bool is_first = true;
        for (; !rest.empty(); ++number_) {
            split(take_line(rest));
            if (words_.empty()) continue;
            const bool is_version = is_first && lower_case(words_[0]) == "version";
            is_first = false;
            if (!is_version && !read_problem()) return fault_;
        }
        if (is_first) return Problem{file_, {}, "the file is empty"};
        return std::move(problems_);
    }

private:
    void split(std::string_view line) {
        line_ = line;
        words_.clear();
        for (size_t start = line.find_first_not_of(" \t"); start != line.npos;) {
            const size_t end = std::min(line.find_first_of(" \t", start), line.size());
            words_.push_back(line.substr(start, end - start));
            start = line.find_first_not_of(" \t", end);
        }
    }

    bool fail(std::string_view word, std::string cause) {
        fault_ = {file_, {number_, static_cast<uint32_t>(word.data() - line_.data() + 1)}, std::move(cause)};
        return false;
    }

    bool read_size(const std::string& name, std::string_view word, int32_t size) {
        if (int32_t stated = 0; parse_whole(word, stated) && stated == size) return true;
        return fail(word, "this problem is for a map of " + name + " " + in_quotes(word) + ", but the map's is " +
                              std::to_string(size));
    }

    bool read_place(const std::string& name, std::string_view word, int32_t size, int32_t& out) {
        if (parse_whole(word, out) && out >= 0 && out < size) return true;
        return fail(
            word, name + " must be a whole number from 0 to " + std::to_string(size - 1) + ", not " + in_quotes(word));
    }

    bool read_problem() {
        if (words_.size() < 9) {
            return fail(words_[0],
                        "a problem has 9 fields (bucket, map, width, height, start x and y, goal x and y, "
                        "length), and this line has " +
                            std::to_string(words_.size()));
        }
        // Counted from the end, since the map's name may have spaces in it.
        const std::span<const std::string_view> last = std::span(words_).last(7);
        PathProblem& problem = problems_.emplace_back(PathProblem{.stated_length = std::string(last[6])});
        return read_size("width", last[0], map_.columns) && read_size("height", last[1], map_.rows) &&
               read_place("start x", last[2], map_.columns, problem.from_column) &&
               read_place("start y", last[3], map_.rows, problem.from_row) &&
               read_place("goal x", last[4], map_.columns, problem.to_column) &&
               read_place("goal y", last[5], map_.rows, problem.to_row);
    }

    const std::string& file_;
    const LevelDescription& map_;
    std::string_view line_;
    std::vector<std::string_view> words_;
    uint32_t number_ = 1;
    std::vector<PathProblem> problems_;
    Problem fault_;
};

}  // namespace

Loaded<std::vector<PathProblem>> read_path_problems(std::string_view text, const std::string& file,
                                                    const LevelDescription& map) {
    return ProblemReader(file, map).read(without_byte_order_mark(text));
}

std::vector<Fixed> cell_costs(const LevelDescription& map) {
    std::vector<Fixed> costs;
    costs.reserve(map.cells.size());
    for (const uint16_t kind : map.cells)
        costs.push_back(map.kinds[kind].kind.form == TileForm::empty ? 1_fx : Fixed::max());
    return costs;
}

}  // namespace fixstep::formats
