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

// The archive that this member is, if it is loaded and could be read.
const Archive* inner_of(const Archive& archive, const Member& member) {
    try {
        return member.role == Member::Role::archive ? archive.inner(member).get() : nullptr;
    } catch (const Error&) {
        return nullptr;
    }
}

bool is_changed(const Archive& archive, const ChangedMembers& changed, const Member& member) {
    const Archive* inner = inner_of(archive, member);
    if (inner == nullptr) return changed.contains(&member);
    return std::ranges::any_of(inner->members(), [&](const Member& each) { return is_changed(*inner, changed, each); });
}

std::vector<const Member*> changed_members(const Archive& archive, const ChangedMembers& changed) {
    std::vector<const Member*> members;
    for (const Member& member : archive.members()) {
        if (is_changed(archive, changed, member)) members.push_back(&member);
    }
    return members;
}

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
        } else if (is_changed(archive, changed, member)) {
            throw Error({.file = output.path}, "is where the input's maps lie; choose another output");
        }
    }
    return members;
}

Zip changed_zip(const Archive& archive, const ChangedMembers& changed, ThreadPool& pool);

SharedBytes new_contents(const Archive& archive, const ChangedMembers& changed, const Member& member) {
    if (!is_changed(archive, changed, member)) return archive.read(member);
    const Archive* inner = inner_of(archive, member);
    if (inner == nullptr) return share(wad_bytes(changed.at(&member)));
    ThreadPool alone(1);
    return share(zip_bytes(changed_zip(*inner, changed, alone)));
}

Zip changed_zip(const Archive& archive, const ChangedMembers& changed, ThreadPool& pool) {
    Zip zip = archive.zip();
    const std::vector<const Member*> members = changed_members(archive, changed);
    pool.for_each(members.size(), [&](std::size_t index) {
        ZipEntry& entry = zip.entries[members[index]->entry];
        entry = repacked(std::move(entry), new_contents(archive, changed, *members[index]).bytes);
    });
    return zip;
}

Zip seven_zip_as_zip(const Archive& archive, const ChangedMembers& changed, ThreadPool& pool) {
    const std::vector<SevenZip::Entry>& entries = archive.seven_zip()->entries();
    std::vector<const Member*> members(entries.size());
    for (const Member& member : archive.members()) members[member.entry] = &member;
    Zip zip{.entries = std::vector<ZipEntry>(entries.size())};
    pool.for_each(entries.size(), [&](std::size_t index) {
        const std::string& name = entries[index].name;
        const SharedBytes contents = members[index] != nullptr
                                         ? new_contents(archive, changed, *members[index])
                                         : archive.seven_zip()->unpack(index, {.file = archive.path(), .lump = name});
        zip.entries[index] = make_zip_entry(name, contents.bytes);
    });
    return zip;
}

Zip folder_as_zip(const Archive& archive, const ChangedMembers& changed, const Destination& output, ThreadPool& pool) {
    const std::vector<const Member*> members = members_to_copy(archive, changed, output);
    Zip zip{.entries = std::vector<ZipEntry>(members.size())};
    pool.for_each(members.size(), [&](std::size_t index) {
        const Member* member = members[index];
        zip.entries[index] = make_zip_entry(member->stored_path, new_contents(archive, changed, *member).bytes);
    });
    return zip;
}

void refuse_inner_seven_zip(const Archive& archive, const ChangedMembers& changed) {
    for (const Member* member : changed_members(archive, changed)) {
        const Archive* inner = inner_of(archive, *member);
        if (inner == nullptr) continue;
        if (inner->container() == Container::seven_zip) {
            throw Error({.file = inner->path()},
                        "is a 7z (PK7) archive, which cleave does not write: name it alone as the input, with a PK3 "
                        "or a folder as the output");
        }
        refuse_inner_seven_zip(*inner, changed);
    }
}

// A ZIP can hold two entries of one name, and a folder cannot. Equal ones are one file.
void drop_repeated_entries(const Archive& archive, std::vector<const Member*>& members) {
    std::map<std::string, const ZipEntry*> by_name;
    std::vector<const Member*> kept;
    // The later is the one that an engine takes, and so the one that was built.
    std::ranges::reverse(members);
    for (const Member* member : members) {
        const ZipEntry& entry = archive.zip().entries[member->entry];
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

template <class Entry>
void warn_of_hidden_entries(const Archive& archive, const std::vector<Entry>& entries, const Output& output) {
    std::vector<bool> is_member(entries.size());
    for (const Member& member : archive.members()) is_member[member.entry] = true;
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

void require_writable(const Archive& archive, std::span<const Member* const> wads, const Destination& output) {
    if (container_for(archive, output) == Container::seven_zip) {
        throw Error({.file = archive.path()},
                    "is a 7z (PK7) archive, which cleave does not write: name a PK3 or a folder as the output",
                    output.option);
    }
    if (archive.seven_zip() != nullptr && container_for(archive, output) != Container::wad) {
        const std::vector<SevenZip::Entry>& entries = archive.seven_zip()->entries();
        if (const auto link = std::ranges::find_if(entries, &SevenZip::Entry::is_link); link != entries.end()) {
            throw Error({.file = archive.path(), .lump = link->name},
                        "is a link, which a copy would lose: unpack the archive, and name its folder as the input");
        }
    }
    ChangedMembers changed;
    for (const Member* wad : wads) changed.try_emplace(wad);
    refuse_inner_seven_zip(archive, changed);
}

void write_as_zip(const Archive& archive, const ChangedMembers& changed, const Destination& output, ThreadPool& pool) {
    switch (archive.container()) {
        case Container::zip:
            return write_zip(changed_zip(archive, changed, pool), output);
        case Container::seven_zip:
            return write_zip(seven_zip_as_zip(archive, changed, pool), output);
        default:
            return write_zip(folder_as_zip(archive, changed, output, pool), output);
    }
}

void write_as_folder(const Archive& archive, const ChangedMembers& changed, const Destination& output) {
    FileBatch batch(output);
    if (output.is_input(archive.path())) {
        for (const Member* member : changed_members(archive, changed)) {
            const SharedBytes contents = new_contents(archive, changed, *member);
            const std::string path = archive.path_of(*member);
            Destination file = output.unnamed(path).rebuilding(path);
            file.is_named = member->is_map_wad();  // it is no game, whatever its header says
            batch.add_at(file, std::array{contents.bytes});
        }
        batch.commit();
        return;
    }
    std::vector<const Member*> members = members_to_copy(archive, changed, output);
    if (archive.container() == Container::zip) {
        drop_repeated_entries(archive, members);
        warn_of_hidden_entries(archive, archive.zip().entries, output.output);
    }
    if (const SevenZip* packed = archive.seven_zip()) warn_of_hidden_entries(archive, packed->entries(), output.output);
    FileSet set = FileSet::of_whole_folder(batch);
    for (const Member* member : members) set.add(member->stored_path, new_contents(archive, changed, *member).bytes);
    set.commit();
}

}  // namespace cleave::detail::inline archive
