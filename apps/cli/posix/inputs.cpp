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

}  // namespace cleave::cli
