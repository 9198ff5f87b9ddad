// --iwad and --file, for every subcommand that needs art.
#pragma once

#include "command_line.hpp"
#include "project/load_art.hpp"

namespace cleave::detail::cli {

void declare_art(Flags& flags, ArtOptions& options);

// Which IWAD the search chose, and which files could not be read.
void report_iwad(std::span<const LoadedArt> arts);

// Once the work is done: that, and one warning for all the missing art.
void report_art(std::span<const LoadedArt> arts);

}  // namespace cleave::detail::cli
