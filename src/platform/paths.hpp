#pragma once

#include <filesystem>
#include <string>

namespace cleave::detail::inline platform {

// With links followed, whether or not the end of it exists.
std::filesystem::path real_path(const std::filesystem::path& path);

bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

// Whether two paths are spellings of one file, or links to it.
bool is_same_file(const std::string& one, const std::string& other);

}  // namespace cleave::detail::inline platform
