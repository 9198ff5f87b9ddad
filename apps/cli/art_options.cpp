#include "art_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report.hpp"

namespace cleave::cli {

void declare_art(Flags& flags, ArtOptions& options) {
    flags.text("--iwad", "FILE", options.iwad, "The game's art (default: an IWAD from the usual places)");
    flags.repeated_text("--file", "PWAD", options.files, "More art, loaded after the IWAD; may be repeated");
}

void report_iwad(const LoadedArt& loaded) {
    if (loaded.was_searched_for && !loaded.iwad.empty()) print_note("Took the art from " + loaded.iwad);
    for (const std::string& failure : loaded.art.files().failures()) print_warning(failure);
}

void report_art(const LoadedArt& loaded) {
    report_iwad(loaded);
    const std::vector<std::string> missing = loaded.art.missing();
    if (missing.empty()) return;
    const char* advice = loaded.iwad.empty() ? "No IWAD was found: name one with --iwad, or set DOOMWADDIR"
                                             : "Name the files that hold it with --iwad and --file";
    print_warning(
        fmt::format("art is missing or unreadable, so placeholders stand in: {}. {}", first_few(missing), advice));
}

}  // namespace cleave::cli
