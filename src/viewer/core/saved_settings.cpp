#include "viewer/core/saved_settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "viewer/ui/option_rows.hpp"

namespace cleave::detail::inline viewer {

SavedSettings::SavedSettings(std::string_view text) {
    std::istringstream lines{std::string(text)};
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string name;
        int value = 0;
        if (!(words >> name >> value)) continue;
        for (const OptionRow& option : option_rows) {
            if (name == option.saved_as) option.set(saved_, value);
        }
    }
}

MenuSettings SavedSettings::with_flags(const ViewCommand& command) const {
    MenuSettings settings = saved_;
    settings.palette_lighting = !command.filtered;
    settings.things = command.view.things;
    settings.fullscreen = command.fullscreen;
    if (command.field)
        settings.field_of_view =
            std::clamp(static_cast<int>(*command.field), MenuSettings::min_fov, MenuSettings::max_fov);
    return settings;
}

bool SavedSettings::update(const MenuSettings& before, const MenuSettings& after) {
    bool has_changed = false;
    for (const OptionRow& option : option_rows) {
        if (option.saved_as.empty() || option.get(before) == option.get(after)) continue;
        option.set(saved_, option.get(after));
        has_changed = true;
    }
    return has_changed;
}

std::string SavedSettings::text() const {
    std::string text;
    for (const OptionRow& option : option_rows) {
        if (!option.saved_as.empty()) text += fmt::format("{} {}\n", option.saved_as, option.get(saved_));
    }
    return text;
}

}  // namespace cleave::detail::inline viewer
