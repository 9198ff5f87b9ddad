// The settings that last from one run to the next. The host stores their text, a "name value" line for each.
#pragma once

#include <string>
#include <string_view>

#include "cleave/command.hpp"
#include "viewer/ui/menu.hpp"

namespace cleave::detail::inline viewer {

class SavedSettings {
public:
    // Lines that it cannot read are skipped, and values are clamped to their ranges.
    explicit SavedSettings(std::string_view text);

    // A flag wins over a saved value, and does not change it.
    [[nodiscard]] MenuSettings with_flags(const ViewCommand& command) const;

    // Takes each value that the user has changed. Returns whether any is one that is saved.
    bool update(const MenuSettings& before, const MenuSettings& after);
    [[nodiscard]] std::string text() const;

private:
    MenuSettings saved_;
};

}  // namespace cleave::detail::inline viewer
