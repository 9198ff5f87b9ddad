#include "platform/paths.hpp"

#include <algorithm>

#include "platform/disk.hpp"

namespace cleave::detail::inline platform {
namespace {

namespace fs = std::filesystem;

constexpr const char* path_separators = on_windows ? "/\\" : "/";

// The \\server\share that starts a path on Windows, or nothing.
std::string share_of(const std::string& path) {
    if (!on_windows || path.find_first_not_of(path_separators) != 2) return "";
    const std::size_t server_end = path.find_first_of(path_separators, 2);
    return server_end == std::string::npos ? path : path.substr(0, path.find_first_of(path_separators, server_end + 1));
}

}  // namespace

bool is_within(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(path, folder).in2 == folder.end();
}

bool is_top_folder(const fs::path& real) {
    return !real.has_relative_path() || share_of(real.string()) == real.string();
}

fs::path relative_path(const fs::path& real, const fs::path& folder) {
    const bool is_elsewhere = name_key(share_of(real.string())) != name_key(share_of(folder.string()));
    return is_elsewhere ? real : real.lexically_proximate(folder);
}

std::string path_from(const std::string& folder, const std::string& path) {
    if (!share_of(path).empty()) return path;
    std::string joined = (fs::path(folder) / path).string();
    // The separator is the user's, so that a command with no `\` in it reports the same paths on every system.
    if ((folder + path).find('\\') == std::string::npos) std::ranges::replace(joined, '\\', '/');
    return joined;
}

std::string generic_path(const fs::path& path) {
    std::string text = path.generic_string();
    if (!share_of(path.string()).empty() && !text.starts_with("//")) text.insert(0, 1, '/');
    return text;
}

bool ends_in_separator(const std::string& path) {
    return !path.empty() && path.find_last_of(path_separators) == path.size() - 1;
}

std::string folder_prefix(const std::string& folder) {
    const bool is_bare_drive = on_windows && folder.size() == 2 && folder.ends_with(':');
    return folder.empty() || is_bare_drive || ends_in_separator(folder) ? folder : folder + '/';
}

}  // namespace cleave::detail::inline platform
