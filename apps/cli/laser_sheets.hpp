// The part of `cleave laser` that concerns the sheets: their flags and their report.
#pragma once

#include <cstddef>
#include <string>

#include "command_line.hpp"
#include "laser/folder.hpp"

namespace cleave::detail::cli {

struct SheetFlags {
    SheetOptions sheet;
    std::string size = "600x300";
    double gap = 0;
    std::size_t preset = 0;
    std::string colours;
};

void declare_sheets(Flags& flags, SheetFlags& options);

// Both throw if the flags cannot be read.
SheetOptions sheet_options(const SheetFlags& flags, bool is_exact);
Preset chosen_preset(const SheetFlags& flags);

void print_sheets(const LaserFolder& contents, const SheetOptions& options);

}  // namespace cleave::detail::cli
