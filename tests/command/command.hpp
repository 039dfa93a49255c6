#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <string>

namespace fixstep {

/// Runs the real command through the shell, in a folder of the test's own.
class Command : public testing::Test {
protected:
    struct Outcome {
        int status;
        std::string out, error;
    };

    void SetUp() override {
        std::string pattern = testing::TempDir() + "fixstep-XXXXXX";
        ASSERT_NE(mkdtemp(pattern.data()), nullptr);
        root_ = pattern;
        std::filesystem::create_directory(root_ / "work");
    }
    void TearDown() override { std::filesystem::remove_all(root_); }

    void write(const std::string& name, const std::string& text) const {
        std::ofstream(root_ / "work" / name, std::ios::binary) << text;
    }

    [[nodiscard]] std::string read(const std::string& name) const {
        std::ifstream stream(root_ / "work" / name, std::ios::binary);
        return {std::istreambuf_iterator<char>(stream), {}};
    }

    [[nodiscard]] std::set<std::string> files() const {
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(root_ / "work")) {
            names.insert(entry.path().filename().string());
        }
        return names;
    }

    /// In the script, $fixstep is the command and $source the project's folder.
    [[nodiscard]] Outcome shell(const std::string& script) const {
        const std::string line = "cd '" + root_.string() +
                                 "/work'; fixstep='" FIXSTEP_COMMAND "'; source='" FIXSTEP_SOURCE_DIR "'; (" + script +
                                 ") >../out 2>../error";
        const int status = std::system(line.c_str());
        return {WEXITSTATUS(status), read("../out"), read("../error")};
    }

    /// Returns the standard output of a run that must succeed in silence.
    std::string run(const std::string& arguments) const {  // NOLINT(modernize-use-nodiscard)
        const Outcome outcome = shell("\"$fixstep\" run " + arguments);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.error, "");
        return outcome.out;
    }

private:
    std::filesystem::path root_;
};

}  // namespace fixstep
