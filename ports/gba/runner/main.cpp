// Runs a ROM in mGBA with no window: its output is ours, and so is its exit code.

#include <CLI/CLI.hpp>

#include <algorithm>
#include <array>
#include <fstream>
#include <iostream>
#include <sstream>

#include "runner/emulator.hpp"

namespace {

using fixstep::gba::Emulator;
using fixstep::gba::Profile;

struct Options {
    std::string rom;
    std::string script;
    std::string pictures = ".";
    std::string profile;
    uint64_t least_cycles = 0;
    int most_frames = 60000;
};

/// One line of a script: keys to hold for some frames, and perhaps a picture to take then.
struct Move {
    int frames = 0;
    uint32_t keys = 0;
    std::string picture;
};

std::vector<Move> read_script(const std::string& path) {
    constexpr std::array<std::string_view, 10> keys{"a",    "b",  "select", "start", "right",
                                                    "left", "up", "down",   "r",     "l"};
    std::vector<Move> moves;
    std::ifstream file(path);
    int number = 0;
    for (std::string line; std::getline(file, line);) {
        const std::string place = path + ":" + std::to_string(++number) + ": ";
        std::istringstream words(line.substr(0, line.find('#')));
        if ((words >> std::ws).eof()) continue;
        Move& move = moves.emplace_back();
        if (!(words >> move.frames) || move.frames < 1) throw std::runtime_error(place + "expected a number of frames");
        for (std::string word; words >> word;) {
            if (const auto* const key = std::ranges::find(keys, word); key != keys.end()) {
                move.keys |= 1U << (key - keys.begin());
            } else if (word.ends_with(".png")) {
                move.picture = word;
            } else {
                throw std::runtime_error(place + word.append(" is neither a key nor a .png file"));
            }
        }
    }
    return moves;
}

void write_profile(const std::string& path, const Profile& profile) {
    std::ofstream file(path);
    profile.write(file);
    if (!file.flush()) throw std::runtime_error(path + ": cannot be written");
}

int run(const Options& options) {
    const bool is_scripted = !options.script.empty();
    const std::vector<Move> moves = is_scripted ? read_script(options.script) : std::vector{Move{options.most_frames}};
    Emulator console(options.rom, [](std::string_view text) { std::cout << text; });
    Profile profile(options.least_cycles);
    for (const Move& move : moves) {
        for (int frame = 0; frame < move.frames && !console.exit_code(); ++frame) {
            options.profile.empty() ? console.run_frame(move.keys) : console.profile_frame(move.keys, profile);
        }
        if (!move.picture.empty()) console.save_screen(options.pictures + "/" + move.picture);
    }
    if (!options.profile.empty()) write_profile(options.profile, profile);
    if (!is_scripted && !console.exit_code()) {
        throw std::runtime_error(options.rom + ": still running after " + std::to_string(options.most_frames) +
                                 " frames");
    }
    return console.exit_code().value_or(0);
}

}  // namespace

int main(int count, char** arguments) try {
    Options options;
    CLI::App app("Runs a Game Boy Advance ROM in mGBA, and prints what it logs.");
    app.add_option("ROM", options.rom)->required()->check(CLI::ExistingFile);
    app.add_option("--script", options.script, "Lines of FRAMES [KEY...] [PICTURE.png]")->check(CLI::ExistingFile);
    app.add_option("--pictures", options.pictures, "The folder for the script's pictures");
    app.add_option("--profile", options.profile, "Write the address, cycles and runs of each timed instruction");
    app.add_option("--over", options.least_cycles, "Profile only what the stopwatch times at more cycles");
    app.add_option("--frames", options.most_frames, "Without a script, fail if it runs for longer");
    CLI11_PARSE(app, count, arguments);
    return run(options);
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 2;
}
