#include "archive/write_archive.hpp"

#include <algorithm>
#include <filesystem>

#include "archive/file_batch.hpp"

namespace cleave {
namespace {

namespace fs = std::filesystem;

// An output that lies inside the input folder must not be copied into its own next version.
std::vector<const Member*> members_to_copy(const Archive& archive, const std::string& output) {
    const fs::path from = real_path(archive.path());
    const fs::path to = real_path(output);
    std::vector<const Member*> members;
    for (const Member& member : archive.members()) {
        if (!is_within(to, from) || !is_within(from / member.stored_path, to)) members.push_back(&member);
    }
    return members;
}

}  // namespace

bool names_folder(const std::string& path) {
    std::error_code absent;
    return path.ends_with('/') || fs::is_directory(path, absent);
}

void make_folder(const std::string& path) {
    std::error_code failure;
    fs::create_directories(path, failure);
    if (failure) throw Error({.file = path}, "cannot make the folder: " + failure.message());
}

Container container_for(const Archive& archive, const std::string& output) {
    std::error_code absent;
    if (archive.container() == Container::wad || fs::equivalent(archive.path(), output, absent))
        return archive.container();
    if (names_folder(output)) return Container::folder;
    const std::string extension = upper_case(fs::path(output).extension().string());
    if (extension == ".WAD") return Container::wad;
    for (const char* zip : {".PK3", ".ZIP", ".IPK3", ".PKE", ".PKZ"}) {
        if (extension == zip) return Container::zip;
    }
    return archive.container();
}

void write_as_zip(const Archive& archive, const ChangedMembers& changed, const std::string& output, Workers& workers) {
    Zip zip = archive.zip();
    if (archive.container() == Container::zip) {
        std::vector<const Member*> members;
        for (const auto& [member, wad] : changed) members.push_back(member);
        workers.for_each(members.size(), [&](std::size_t index) {
            ZipEntry& entry = zip.entries[members[index]->zip_entry];
            entry = repacked(std::move(entry), wad_bytes(changed.at(members[index])));
        });
    } else {
        const std::vector<const Member*> members = members_to_copy(archive, output);
        zip.entries.resize(members.size());
        workers.for_each(members.size(), [&](std::size_t index) {
            const Member* member = members[index];
            const SharedBytes contents =
                changed.contains(member) ? share(wad_bytes(changed.at(member))) : archive.read(*member);
            zip.entries[index] = make_zip_entry(member->stored_path, contents.bytes);
        });
    }
    write_zip(zip, output);
}

void write_as_folder(const Archive& archive, const ChangedMembers& changed, const std::string& output) {
    std::vector<const Member*> members;
    if (real_path(output) == real_path(archive.path())) {
        for (const auto& [member, wad] : changed) members.push_back(member);
    } else {
        members = members_to_copy(archive, output);
    }
    FileBatch batch(output);
    for (const Member* member : members) {
        const auto found = changed.find(member);
        const SharedBytes contents = found != changed.end() ? share(wad_bytes(found->second)) : archive.read(*member);
        batch.add(member->stored_path, contents.bytes);
    }
    batch.commit();
}

}  // namespace cleave
