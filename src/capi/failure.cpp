#include "capi/failure.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace fixstep::capi {
namespace {

/// The parts of a message, which is put together only if it is asked for.
struct Failure {
    Status status;
    const char* name = "";
    std::optional<size_t> item{};
    bool is_written = false;
};

#ifdef __STDCPP_THREADS__
#define FXS_PER_THREAD thread_local
#else
#define FXS_PER_THREAD
#endif

constinit FXS_PER_THREAD Failure last_failure;
constinit FXS_PER_THREAD std::array<char, 1024> message{};

/// A name is an argument as the forwarding code wrote it: "def", or "array(points, count)".
std::string_view bare(std::string_view name) {
    name.remove_prefix(name.find('(') + 1);
    name.remove_suffix(name.size() - std::min(name.find_first_of(",)"), name.size()));
    return name;
}

}  // namespace

fxs_status fail(const Status& status) {
    last_failure = {status};
    return static_cast<fxs_status>(status.error());
}

fxs_status fail(Error error, std::string_view text) {
    last_failure = {.is_written = true};
    const auto append = [](std::string_view part, char* out) { return std::copy(part.begin(), part.end(), out); };
    char* out = message.data();
    if (text.size() >= message.size()) {
        // The cause comes last, after a path that may be long. No character is cut in two.
        out = append("...", out);
        text.remove_prefix(text.size() - (message.size() - 4));
        while (!text.empty() && (text.front() & 0xC0) == 0x80) text.remove_prefix(1);
    }
    *append(text, out) = 0;
    return static_cast<fxs_status>(error);
}

void keep_refusal(const char* name, const char* cause, int64_t value, Error error) {
    last_failure = {{error, cause, value}, name};
}

void keep_null_refusal(const char* name) { refuse(name, "is null"); }

fxs_status fail_to_allocate(size_t size) {
    return fail({Error::out_of_memory, "the heap has no room for {} bytes", static_cast<int64_t>(size)});
}

fxs_status blame_item(size_t index) {
    last_failure.item = index;
    return static_cast<fxs_status>(last_failure.status.error());
}

extern "C" const char* fxs_last_error() {
    if (last_failure.is_written) return message.data();
    std::span<char> rest = message;
    if (last_failure.item) {
        const Status prefix(Error::none, "item {}: ", static_cast<int64_t>(*last_failure.item));
        rest = rest.subspan(prefix.write_message(rest));
    }
    if (const std::string_view name = bare(last_failure.name); !name.empty()) {
        *std::copy(name.begin(), name.end(), rest.data()) = ' ';
        rest = rest.subspan(name.size() + 1);
    }
    last_failure.status.write_message(rest);
    return message.data();
}

extern "C" const char* fxs_version() { return FIXSTEP_VERSION; }

}  // namespace fixstep::capi
