#include "cli/inputs.hpp"

#include <filesystem>

namespace cleave::cli {

std::vector<std::string> files_named_by(const std::string& word) {
    return {word};
}

bool is_on_disk(const std::string& path) {
    std::error_code absent;
    return std::filesystem::exists(path, absent);
}

std::optional<std::uintmax_t> size_on_disk(const std::string& path) {
    std::error_code no_file;
    const std::uintmax_t size = std::filesystem::file_size(path, no_file);
    return no_file ? std::nullopt : std::optional(size);
}

}  // namespace cleave::cli
