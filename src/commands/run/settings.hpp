// A project's cleave.toml: finding it, and setting options from it.
#pragma once

#include <optional>

#include "cleave/command.hpp"

namespace cleave::detail::inline commands {

// See the public apply_settings.
std::optional<Diagnostic> apply_project_settings(Task& task, const SettingsOptions& options);

}  // namespace cleave::detail::inline commands
