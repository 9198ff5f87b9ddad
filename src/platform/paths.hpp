// Paths as wholes. libstdc++ takes Windows' \\server\share for the folder \server\share, so these stand in for the
// functions of std::filesystem::path that would lose the difference.
#pragma once

#include <filesystem>
#include <string>

namespace cleave::detail::inline platform {

// With links followed, whether or not the end of it exists.
std::filesystem::path real_path(const std::filesystem::path& path);

bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

// Whether two paths are spellings of one file, or links to it.
bool is_same_file(const std::string& one, const std::string& other);

// Whether a real path has no folder above it: it is the root, a drive or a share.
bool is_top_folder(const std::filesystem::path& real);

// One real path as it is named from another, or whole if it lies on another drive or share.
std::filesystem::path relative_path(const std::filesystem::path& real, const std::filesystem::path& folder);

// `path` itself if it is whole, or else `folder / path`.
std::string path_from(const std::string& folder, const std::string& path);

// With `/` between its parts on any system.
std::string generic_path(const std::filesystem::path& path);

// In `/`, or on Windows in `\` too.
bool ends_in_separator(const std::string& path);

// What the paths in a folder start with. A bare drive, such as D:, is that drive's current folder and not its root.
std::string folder_prefix(const std::string& folder);

}  // namespace cleave::detail::inline platform
