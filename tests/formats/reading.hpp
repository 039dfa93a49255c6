#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <string>

#include <fixstep/formats.hpp>
#include <fixstep/math/text.hpp>

namespace fixstep::formats {

using Files = std::map<std::string, std::string>;

inline Resolver resolver_of(Files files) {
    return [files = std::move(files)](const std::string& path) -> Loaded<std::string> {
        const auto found = files.find(path);
        if (found == files.end()) return Problem{path, {}, "is missing"};
        return found->second;
    };
}

inline Loaded<Scene> try_scene(const std::string& text) {
    return load_scene("s.toml", resolver_of({{"s.toml", text}}));
}

template <class Value>
std::string message_of(const Loaded<Value>& loaded) {
    return loaded ? "accepted" : loaded.problem().message();
}

template <class Value>
Value accepted(Loaded<Value> loaded) {
    EXPECT_EQ(message_of(loaded), "accepted");
    return loaded ? std::move(*loaded) : Value();
}

}  // namespace fixstep::formats
