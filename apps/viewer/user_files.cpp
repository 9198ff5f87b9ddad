#include "user_files.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <memory>

#include "platform/disk.hpp"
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
    try {
        return std::string(as_text(read_file(settings_path()).bytes));
    } catch (const Error&) {
        return "";
    }
}

void write_settings_file(const std::string& text) {
    try {
        write_file(settings_path(), as_bytes(text));
    } catch (const Error&) {
        // The old file is intact, and the new settings still hold for this run.
    }
}

std::string write_screenshot(const Image& image, const std::string& stem) {
    for (int count = 1;; ++count) {
        std::string name = fmt::format("{}-{:03}.png", stem, count);
        if (path_exists(name)) continue;
        write_file(name, encode_png(image.width, image.height, image.pixels));
        return name;
    }
}

}  // namespace cleave::detail::inline viewer
