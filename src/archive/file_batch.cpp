#include "archive/file_batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <random>
#include <utility>

#include "archive/write_archive.hpp"
#include "base/draft_file.hpp"
#include "base/file.hpp"
#include "base/file_name.hpp"

namespace cleave {
namespace {

namespace fs = std::filesystem;

// A draft leaves nothing behind even after a kill, but it is an open file, and a process may have few.
constexpr int most_open_drafts = 512;
std::atomic<int> open_drafts = 0;

[[noreturn]] void refuse_writing(const std::string& path, const std::error_code& cause) {
    throw Error({.file = path}, "cannot write: " + cause.message());
}

bool is_plain_part(const fs::path& part) {
    constexpr bool on_windows = fs::path::preferred_separator == '\\';
    return part != ".." && !(on_windows && is_special_on_windows(part.string()));
}

}  // namespace

fs::path real_path(const fs::path& path) {
    std::error_code failure;
    fs::path real = fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, failure), failure);
    // That stops at a link to nothing, through which a file can still be made.
    constexpr int most_links = 40;
    std::error_code absent;
    for (int links = 0; !failure && fs::is_symlink(real, absent); ++links) {
        real = fs::weakly_canonical(real.parent_path() / fs::read_symlink(real, absent), failure);
        if (links == most_links) failure = std::make_error_code(std::errc::too_many_symbolic_link_levels);
    }
    if (failure) refuse_writing(path.string(), failure);
    return real.has_filename() ? real : real.parent_path();
}

bool is_within(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(path, folder).in2 == folder.end();
}

std::string path_within(const fs::path& folder, const std::string& name) {
    const fs::path below(name);
    const bool is_plain =
        !below.has_root_path() && std::ranges::all_of(below, is_plain_part) && name.find('\0') == std::string::npos;
    if (!is_plain || !is_within(real_path(folder / below), real_path(folder))) {
        std::string shown = name;
        std::ranges::replace(shown, '\0', '?');  // which would end the message
        throw Error({.file = shown},
                    fmt::format("its name, or a link, leads out of {}", folder.empty() ? "." : folder.string()));
    }
    return (folder / below).string();
}

// A whole file that waits for its name: a draft if it can be one, or else under a hidden name beside its place.
class FileBatch::Staged {
public:
    explicit Staged(std::string path) : path_(std::move(path)) {}
    Staged(const Staged&) = delete;
    Staged& operator=(const Staged&) = delete;
    ~Staged() {
        if (draft_) --open_drafts;
        std::error_code ignored;
        if (!hidden_.empty()) fs::remove(hidden_, ignored);
    }

    void write(std::span<const Bytes> parts) {
        if (open_drafts < most_open_drafts) draft_ = DraftFile::open(path_);
        if (!draft_) return write_hidden(parts);
        ++open_drafts;
        draft_->append(parts);
    }

    void refuse_folder() const {
        std::error_code absent;
        if (fs::is_directory(path_, absent)) refuse_writing(path_, std::make_error_code(std::errc::is_a_directory));
    }

    void publish() {
        if (draft_) draft_->publish({});
        if (hidden_.empty()) return;
        std::error_code failure;
        fs::rename(hidden_, real_path(path_), failure);
        if (failure) refuse_writing(path_, failure);
        hidden_.clear();
    }

private:
    void write_hidden(std::span<const Bytes> parts) {
        std::error_code ignored;
        const fs::file_status old = fs::status(path_, ignored);
        if (fs::exists(old) && !fs::is_regular_file(old)) return write_file(path_, parts);  // a pipe cannot wait
        if (fs::exists(old) && !std::ofstream(fs::path(path_), std::ios::app))
            refuse_writing(path_, std::make_error_code(std::errc::permission_denied));
        std::random_device random;
        hidden_ = real_path(path_).parent_path() / fmt::format(".cleave-{:08x}{:08x}.tmp", random(), random());
        try {
            write_file(hidden_.string(), parts);
        } catch (const Error& failure) {
            throw Error(path_ + std::string(failure.what()).substr(hidden_.string().size()));
        }
        if (fs::exists(old)) fs::permissions(hidden_, old.permissions() & fs::perms::all, ignored);
    }

    std::string path_;
    std::unique_ptr<DraftFile> draft_;
    fs::path hidden_;
};

FileBatch::FileBatch(fs::path folder) : folder_(std::move(folder)) {}

FileBatch::~FileBatch() {
    files_.clear();
    std::error_code in_use;
    for (; !new_folders_.empty(); new_folders_.pop_back()) fs::remove(new_folders_.back(), in_use);
}

void FileBatch::make_folders(const fs::path& path) {
    const std::scoped_lock lock(mutex_);
    fs::path folder;
    for (const fs::path& part : path) {
        folder /= part;
        std::error_code absent;
        if (fs::symlink_status(folder, absent).type() != fs::file_type::not_found) continue;
        make_folder(folder.string());
        new_folders_.push_back(folder);
    }
}

std::string FileBatch::add(const std::string& name, std::span<const Bytes> parts) {
    std::string path = path_within(folder_, name);
    make_folders(fs::path(path).parent_path());
    add_at(path, parts);
    return path;
}

std::string FileBatch::add(const std::string& name, Bytes bytes) {
    return add(name, std::span<const Bytes>(&bytes, 1));
}

void FileBatch::add_at(const std::string& path, std::span<const Bytes> parts) {
    auto file = std::make_unique<Staged>(path);
    file->write(parts);
    const std::scoped_lock lock(mutex_);
    files_.push_back(std::move(file));
}

void FileBatch::commit() {
    // One name may have been taken for a file and for a folder.
    for (const auto& file : files_) file->refuse_folder();
    for (const auto& file : files_) file->publish();
    files_.clear();
    new_folders_.clear();
}

}  // namespace cleave
