#pragma once

#include <functional>
#include <map>

#include "archive/output/file_batch.hpp"

namespace cleave::detail::inline archive {

// The files that cleave names for itself around one output: a model's textures, a laser folder, numbered pictures. A
// hidden record of their checksums tells the next run which of them are still as they were written, and so may be
// replaced or deleted. Files may be added from any thread.
class FileSet {
public:
    // `main_file` is a name in the batch's folder, such as castle.gltf. The record lies beside it as .castle.cleave.
    FileSet(FileBatch& batch, const std::string& main_file) : FileSet(batch, main_file, false) {}
    // For a copy of an archive. An engine would load a NAME.bak, so whatever is in the way is kept in .replaced/.
    static FileSet of_whole_folder(FileBatch& batch) { return {batch, "files", true}; }

    // Names are from the main file's folder, and each call returns the path. If a file that has been changed is in the
    // way, it is kept as NAME.bak. But where the set was never written it is a stranger's, and this throws.
    std::string add(const std::string& name, std::span<const Bytes> parts);
    std::string add(const std::string& name, Bytes bytes);
    // For a file that users are meant to change: theirs stays in place of this one.
    void add_unless_changed(const std::string& name, Bytes bytes);

    // Commits the batch. Then deletes the other files whose names `is_numbered`, which an earlier and larger output
    // left, unless they have been changed or are a stranger's. The batch's Output is warned of all that is kept.
    void commit(const std::function<bool(const std::string& name)>& is_numbered = {});

private:
    struct Checksum {
        std::uint32_t crc = 0;
        std::uint64_t size = 0;

        bool operator==(const Checksum&) const = default;
    };

    // Names that the system takes for one are one.
    struct NameOrder {
        bool operator()(const std::string& one, const std::string& other) const;
    };
    using Checksums = std::map<std::string, Checksum, NameOrder>;

    FileSet(FileBatch& batch, const std::string& main_file, bool is_whole_folder);

    static Checksum checksum_of(std::span<const Bytes> parts);

    [[nodiscard]] std::string in_batch(const std::string& name) const { return (folder_ / name).generic_string(); }
    [[nodiscard]] std::string path_of(const std::string& name) const;
    [[nodiscard]] bool is_unchanged(const std::string& name, const std::optional<Checksum>& coming = {}) const;
    std::string add_recorded(const std::string& name, std::span<const Bytes> parts, Checksum checksum);
    void set_aside(const std::string& name);
    [[nodiscard]] std::vector<std::string> leftovers(const std::function<bool(const std::string&)>& is_numbered) const;
    void warn_of(std::vector<std::string> names, const std::string& fate) const;

    FileBatch* batch_;
    std::filesystem::path folder_;  // within the batch's
    std::string record_name_;
    bool is_whole_folder_, was_written_ = false;
    Checksums before_;
    std::mutex mutex_;  // guards the three below
    Checksums now_;
    std::vector<std::string> kept_, set_aside_;
};

// Whether `name` is `before`, then two or more digits, then `after`.
bool is_numbered_name(std::string_view name, std::string_view before, std::string_view after);

}  // namespace cleave::detail::inline archive
