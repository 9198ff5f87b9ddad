// A WAD, a ZIP or a folder, told apart by content.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "archive/wad.hpp"
#include "archive/zip.hpp"

namespace cleave::detail::inline archive {

enum class Container : std::uint8_t { wad, zip, folder };

constexpr std::size_t max_files_in_folder = 200'000;

// A file in a ZIP or a folder.
struct Member {
    std::string stored_path;  // below the archive's top, with forward slashes
    std::string path;         // what an engine calls it: in capitals, and without a folder that wraps everything
    std::size_t zip_entry = 0;

    // "FLATS" for FLATS/WET/POOL.PNG, and empty at the root.
    [[nodiscard]] std::string_view top_folder() const;
    // "POOL".
    [[nodiscard]] std::string_view stem() const;
    // One of the WADs that are loaded along with the archive.
    [[nodiscard]] bool is_root_wad() const;
    // MAPS/NAME.WAD, which holds the map NAME.
    [[nodiscard]] bool is_map_wad() const;
};

// A path as a Member spells it.
std::string member_path(std::string_view any_spelling);

// It may be read from any thread.
class Archive {
public:
    // Reads the list of contents alone. Throws if that fails.
    explicit Archive(std::string path, FileReader reader = FileReader());
    // A WAD that was converted from files of another kind, and so exists only in memory.
    Archive(Wad made, FileReader reader);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] Container container() const { return container_; }
    [[nodiscard]] bool is_converted() const { return is_converted_; }
    [[nodiscard]] const FileReader& reader() const { return reader_; }
    // The links in a folder that could not be followed.
    [[nodiscard]] const Diagnostics& warnings() const { return warnings_; }
    // Each is empty for the other containers.
    [[nodiscard]] const Wad& wad() const { return wad_; }
    [[nodiscard]] const Zip& zip() const { return zip_; }
    // Sorted by path. Hidden files and those that macOS adds are left out.
    [[nodiscard]] const std::vector<Member>& members() const { return members_; }

    // For messages: "castle.pk3/maps/map01.wad".
    [[nodiscard]] std::string path_of(const Member& member) const;
    // These take one of members(), and throw if it cannot be read. `contents` keeps the bytes for the next call.
    [[nodiscard]] SharedBytes read(const Member& member) const;
    [[nodiscard]] const SharedBytes& contents(const Member& member) const;
    [[nodiscard]] Wad wad_in(const Member& member) const;

private:
    struct CachedMember {
        std::once_flag read;
        SharedBytes bytes;
        std::optional<Error> failure;
    };

    void open_file(const LazyBytes& file);
    void index_members();

    std::string path_;
    FileReader reader_;
    Container container_ = Container::folder;
    bool is_converted_ = false;
    Wad wad_;
    Zip zip_;
    std::vector<Member> members_;
    Diagnostics warnings_;
    mutable std::vector<CachedMember> cache_;
};

using ArchivePtr = std::shared_ptr<const Archive>;
ArchivePtr open_archive(const std::string& path, const FileReader& reader = FileReader());

}  // namespace cleave::detail::inline archive
