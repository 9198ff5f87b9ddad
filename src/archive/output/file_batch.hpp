// Output of several files, written all or not at all.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "archive/output/output.hpp"
#include "platform/interrupts.hpp"

namespace cleave::detail::inline archive {

// The file `name` in the folder `place`. Throws if the name, or a link on the way, leads anywhere else.
Destination within(const Destination& place, const std::string& name);

// Each file is written in full when it is added, but nothing is replaced before `commit`. Without that, the folder is
// left as it was. Files may be added from any thread.
class FileBatch {
public:
    explicit FileBatch(Destination folder);
    FileBatch(const FileBatch&) = delete;
    FileBatch& operator=(const FileBatch&) = delete;
    ~FileBatch();

    [[nodiscard]] const Destination& folder() const { return folder_; }
    [[nodiscard]] bool is_on_disk() const { return folder_.output.memory() == nullptr; }

    // Makes the folders that it needs, and returns the file's path. Throws as `within` does.
    std::string add(const std::string& name, std::span<const Bytes> parts);
    std::string add(const std::string& name, Bytes bytes);
    // For a path that the user gave or that was read, which may be a link to anywhere.
    void add_at(const Destination& destination, std::span<const Bytes> parts);

    // Puts the files in place, in the order that they were added.
    void commit();

private:
    void make_folders(const std::filesystem::path& path);

    InterruptGuard guard_;
    Destination folder_;
    std::mutex mutex_;  // guards the two below
    std::vector<OutputFile> files_;
    std::vector<std::filesystem::path> new_folders_;
};

}  // namespace cleave::detail::inline archive
