// The files that the window writes: its settings and screenshots.
#pragma once

#include <string>

#include "image/png.hpp"

namespace cleave::detail::inline viewer {

// The text of view.cfg. It is not an error if that cannot be read or written.
std::string read_settings_file();
void write_settings_file(const std::string& text);

// To the first of STEM-001.png, STEM-002.png and so on that is free in the current folder. Returns that name.
std::string write_screenshot(const Image& image, const std::string& stem);

}  // namespace cleave::detail::inline viewer
