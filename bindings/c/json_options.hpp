// Options to and from JSON.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "json.hpp"

namespace cleave::c {

// Sets those that the object names, and returns their names. `text` may be null.
std::vector<std::string> set_options(const std::vector<Option>& options, const char* text);

Json schema_of(const std::vector<Option>& options);

// For the few that the C++ interface takes as arguments.
Option flag_option(std::string_view name, bool& value, std::string_view help);
Option text_option(std::string_view name, std::string_view placeholder, std::string& value, std::string_view help);
Option choice_option(std::string_view name, const std::vector<std::string_view>& choices, std::string& value,
                     std::string_view help);

[[noreturn]] void refuse_option(std::string_view option, const std::string& problem);

}  // namespace cleave::c
