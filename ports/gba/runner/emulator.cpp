#include "runner/emulator.hpp"

// It says how the library was built, which decides the layout of its structures.
#include <mgba/flags.h>

#include <mgba-util/vfs.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/core/timing.h>
#include <mgba/gba/core.h>
#include <mgba/internal/arm/arm.h>

#include <fcntl.h>

#include <array>
#include <cstdio>
#include <stdexcept>

namespace fixstep::gba {
namespace {

constexpr size_t screen_width = 240;
constexpr size_t screen_height = 160;
constexpr uint32_t stopwatch_control = 0x0400010A;

struct Log : mLogger {
    std::function<void(std::string_view)> print;
    std::optional<int> exit_code;
} the_log;

void hear(mLogger* /*logger*/, int category, mLogLevel level, const char* format, va_list arguments) {
    const bool is_program = std::string_view(mLogCategoryId(category)) == "gba.debug";
    const bool is_fault = (level & (mLOG_FATAL | mLOG_ERROR | mLOG_GAME_ERROR)) != 0;
    if (the_log.exit_code || (!is_program && !is_fault)) return;
    std::array<char, 512> line{};
    std::vsnprintf(line.data(), line.size(), format, arguments);
    if (is_fault) {
        std::fprintf(stderr, "mGBA: %s\n", line.data());
        the_log.exit_code = 1;
    } else if (level == mLOG_DEBUG) {
        the_log.exit_code = line[0] == '0' ? 0 : 1;
    } else {
        the_log.print(std::string(line.data()) + (level == mLOG_WARN ? "" : "\n"));
    }
}

}  // namespace

Emulator::Emulator(const std::string& rom, std::function<void(std::string_view)> print)
    : core_(GBACoreCreate()), screen_(screen_width * screen_height) {
    the_log = {{hear, nullptr}, std::move(print), std::nullopt};
    mLogSetDefaultLogger(&the_log);
    core_->init(core_);
    mCoreInitConfig(core_, nullptr);
    core_->setVideoBuffer(core_, screen_.data(), screen_width);
    if (!mCoreLoadFile(core_, rom.c_str())) throw std::runtime_error(rom + ": cannot be read as a GBA ROM");
    core_->reset(core_);
}

Emulator::~Emulator() {
    mCoreConfigDeinit(&core_->config);
    core_->deinit(core_);
}

void Emulator::run_frame(uint32_t keys) {
    core_->setKeys(core_, keys);
    core_->runFrame(core_);
}

void Emulator::profile_frame(uint32_t keys, Profile& profile) {
    core_->setKeys(core_, keys);
    const auto& processor = *static_cast<const ARMCore*>(core_->cpu);
    for (const uint32_t frame = core_->frameCounter(core_); core_->frameCounter(core_) == frame && !exit_code();) {
        // The program counter is one instruction ahead.
        const uint32_t address = processor.gprs[ARM_PC] - (processor.executionMode == MODE_THUMB ? 2 : 4);
        const bool is_timed = core_->rawRead16(core_, stopwatch_control, -1) != 0;
        const uint32_t before = mTimingCurrentTime(core_->timing);
        core_->step(core_);
        is_timed ? profile.add(address, static_cast<uint32_t>(mTimingCurrentTime(core_->timing)) - before)
                 : profile.pause();
    }
}

std::optional<int> Emulator::exit_code() const { return the_log.exit_code; }  // NOLINT(*-to-static)

void Emulator::save_screen(const std::string& path) const {
    VFile* const file = VFileOpen(path.c_str(), O_CREAT | O_TRUNC | O_WRONLY);
    const bool is_written = file != nullptr && mCoreTakeScreenshotVF(core_, file);
    if (file != nullptr) file->close(file);
    if (!is_written) throw std::runtime_error(path + ": cannot be written");
}

}  // namespace fixstep::gba
