// The options that are a matter of habit last from one run to the next. Failing to keep them is no error.
#pragma once

#include "viewer/ui/menu.hpp"

namespace cleave::detail::inline viewer {

MenuSettings read_saved_settings();
void save_settings(const MenuSettings& settings);

}  // namespace cleave::detail::inline viewer
