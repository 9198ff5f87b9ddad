// Output of several files, written all or not at all.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "base/bytes.hpp"

namespace cleave {

// With links followed, whether or not the end of it exists.
std::filesystem::path real_path(const std::filesystem::path& path);
bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

// The path of `name` in `folder`. Throws if the name, or a link on the way, leads anywhere else.
std::string path_within(const std::filesystem::path& folder, const std::string& name);

// Each file is written in full when it is added, but nothing is replaced before `commit`. Without that, the folder is
// left as it was. Files may be added from any thread.
class FileBatch {
public:
    explicit FileBatch(std::filesystem::path folder);
    FileBatch(const FileBatch&) = delete;
    FileBatch& operator=(const FileBatch&) = delete;
    ~FileBatch();

    // Makes the folders that it needs, and returns the file's path. Throws as path_within does.
    std::string add(const std::string& name, std::span<const Bytes> parts);
    std::string add(const std::string& name, Bytes bytes);
    // For a path that the user gave, which may be a link to anywhere.
    void add_at(const std::string& path, std::span<const Bytes> parts);

    // Puts the files in place, in the order that they were added.
    void commit();

private:
    class Staged;

    void make_folders(const std::filesystem::path& path);

    std::filesystem::path folder_;
    std::mutex mutex_;  // guards the two below
    std::vector<std::unique_ptr<Staged>> files_;
    std::vector<std::filesystem::path> new_folders_;
};

}  // namespace cleave
