// What is on the disk. Ask here and not std::filesystem, which on Windows knows no long path, share or link.
#pragma once

#include <cstdint>
#include <string>
#include <system_error>
#include <vector>

namespace cleave::detail::inline platform {

#ifdef _WIN32
constexpr bool on_windows = true;
#else
constexpr bool on_windows = false;
#endif

// `other` is a pipe or a device.
enum class PathKind : std::uint8_t { absent, unknown, file, folder, other };

// Links are followed.
PathKind kind_at(const std::string& path);

inline bool path_exists(const std::string& path) {
    const PathKind kind = kind_at(path);
    return kind != PathKind::absent && kind != PathKind::unknown;
}

// A symbolic link or a junction, whether or not it leads anywhere.
bool is_link(const std::string& path);

struct FolderEntry {
    std::string name;
    PathKind kind = PathKind::unknown;  // behind any link
    bool is_link = false;
};

// In no order. An empty path is the current folder.
std::vector<FolderEntry> list_folder(const std::string& folder, std::error_code& failure);

inline std::vector<FolderEntry> list_folder(const std::string& folder) {
    std::error_code unreadable;
    return list_folder(folder, unreadable);
}

// With those above it. It is no failure if it is there already.
std::error_code create_folders(const std::string& path);
// A file or an empty folder. It is no failure if it is absent.
std::error_code remove_path(const std::string& path);

// Whether another program keeps this one from reading the file, as only Windows lets it.
bool is_held(const std::string& path);

// The same for any two names that the system takes for one: on Windows, the capitals of any script.
std::string name_key(const std::string& name);

}  // namespace cleave::detail::inline platform
