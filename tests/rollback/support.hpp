#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <ostream>
#include <string>
#include <vector>

#include "rollback/random_game.hpp"

namespace fixstep {

inline std::ostream& operator<<(std::ostream& stream, const Status& status) { return stream << status.message(); }

namespace testing {

using ByteString = std::vector<std::byte>;

inline Status status_of(const Status& status) { return status; }
template <class Value>
Status status_of(const Result<Value>& result) {
    return result.status();
}

MATCHER(IsOk, "is no error") {
    *result_listener << status_of(arg).message();
    return status_of(arg).ok();
}

MATCHER_P2(IsRefused, error, words, std::string("is refused with \"") + words + '"') {
    *result_listener << status_of(arg).message();
    return status_of(arg).error() == error && status_of(arg).message().find(words) != std::string::npos;
}

inline ByteString stored_form(const World& world) {
    ByteString bytes;
    store_snapshot(world, bytes);
    return bytes;
}

/// Ends the recording.
inline ByteString file_of(Recorder& recorder) {
    EXPECT_THAT(recorder.finish(), IsOk());
    const std::span<const std::byte> bytes = recorder.take_bytes();
    return {bytes.begin(), bytes.end()};
}

inline std::string describe(const std::optional<Difference>& difference) {
    return difference ? difference->message() : "none";
}

/// Runs `test(seed)` on each seed of a property test.
template <class Test>
void for_each_seed(int64_t quick_count, const Test& test) {
    for (uint64_t seed = first_seed(); seed < first_seed() + static_cast<uint64_t>(case_count(quick_count)); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        test(seed);
        if (::testing::Test::HasFailure()) return;
    }
}

}  // namespace testing

using testing::ByteString;
using testing::describe;
using testing::file_of;
using testing::for_each_seed;
using testing::IsOk;
using testing::IsRefused;
using testing::RandomGame;
using testing::stored_form;

}  // namespace fixstep
