#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct mCore;

namespace fixstep::gba {

/// A console in libmgba. Its log is global, so only one may exist at a time. Failures throw `std::runtime_error`.
class Emulator {
public:
    struct Cost {
        uint64_t cycles = 0;
        uint64_t runs = 0;
    };
    /// By the address of each instruction.
    using Profile = std::map<uint32_t, Cost>;

    /// `print` gets what the program writes.
    Emulator(const std::string& rom, std::function<void(std::string_view)> print);
    Emulator(const Emulator&) = delete;
    Emulator& operator=(const Emulator&) = delete;
    ~Emulator();

    /// `keys` has a bit for each that is held, in the order of the key register.
    void run_frame(uint32_t keys);
    /// The same one instruction at a time, adding those that run while the program's stopwatch does.
    void profile_frame(uint32_t keys, Profile& profile);

    /// Once the program has ended. Touching memory that the console lacks ends it with a failure.
    [[nodiscard]] std::optional<int> exit_code() const;

    /// As a PNG file.
    void save_screen(const std::string& path) const;

private:
    mCore* core_;
    std::vector<uint32_t> screen_;
};

}  // namespace fixstep::gba
