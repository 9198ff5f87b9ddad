#include "archive/output/file_batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/file_name.hpp"
#include "platform/disk.hpp"
#include "platform/paths.hpp"

namespace cleave::detail::inline archive {
namespace {

namespace fs = std::filesystem;

bool is_refused_by_windows(const fs::path& part) {
    return on_windows && part != ".." && is_special_on_windows(part.string());
}

}  // namespace

Destination within(const Destination& place, const std::string& name) {
    const fs::path folder(place.path);
    const fs::path below(name);
    const bool is_plain = !below.has_root_path() && std::ranges::count(below, fs::path("..")) == 0 &&
                          name.find('\0') == std::string::npos;
    if (is_plain && std::ranges::any_of(below, is_refused_by_windows))
        throw Error({.file = name}, "Windows allows no file of this name");
    if (!is_plain || (place.output.memory() == nullptr && !is_within(real_path(folder / below), real_path(folder)))) {
        std::string shown = name;
        std::ranges::replace(shown, '\0', '?');  // which would end the message
        throw Error({.file = shown},
                    fmt::format("its name, or a link, leads out of {}", folder.empty() ? "." : folder.string()));
    }
    return place.unnamed(path_from(place.path, name));
}

FileBatch::FileBatch(Destination folder) : folder_(std::move(folder)) {}

FileBatch::~FileBatch() {
    files_.clear();
    for (; !new_folders_.empty(); new_folders_.pop_back()) remove_path(new_folders_.back().string());
}

void FileBatch::make_folders(const fs::path& path) {
    if (!is_on_disk()) return;
    const std::scoped_lock lock(mutex_);
    std::vector<fs::path> missing;
    for (fs::path folder = path;
         !is_top_folder(folder) && kind_at(folder.string()) == PathKind::absent && !is_link(folder.string());
         folder = folder.parent_path())
        missing.push_back(folder);
    for (; !missing.empty(); missing.pop_back()) {
        // It may be there by now, or have been all along, if the path goes through "..".
        if (path_exists(missing.back().string())) continue;
        make_folder(missing.back().string());
        new_folders_.push_back(missing.back());
    }
}

std::string FileBatch::add(const std::string& name, std::span<const Bytes> parts) {
    const Destination file = within(folder_, name);
    make_folders(fs::path(file.path).parent_path());
    add_at(file, parts);
    return file.path;
}

std::string FileBatch::add(const std::string& name, Bytes bytes) {
    return add(name, std::span<const Bytes>(&bytes, 1));
}

void FileBatch::add_at(const Destination& destination, std::span<const Bytes> parts) {
    stop_if_interrupted();
    OutputFile file(destination, kind_of_file(parts.empty() ? Bytes{} : parts.front(), destination.path));
    file.append(parts);
    file.park();
    const std::scoped_lock lock(mutex_);
    files_.push_back(std::move(file));
}

void FileBatch::commit() {
    stop_if_interrupted();
    // One name may have been taken for a file and for a folder.
    for (const OutputFile& file : files_) {
        if (is_on_disk() && kind_at(file.path()) == PathKind::folder)
            throw Error({.file = file.path()}, "cannot write: Is a directory");
    }
    for (OutputFile& file : files_) file.publish();
    files_.clear();
    new_folders_.clear();
}

}  // namespace cleave::detail::inline archive
