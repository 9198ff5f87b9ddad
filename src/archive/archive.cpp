#include "archive/archive.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "platform/paths.hpp"

namespace cleave::detail::inline archive {
namespace {

namespace fs = std::filesystem;

// The top folders that mean something to an engine, and so are never just a wrapper.
constexpr std::array<std::string_view, 14> engine_folders = {"MAPS",    "FLATS",  "TEXTURES", "PATCHES", "GRAPHICS",
                                                             "SPRITES", "HIRES",  "MUSIC",    "SOUNDS",  "COLORMAPS",
                                                             "ACS",     "VOXELS", "VOICES",   "FILTER"};

std::string with_forward_slashes(std::string_view name) {
    std::string path(name);
    std::ranges::replace(path, '\\', '/');
    std::size_t start = 0;
    while (path.compare(start, 2, "./") == 0) start += 2;
    return path.substr(start);
}

bool is_junk(std::string_view path) {
    for (std::size_t start = 0; start < path.size();) {
        const std::string_view part = path.substr(start, path.find('/', start) - start);
        if (part == "__MACOSX" || (part.starts_with('.') && part != "..") || upper_case(part) == "THUMBS.DB")
            return true;
        start += part.size() + 1;
    }
    return false;
}

std::vector<Member> members_of(const Zip& zip) {
    std::vector<Member> members;
    for (std::size_t index = 0; index < zip.entries.size(); ++index) {
        const std::string path = with_forward_slashes(zip.entries[index].name);
        if (!path.empty() && !path.ends_with('/') && !is_junk(path))
            members.push_back({path, member_path(path), index});
    }
    return members;
}

// Whether following this link would come back to it, as one to a folder above does.
bool is_symlink_cycle(const fs::path& link, const fs::path& top) {
    std::error_code unreadable;
    const fs::path target = fs::canonical(link, unreadable);
    fs::path above = top;
    for (const fs::path& part : link.lexically_relative(top)) {
        if (is_within(fs::canonical(above, unreadable), target)) return true;
        above /= part;
    }
    return false;
}

std::vector<std::string> files_below(const std::string& folder, Diagnostics& warnings) {
    std::error_code failure;
    std::vector<std::string> paths;
    std::size_t seen = 0;
    fs::recursive_directory_iterator file(folder, fs::directory_options::follow_directory_symlink, failure);
    for (; !failure && file != fs::recursive_directory_iterator(); file.increment(failure)) {
        std::error_code dangling;
        if (is_junk(file->path().filename().string())) {
            file.disable_recursion_pending();
        } else if (file->is_regular_file(dangling)) {
            paths.push_back(file->path().lexically_relative(folder).generic_string());
        } else if (file->is_symlink(dangling) &&
                   (!file->is_directory(dangling) || is_symlink_cycle(file->path(), folder))) {
            file.disable_recursion_pending();
            warnings.push_back(warning_at("left-out", {.file = file->path().string()},
                                          "left out, because this link is broken, or leads to a folder that holds it"));
        }
        // Folders count too, since a few links can lead to them by any number of ways.
        if (++seen > max_files_in_folder) {
            throw Error({.file = folder}, fmt::format("holds more than the limit of {} files", max_files_in_folder));
        }
    }
    if (failure) throw Error({.file = folder}, "cannot read the folder, or one inside it: " + failure.message());
    std::ranges::sort(paths);
    std::ranges::sort(warnings);
    return paths;
}

std::vector<Member> members_of_folder(const std::string& folder, const FileReader& reader, Diagnostics& warnings) {
    std::vector<std::string> paths = reader.in_memory_below(folder);
    if (paths.empty()) paths = files_below(folder, warnings);
    // Someone who names a project's maps/ folder means its files to name the maps.
    const std::string prefix = upper_case(reader.folder_name(folder)) == "MAPS" ? "MAPS/" : "";
    std::vector<Member> members;
    for (const std::string& path : paths) {
        if (!is_junk(path)) members.push_back({path, prefix + member_path(path)});
    }
    return members;
}

// Zipping a project's folder, and not its contents, puts everything one level too deep.
void strip_wrapper_folder(std::vector<Member>& members) {
    if (members.empty()) return;
    const std::string top(members.front().top_folder());
    if (top.empty() || std::ranges::find(engine_folders, top) != engine_folders.end()) return;
    if (!std::ranges::all_of(members, [&](const Member& member) { return member.top_folder() == top; })) return;
    for (Member& member : members) member.path.erase(0, top.size() + 1);
}

}  // namespace

std::string_view Member::top_folder() const {
    const std::size_t slash = path.find('/');
    return std::string_view{path}.substr(0, slash == std::string::npos ? 0 : slash);
}

std::string_view Member::stem() const {
    const std::string_view name = std::string_view{path}.substr(path.rfind('/') + 1);
    return name.substr(0, name.rfind('.'));
}

bool Member::is_root_wad() const {
    return top_folder().empty() && path.ends_with(".WAD");
}

bool Member::is_map_wad() const {
    return top_folder() == "MAPS" && path.find('/') == path.rfind('/') && path.ends_with(".WAD");
}

std::string member_path(std::string_view any_spelling) {
    const std::string path = upper_case(with_forward_slashes(any_spelling));
    return path.substr(std::min(path.find_first_not_of('/'), path.size()));
}

Archive::Archive(std::string path, FileReader reader) : path_(std::move(path)), reader_(std::move(reader)) {
    if (reader_.is_folder(path_)) {
        members_ = members_of_folder(path_, reader_, warnings_);
    } else {
        open_file(reader_.open(path_));
    }
    index_members();
    if (container_ != Container::folder) return;
    // Pictures, pages and packed copies may be what an earlier run put there.
    for (const Member& member : members_) {
        if (member.is_map_wad() || !kind_of_name(member.path)) reader_.protect(path_of(member));
    }
}

void Archive::index_members() {
    strip_wrapper_folder(members_);
    std::ranges::stable_sort(members_, {}, &Member::path);
    cache_ = std::vector<CachedMember>(members_.size());
}

Archive::Archive(Wad made, FileReader reader)
    : path_(made.path),
      reader_(std::move(reader)),
      container_(Container::wad),
      is_converted_(true),
      wad_(std::move(made)) {}

void Archive::open_file(const LazyBytes& file) {
    const FileKind kind = kind_of_content(file.slice(0, file_head_size).bytes());
    if (kind == FileKind::seven_zip || kind == FileKind::rar || kind == FileKind::gzip) {
        throw Error({.file = path_},
                    fmt::format("is {}, which cleave does not read: unpack it, or pack it as a ZIP", title(kind)));
    }
    container_ = kind == FileKind::zip ? Container::zip : Container::wad;
    if (container_ == Container::wad) {
        wad_ = parse_wad(file, path_);
    } else {
        zip_ = parse_zip(file, path_);
        members_ = members_of(zip_);
    }
}

std::string Archive::path_of(const Member& member) const {
    return path_ + (path_.empty() || path_.ends_with('/') ? "" : "/") + member.stored_path;
}

SharedBytes Archive::read(const Member& member) const {
    if (container_ == Container::folder) return reader_.read(path_of(member));
    return unpack(zip_.entries[member.zip_entry], {.file = path_of(member)});
}

const SharedBytes& Archive::contents(const Member& member) const {
    CachedMember& cached = cache_[static_cast<std::size_t>(&member - members_.data())];
    std::call_once(cached.read, [&] {
        try {
            cached.bytes = read(member);
        } catch (const Error& failure) {
            cached.failure = failure;
        }
    });
    if (cached.failure) throw Error(*cached.failure);
    return cached.bytes;
}

Wad Archive::wad_in(const Member& member) const {
    return parse_wad(contents(member), path_of(member));
}

ArchivePtr open_archive(const std::string& path, const FileReader& reader) {
    return std::make_shared<const Archive>(path, reader);
}

}  // namespace cleave::detail::inline archive
