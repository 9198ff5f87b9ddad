#include "archive/write_archive.hpp"

#include <algorithm>
#include <filesystem>

namespace cleave {
namespace {

namespace fs = std::filesystem;

// With links followed, whether or not the end of it exists.
fs::path real_path(const fs::path& path) {
    std::error_code failure;
    const fs::path real = fs::weakly_canonical(fs::absolute(path, failure), failure);
    if (failure) throw Error({.file = path.string()}, "cannot write: " + failure.message());
    return real.has_filename() ? real : real.parent_path();
}

bool is_within(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(path, folder).in2 == folder.end();
}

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

fs::path place_in(const fs::path& folder, const Archive& archive, const Member& member) {
    const fs::path name(member.stored_path);
    const bool is_plain = !name.has_root_path() && std::ranges::find(name, fs::path("..")) == name.end() &&
                          member.stored_path.find('\0') == std::string::npos;
    if (!is_plain || !is_within(real_path(folder / name), folder)) {
        throw Error({.file = archive.path_of(member)},
                    "its name, or a link, leads out of " + folder.string() + ", so nothing was written");
    }
    return folder / name;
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
    const fs::path folder = real_path(output);
    std::vector<const Member*> members;
    if (folder == real_path(archive.path())) {
        for (const auto& [member, wad] : changed) members.push_back(member);
    } else {
        members = members_to_copy(archive, output);
    }
    std::vector<fs::path> places;
    for (const Member* member : members) {
        places.push_back(place_in(folder, archive, *member));
        // A damaged entry is found now, and not when half of the files are written.
        if (archive.container() == Container::zip && !changed.contains(member)) std::ignore = archive.read(*member);
    }
    for (std::size_t index = 0; index < members.size(); ++index) {
        make_folder(places[index].parent_path().string());
        if (const auto found = changed.find(members[index]); found != changed.end()) {
            write_wad(found->second, places[index].string());
        } else {
            write_file(places[index].string(), archive.read(*members[index]).bytes);
        }
    }
}

}  // namespace cleave
