#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include <fixstep/formats/loaded.hpp>

namespace fixstep::cli {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

/// The readers' resolver.
formats::Loaded<std::string> read_file(const std::string& path);

/// Whether two paths lead to one file on disk, be it there yet or not.
bool is_same_file(const std::string& first, const std::string& second);

/// Writes beside the file and replaces it only on `commit`, so that a failure leaves the old one.
class OutputFile {
public:
    explicit OutputFile(std::string path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    /// The last step that can run out of space. Close all outputs before committing any.
    void close();
    void commit();

private:
    [[noreturn]] void fail(std::error_code error) const;

    std::string path_;
    std::filesystem::path target_;
    std::filesystem::path draft_;  ///< Empty for a pipe or a device, which is written directly.
    std::unique_ptr<std::FILE, CloseFile> file_;
};

}  // namespace fixstep::cli
