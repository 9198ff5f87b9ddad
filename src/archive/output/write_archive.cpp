#include "archive/output/write_archive.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "archive/output/file_set.hpp"
#include "platform/paths.hpp"

namespace cleave::detail::inline archive {
namespace {

namespace fs = std::filesystem;

// An output that lies inside the input folder must not be copied into its own next version.
std::vector<const Member*> members_to_copy(const Archive& archive, const ChangedMembers& changed,
                                           const Destination& output) {
    const bool is_on_disk = output.output.memory() == nullptr;
    const fs::path to = is_on_disk ? real_path(output.path) : "";
    const bool may_overlap = is_on_disk && !is_within(real_path(archive.path()), to);
    std::vector<const Member*> members;
    for (const Member& member : archive.members()) {
        if (!may_overlap || !is_within(real_path(archive.path_of(member)), to)) {
            members.push_back(&member);
        } else if (changed.contains(&member)) {
            throw Error({.file = output.path}, "is where the input's maps lie; choose another output");
        }
    }
    return members;
}

SharedBytes new_contents(const Archive& archive, const ChangedMembers& changed, const Member& member) {
    const auto found = changed.find(&member);
    return found != changed.end() ? share(wad_bytes(found->second)) : archive.read(member);
}

// A ZIP can hold two entries of one name, and a folder cannot. Equal ones are one file.
void drop_repeated_entries(const Archive& archive, std::vector<const Member*>& members) {
    std::map<std::string, const ZipEntry*> by_name;
    std::vector<const Member*> kept;
    // The later is the one that an engine takes, and so the one that was built.
    std::ranges::reverse(members);
    for (const Member* member : members) {
        const ZipEntry& entry = archive.zip().entries[member->zip_entry];
        const auto [known, is_new] = by_name.emplace(member->stored_path, &entry);
        if (is_new) {
            kept.push_back(member);
        } else if (known->second->crc != entry.crc || known->second->size != entry.size) {
            throw Error({.file = archive.path_of(*member)},
                        "two different entries have this name, and a folder can hold only one; remove the other");
        }
    }
    members.assign(kept.rbegin(), kept.rend());
}

void warn_of_hidden_entries(const Archive& archive, const Output& output) {
    const std::vector<ZipEntry>& entries = archive.zip().entries;
    std::vector<bool> is_member(entries.size());
    for (const Member& member : archive.members()) is_member[member.zip_entry] = true;
    std::vector<std::string> hidden;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const std::string& name = entries[index].name;
        if (!is_member[index] && !name.ends_with('/') && !name.ends_with('\\')) hidden.push_back(name);
    }
    if (!hidden.empty())
        output.warn(
            warning_at("left-out", {.file = archive.path()}, "left out its hidden files: " + first_few(hidden)));
}

}  // namespace

Container container_for(const Archive& archive, const Destination& output) {
    if (archive.container() == Container::wad || output.is_input(archive.path())) return archive.container();
    if (output.is_folder()) return Container::folder;
    const std::optional<FileKind> named = kind_of_name(output.path);
    if (named == FileKind::pwad) return Container::wad;
    if (named == FileKind::zip) return Container::zip;
    if (archive.container() == Container::folder) require_folder_name(output);
    return archive.container();
}

void write_as_zip(const Archive& archive, const ChangedMembers& changed, const Destination& output, ThreadPool& pool) {
    Zip zip = archive.zip();
    if (archive.container() == Container::zip) {
        std::vector<const Member*> members;
        for (const auto& [member, wad] : changed) members.push_back(member);
        pool.for_each(members.size(), [&](std::size_t index) {
            ZipEntry& entry = zip.entries[members[index]->zip_entry];
            entry = repacked(std::move(entry), wad_bytes(changed.at(members[index])));
        });
    } else {
        const std::vector<const Member*> members = members_to_copy(archive, changed, output);
        zip.entries.resize(members.size());
        pool.for_each(members.size(), [&](std::size_t index) {
            const Member* member = members[index];
            zip.entries[index] = make_zip_entry(member->stored_path, new_contents(archive, changed, *member).bytes);
        });
    }
    write_zip(zip, output);
}

void write_as_folder(const Archive& archive, const ChangedMembers& changed, const Destination& output) {
    FileBatch batch(output);
    if (output.is_input(archive.path())) {
        for (const auto& [member, wad] : changed) {
            const ByteBuffer contents = wad_bytes(wad);
            const std::string path = archive.path_of(*member);
            Destination file = output.unnamed(path).rebuilding(path);
            file.is_named = member->is_map_wad();  // it is no game, whatever its header says
            batch.add_at(file, std::array{Bytes(contents)});
        }
        batch.commit();
        return;
    }
    std::vector<const Member*> members = members_to_copy(archive, changed, output);
    if (archive.container() == Container::zip) {
        drop_repeated_entries(archive, members);
        warn_of_hidden_entries(archive, output.output);
    }
    FileSet set = FileSet::of_whole_folder(batch);
    for (const Member* member : members) set.add(member->stored_path, new_contents(archive, changed, *member).bytes);
    set.commit();
}

}  // namespace cleave::detail::inline archive
