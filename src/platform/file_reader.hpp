#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cleave/options.hpp"
#include "platform/file_snapshot.hpp"

namespace cleave::detail::inline platform {

// Reads the files of one run and remembers them, so that no output replaces one. Copies share what they remember, and
// any thread may use them.
class FileReader {
public:
    // `eager` is for a program that keeps files open while they are edited.
    enum class Loading : std::uint8_t { lazy, eager };

    // A path is looked for among `in_memory` before the disk.
    explicit FileReader(Loading loading = Loading::lazy, std::vector<MemoryFile> in_memory = {});

    // A copy that also has this file, under exactly this path and in no folder.
    [[nodiscard]] FileReader with_file(std::string path, ByteBuffer bytes) const;

    // Both throw an Error that names the file.
    [[nodiscard]] SharedBytes read(const std::string& path) const;
    [[nodiscard]] LazyBytes open(const std::string& path) const;

    // Its first bytes, without remembering it.
    [[nodiscard]] ByteBuffer peek(const std::string& path, std::size_t size) const;

    [[nodiscard]] bool is_in_memory(const std::string& path) const;
    // The files in memory below a folder, by their paths from it, sorted.
    [[nodiscard]] std::vector<std::string> in_memory_below(const std::string& folder) const;
    // In memory or on the disk.
    [[nodiscard]] bool is_folder(const std::string& path) const;
    // Its own name, however the path spells it. Empty for the top of the files in memory.
    [[nodiscard]] std::string folder_name(const std::string& folder) const;
    // The names of the ordinary files in a folder, sorted. None if it cannot be read.
    [[nodiscard]] std::vector<std::string> names_in(const std::string& folder) const;
    // The same, by their spelling in capitals.
    using Listing = std::multimap<std::string, std::string>;
    [[nodiscard]] std::shared_ptr<const Listing> listing(const std::string& folder) const;
    // From now on each listing is made once. For a run over many inputs, which may all lie in one folder.
    void keep_listings() const;

    [[nodiscard]] bool has_read(FileId file) const;
    // For the files of an input that this run may have no need to read.
    void protect(std::string path) const;
    [[nodiscard]] bool is_protected(FileId file) const;
    // What was read under this very name. Null if nothing was, or its bytes are no longer in use.
    [[nodiscard]] std::shared_ptr<const FileSnapshot> snapshot(const std::string& path) const;

private:
    struct Record;

    [[nodiscard]] LazyBytes remembered(const std::string& path) const;

    Loading loading_;
    std::shared_ptr<Record> record_;
    std::optional<std::pair<std::string, SharedBytes>> own_file_;
};

}  // namespace cleave::detail::inline platform
