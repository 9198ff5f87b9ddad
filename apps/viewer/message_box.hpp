// For a user who has no terminal. Each returns when its box is closed.
#pragma once

#include <string>

namespace cleave::detail::inline viewer {

void show_notice(const std::string& text);
void show_failure(const std::string& text);

}  // namespace cleave::detail::inline viewer
