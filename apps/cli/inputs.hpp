// The words of a command line that name files.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cleave::cli {

// Windows' shells leave `*` and `?` to the program. There this gives what matches, sorted, and throws if nothing does.
// Any other word stands for itself.
std::vector<std::string> files_named_by(const std::string& word);

bool is_on_disk(const std::string& path);

// Nothing unless it is an ordinary file.
std::optional<std::uintmax_t> size_on_disk(const std::string& path);

}  // namespace cleave::cli
