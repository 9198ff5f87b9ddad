// The syntax of a settings file. The TOML library, which is slow to compile, stays in this one file.
#pragma once

#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "base/error.hpp"

namespace cleave::detail::inline commands {

constexpr std::size_t max_settings_size = 64 << 10;

struct Setting {
    std::string table;  // empty at the top of the file
    std::string key;
    std::vector<std::string> values;  // as a user would type them; one, unless it is an array
    bool is_array = false;
    std::size_t line = 0, table_line = 0;
};

// In the order of the file. Throws if it is too large, is not TOML, or holds what no option could take.
std::vector<Setting> parse_settings(Bytes bytes, const std::string& path);

Error settings_error(const std::string& path, std::size_t line, const std::string& problem);

}  // namespace cleave::detail::inline commands
