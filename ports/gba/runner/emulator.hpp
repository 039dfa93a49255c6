#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runner/profile.hpp"

struct mCore;  // NOLINT(*-identifier-naming): libmgba's

namespace fixstep::gba {

/// A console in libmgba. Its log is global, so only one may exist at a time. Failures throw `std::runtime_error`.
class Emulator {
public:
    /// `print` gets what the program writes.
    Emulator(const std::string& rom, std::function<void(std::string_view)> print);
    Emulator(const Emulator&) = delete;
    Emulator& operator=(const Emulator&) = delete;
    ~Emulator();

    /// `keys` has a bit for each that is held, in the order of the key register.
    void run_frame(uint32_t keys);
    /// The same one instruction at a time, telling the profile of each.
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
