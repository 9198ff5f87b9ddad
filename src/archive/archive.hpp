// A WAD, a ZIP, a 7z archive or a folder, told apart by content.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "archive/codecs/seven_zip.hpp"
#include "archive/member.hpp"
#include "archive/wad.hpp"
#include "archive/zip.hpp"

namespace cleave::detail::inline archive {

enum class Container : std::uint8_t { wad, zip, folder, seven_zip };

constexpr std::size_t max_files_in_folder = 200'000;
// Archives in archives: how many may lie around one, and how many one file or folder may hold in all.
constexpr std::size_t max_archive_nesting = 3, max_inner_archives = 256;

// An input is searched for its maps. Any other archive that is laid out as a PK3 is taken as it is. A listing
// has only the members' stored paths, and reads no file of a folder.
enum class Purpose : std::uint8_t { resources, input, listing };

class Archive;
using ArchivePtr = std::shared_ptr<const Archive>;

// It may be read from any thread.
class Archive {
public:
    // Reads the list of contents, and what it takes to find the mod among them. Throws if the list cannot be read.
    // A .deh or .bex file opens as a WAD with that DEHACKED lump.
    explicit Archive(std::string path, FileReader reader = FileReader(), Purpose purpose = Purpose::resources);
    // A WAD that was converted from files of another kind, and so exists only in memory.
    Archive(Wad made, FileReader reader);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] Container container() const { return container_; }
    [[nodiscard]] bool is_converted() const { return is_converted_; }
    [[nodiscard]] const FileReader& reader() const { return reader_; }
    // The links in a folder that could not be followed, and the WADs that are not loaded.
    [[nodiscard]] const Diagnostics& warnings() const { return warnings_; }
    // Each is empty for the other containers.
    [[nodiscard]] const Wad& wad() const { return wad_; }
    [[nodiscard]] const Zip& zip() const { return zip_; }
    [[nodiscard]] const SevenZip* seven_zip() const { return seven_zip_ ? &*seven_zip_ : nullptr; }
    // Sorted by their whole paths. Hidden files and those that macOS adds are left out.
    [[nodiscard]] const std::vector<Member>& members() const { return members_; }
    // The archives, WADs and patches that are loaded after its own files, in that order for each folder.
    [[nodiscard]] const std::vector<const Member*>& loaded() const { return loaded_; }

    // For messages: "castle.pk3/maps/map01.wad".
    [[nodiscard]] std::string path_of(const Member& member) const;
    // These take one of members(), and throw if it cannot be read. `contents` keeps the bytes for the next call.
    [[nodiscard]] SharedBytes read(const Member& member) const;
    [[nodiscard]] const SharedBytes& contents(const Member& member) const;
    [[nodiscard]] Wad wad_in(const Member& member) const;
    // For one whose role is `archive`.
    [[nodiscard]] const ArchivePtr& inner(const Member& member) const;

private:
    struct CachedMember {
        std::once_flag read;
        SharedBytes bytes;
        std::optional<Error> failure;
        ArchivePtr inner;
    };
    struct Budget;

    Archive(const Archive& outer, const Member& member, Budget& budget);

    void open_file(const LazyBytes& file, Budget& budget);
    void index_members(Purpose purpose, Budget& budget);
    void open_inner(const Member& member, Budget& budget);
    [[nodiscard]] bool holds_maps() const;
    [[nodiscard]] bool holds_maps(const Member& member) const;
    [[nodiscard]] CachedMember& cached(const Member& member) const;

    std::string path_;
    FileReader reader_;
    Container container_ = Container::folder;
    bool is_converted_ = false;
    Wad wad_;
    Zip zip_;
    std::optional<SevenZip> seven_zip_;
    std::size_t nesting_ = 0;
    std::vector<Member> members_;
    std::vector<const Member*> loaded_;
    Diagnostics warnings_;
    mutable std::vector<CachedMember> cache_;
};

ArchivePtr open_archive(const std::string& path, const FileReader& reader = FileReader(),
                        Purpose purpose = Purpose::resources);

}  // namespace cleave::detail::inline archive
