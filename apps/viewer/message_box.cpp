#include "message_box.hpp"

#include <SDL_messagebox.h>

namespace cleave::detail::inline viewer {

void show_notice(const std::string& text) {
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_INFORMATION, "cleave", text.c_str(), nullptr);
}

void show_failure(const std::string& text) {
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "cleave cannot show that", text.c_str(), nullptr);
}

}  // namespace cleave::detail::inline viewer
