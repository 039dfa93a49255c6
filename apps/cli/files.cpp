#include "files.hpp"

#include <array>
#include <cerrno>
#include <random>
#include <span>

#include "failure.hpp"

namespace fixstep::cli {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

bool is_stream(const std::string& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored);
}

fs::path resolved(const std::string& path) {
    std::error_code error;
    const fs::path whole = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? fs::path(path) : whole;
}

/// Whether two paths lead to one file on disk, be it there yet or not. An empty path leads to none.
bool is_same_file(const std::string& first, const std::string& second) {
    return !first.empty() && !second.empty() && !is_stream(first) && resolved(first) == resolved(second);
}

}  // namespace

formats::Loaded<std::string> read_input(const std::string& path, std::initializer_list<std::string> outputs) {
    for (const std::string& output : outputs) {
        if (is_same_file(output, path)) throw Failure(output, "is an input, so it is not replaced");
    }
    std::error_code error;
    if (fs::file_size(path, error) > formats::max_file_bytes && !error)
        return formats::Problem{
            path, {}, "the file is larger than " + std::to_string(formats::max_file_bytes >> 20) + " MiB"};
    return read_file_up_to(path, formats::max_file_bytes);
}

formats::Loaded<std::string> read_file_up_to(const std::string& path, size_t most) {
    const auto refusal = [&] { return formats::Problem{path, {}, "cannot be read: " + last_error().message()}; };
    const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rb"));
    if (!file) return refusal();
    std::string bytes;
    std::array<char, 1 << 16> block{};
    // Reading just past the limit is enough for a reader to refuse the file.
    while (bytes.size() <= most && std::feof(file.get()) == 0) {
        bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
        if (std::ferror(file.get()) != 0) return refusal();
    }
    return bytes;
}

void print_safely(const std::string& line) { std::puts(formats::Problem{{}, {}, line}.message().c_str()); }

void refuse_shared_files(std::initializer_list<std::pair<const char*, std::string>> purposes_and_paths) {
    for (const auto& later : purposes_and_paths) {
        for (const auto& [purpose, path] : std::span(purposes_and_paths.begin(), &later)) {
            if (is_same_file(path, later.second))
                throw Failure(later.second, std::string("cannot be both ") + purpose + " and " + later.first);
        }
    }
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)), target_(resolved(path_)) {
    std::error_code ignored;
    const fs::file_status old = fs::status(target_, ignored);
    replaces_ = fs::exists(old);
    if (fs::is_directory(old)) fail(std::make_error_code(std::errc::is_a_directory));
    // A rename would replace a read-only file without asking.
    if (fs::is_regular_file(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
        fail(std::make_error_code(std::errc::permission_denied));
    }
    if (is_stream(path_)) {
        file_.reset(std::fopen(path_.c_str(), "wb"));
    } else {
        draft_ = target_.parent_path() / (".fixstep-" + std::to_string(std::random_device()()) + ".part");
        file_.reset(std::fopen(draft_.string().c_str(), "wbx"));
    }
    if (!file_) fail(last_error());
    if (fs::is_regular_file(old)) fs::permissions(draft_, old.permissions(), ignored);
}

OutputFile::~OutputFile() {
    file_.reset();
    std::error_code ignored;
    fs::remove(draft_, ignored);
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail(last_error());
}

void OutputFile::keep() {
    if (std::fflush(file_.get()) != 0) fail(last_error());
    if (replaces_) return;
    commit();
    draft_.clear();
}

void OutputFile::close() {
    if (std::fclose(file_.release()) != 0) fail(last_error());
}

void OutputFile::commit() {
    std::error_code error;
    if (!draft_.empty()) fs::rename(draft_, target_, error);
    if (error) fail(error);
}

void OutputFile::fail(std::error_code error) const { throw Failure(path_, "cannot be written: " + error.message()); }

}  // namespace fixstep::cli
