#include "user_files.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <memory>
#include <sstream>

#include "platform/file.hpp"

namespace cleave::detail::inline viewer {
namespace {

// Empty if the user has no folder for settings.
std::string settings_path() {
    const std::unique_ptr<char, void (*)(void*)> folder(SDL_GetPrefPath("", "cleave"), SDL_free);
    return folder ? fmt::format("{}view.cfg", folder.get()) : "";
}

}  // namespace

std::string read_settings_file() {
    std::ostringstream text;
    text << std::ifstream(settings_path()).rdbuf();
    return text.str();
}

void write_settings_file(const std::string& text) {
    try {
        write_file(settings_path(), as_bytes(text));
    } catch (const Error&) {
        // The old file is intact, and the new settings still hold for this run.
    }
}

std::string write_screenshot(const Image& image, const std::string& stem) {
    std::error_code unknown;
    for (int count = 1;; ++count) {
        std::string name = fmt::format("{}-{:03}.png", stem, count);
        if (std::filesystem::exists(name, unknown)) continue;
        write_file(name, encode_png(image.width, image.height, image.pixels));
        return name;
    }
}

}  // namespace cleave::detail::inline viewer
