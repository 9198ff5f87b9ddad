#include "platform/disk.hpp"

#include <filesystem>

#include "platform/paths.hpp"
#include "platform/windows/handles.hpp"
#include "platform/windows/utf16.hpp"

namespace cleave::detail::inline platform {
namespace {

namespace fs = std::filesystem;

bool means_absent(DWORD cause) {
    return cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND || cause == ERROR_INVALID_NAME ||
           cause == ERROR_DIRECTORY;
}

PathKind kind_by_attributes(DWORD attributes) {
    return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? PathKind::folder : PathKind::file;
}

PathKind kind_behind_links(const SystemPath& path) {
    if (path.is_device()) return PathKind::other;
    const Handle file = open_handle(path);
    if (!file) return means_absent(GetLastError()) ? PathKind::absent : PathKind::unknown;
    BY_HANDLE_FILE_INFORMATION facts{};
    if (GetFileType(file.get()) != FILE_TYPE_DISK) return PathKind::other;
    return GetFileInformationByHandle(file.get(), &facts) ? kind_by_attributes(facts.dwFileAttributes)
                                                          : PathKind::unknown;
}

// A file of OneDrive's is a reparse point too, but stands for no other name.
bool is_link_entry(const WIN32_FIND_DATAW& entry) {
    return (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(entry.dwReserved0);
}

Handle start_search(const SystemPath& pattern, WIN32_FIND_DATAW& first) {
    const HANDLE search = FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &first, FindExSearchNameMatch, nullptr, 0);
    return {search == INVALID_HANDLE_VALUE ? nullptr : search, FindClose};
}

fs::path whole_path(const SystemPath& path) {
    const fs::path whole = path.plain();
    return whole.has_filename() ? whole : whole.parent_path();
}

}  // namespace

PathKind kind_at(const std::string& path) {
    return kind_behind_links(SystemPath(path));
}

bool is_link(const std::string& path) {
    WIN32_FIND_DATAW entry{};
    return start_search(SystemPath(path), entry) && is_link_entry(entry);
}

std::vector<FolderEntry> list_folder(const std::string& folder, std::error_code& failure) {
    const SystemPath path(folder.empty() ? "." : folder);
    std::vector<FolderEntry> entries;
    WIN32_FIND_DATAW entry{};
    const SystemPath pattern = path.child("*");
    const Handle search = start_search(pattern, entry);
    for (bool has_one = search != nullptr; has_one; has_one = FindNextFileW(search.get(), &entry) != 0) {
        const std::string name = from_utf16(entry.cFileName);
        if (name == "." || name == "..") continue;
        const bool leads_on = is_link_entry(entry);
        entries.push_back({name,
                           leads_on ? kind_behind_links(path.child(name)) : kind_by_attributes(entry.dwFileAttributes),
                           leads_on});
    }
    // An empty drive has not even a dot.
    const DWORD cause = GetLastError();
    failure = cause == ERROR_NO_MORE_FILES || cause == ERROR_FILE_NOT_FOUND ? std::error_code() : windows_error(cause);
    return entries;
}

std::error_code create_folders(const std::string& path) {
    std::vector<SystemPath> missing;
    for (fs::path folder = whole_path(SystemPath(path)); kind_at(folder.string()) != PathKind::folder;
         folder = folder.parent_path()) {
        if (path_exists(folder.string())) return std::make_error_code(std::errc::not_a_directory);
        if (is_top_folder(folder)) return windows_error(ERROR_PATH_NOT_FOUND);
        missing.emplace_back(folder.string());
    }
    for (; !missing.empty(); missing.pop_back()) {
        if (!CreateDirectoryW(missing.back().c_str(), nullptr) && GetLastError() != ERROR_ALREADY_EXISTS)
            return windows_error(GetLastError());
    }
    return {};
}

std::error_code remove_path(const std::string& path) {
    const SystemPath whole(path);
    const auto remove = kind_behind_links(whole) == PathKind::folder ? RemoveDirectoryW : DeleteFileW;
    return remove(whole.c_str()) || means_absent(GetLastError()) ? std::error_code() : windows_error(GetLastError());
}

bool is_held(const std::string& path) {
    const SystemPath whole(path);
    return !whole.is_device() && !open_handle(whole, GENERIC_READ) && is_sharing_failure(GetLastError());
}

std::string name_key(const std::string& name) {
    const std::wstring given = to_utf16(name);
    std::wstring capitals = given;
    const auto size = static_cast<int>(given.size());
    LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, given.data(), size, capitals.data(), size);
    return from_utf16(capitals);
}

// The part that exists gets the letter case that it has on the disk, and its long names for any like PROGRA~1.
fs::path real_path(const fs::path& path) {
    const SystemPath whole(path.empty() ? "." : path.string());
    if (whole.is_device()) return whole.plain();
    fs::path below;
    for (fs::path known = whole_path(whole);; known = known.parent_path()) {
        const Handle file = open_handle(SystemPath(known.string()));
        const std::optional<SystemPath> real = file ? SystemPath::of_handle(file.get()) : std::nullopt;
        if (real) return below.empty() ? whole_path(*real) : whole_path(*real) / below;
        if (is_top_folder(known)) return whole_path(whole);
        below = below.empty() ? known.filename() : known.filename() / below;
    }
}

bool is_same_file(const std::string& one, const std::string& other) {
    if (one == other) return true;
    const std::optional<FileStamp> first = file_stamp(one), second = file_stamp(other);
    if (first && second) return first->id == second->id;
    return name_key(real_path(one).string()) == name_key(real_path(other).string());
}

}  // namespace cleave::detail::inline platform
