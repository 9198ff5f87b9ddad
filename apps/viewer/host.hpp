#pragma once

#include "cli/command_line.hpp"
#include "viewer/core/loading.hpp"

namespace cleave::detail::inline viewer {

// With the settings of the input's project. It prints their warnings.
ViewerOptions viewer_options(const cli::Request& request);

// Runs the viewer in a window until the user quits. Throws if the first level cannot be shown.
void run_in_window(const ViewerOptions& options, const cli::Request& request);

// --screenshot and --time.
void run_single_view(const ViewerOptions& options, const cli::Request& request);

// As far as --quiet allows.
void print_diagnostics(const Diagnostics& diagnostics, const cli::Request& request);

}  // namespace cleave::detail::inline viewer
