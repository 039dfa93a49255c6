// What the C library asks of a system. Standard output goes to mGBA's log, which real hardware ignores.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string_view>

#include "runtime/hardware.hpp"

using fixstep::gba::memory_at;

// NOLINTBEGIN(*-reserved-identifier,*-identifier-naming): the linker script and the C library choose these names
extern "C" {
extern void (*const __init_array_start[])();
extern void (*const __init_array_end[])();
extern const uint32_t _start[], __iwram_image[], __iwram_start[], __iwram_end[], __stack_start[], __stack_end[];
extern std::byte end[];
extern std::byte __heap_end[];
int run_main() asm("main");
}

namespace {

constexpr uintptr_t log_text = 0x04FFF600;
constexpr uintptr_t log_send = 0x04FFF700;
constexpr uintptr_t log_enable = 0x04FFF780;
constexpr size_t longest_line = 255;

/// The runner tells by its level whether a line is whole, goes on in the next, or is the exit code.
enum class Level : uint16_t { part = 2, output = 3, exit = 4 };

size_t line_length = 0;

void send_line(Level level) {
    memory_at<char>(log_text + line_length) = 0;
    memory_at<uint16_t>(log_send) = 0x100 | static_cast<uint16_t>(level);
    line_length = 0;
}

void put(char letter) {
    if (letter != '\n') memory_at<char>(log_text + line_length++) = letter;
    if (letter == '\n' || line_length == longest_line) send_line(letter == '\n' ? Level::output : Level::part);
}

}  // namespace

fixstep::gba::Footprint fixstep::gba::footprint() {
    const auto bytes = [](const uint32_t* from, const uint32_t* to) { return static_cast<uint32_t>(to - from) * 4; };
    const uint32_t* deepest = __stack_start;
    while (*deepest == 0) ++deepest;
    const uint32_t copied = bytes(__iwram_start, __iwram_end);
    return {bytes(_start, __iwram_image) + copied, copied, bytes(__iwram_end, __stack_start),
            bytes(deepest, __stack_end)};
}

extern "C" {

void* __dso_handle = nullptr;

int _write(int /*file*/, const char* text, size_t length) {
    for (const char letter : std::string_view(text, length)) put(letter);
    return static_cast<int>(length);
}

// Every file is a terminal, so the library sends each line as it ends.
int _isatty(int /*file*/) { return 1; }

void* _sbrk(ptrdiff_t growth) {
    static std::byte* top = end;
    if (growth > __heap_end - top) return reinterpret_cast<void*>(-1);  // NOLINT(*-int-to-ptr)
    top += growth;
    return top - growth;
}

[[noreturn]] void _exit(int code) {
    if (line_length > 0) send_line(Level::output);
    put(code == 0 ? '0' : '1');
    send_line(Level::exit);
    while (true) fixstep::gba::halt();
}

[[noreturn]] void start_program() {
    memory_at<uint16_t>(log_enable) = 0xC0DE;
    for (const auto construct : std::span(__init_array_start, __init_array_end)) construct();
    _exit(run_main());
}

}  // extern "C"
// NOLINTEND(*-reserved-identifier,*-identifier-naming)
