#pragma once

#include <cstdio>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include <fixstep/formats/loaded.hpp>

namespace fixstep::cli {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

/// For the readers' resolver. It is a `Failure` if the file is also among the outputs.
formats::Loaded<std::string> read_input(const std::string& path, std::initializer_list<std::string> outputs = {});
/// Of a file that is larger than `most`, it gives a little more than that.
formats::Loaded<std::string> read_file_up_to(const std::string& path, size_t most);

/// A line on standard output that cannot command a terminal, whatever names it has.
void print_safely(const std::string& line);

/// A file that was named for two purposes is a `Failure`. An empty path names none.
void refuse_shared_files(std::initializer_list<std::pair<const char*, std::string>> purposes_and_paths);

/// Writes beside the file and replaces it only on `commit`, so that a failure leaves the old one.
class OutputFile {
public:
    explicit OutputFile(std::string path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    /// Makes what is written so far outlast a crash: under the file's own name, unless that would replace an old one.
    void keep();
    /// The last step that can run out of space. Close all outputs before committing any.
    void close();
    void commit();

private:
    [[noreturn]] void fail(std::error_code error) const;

    std::string path_;
    std::filesystem::path target_;
    std::filesystem::path draft_;  ///< Empty for a pipe or a device, which is written directly.
    std::unique_ptr<std::FILE, CloseFile> file_;
    bool replaces_ = false;
};

}  // namespace fixstep::cli
