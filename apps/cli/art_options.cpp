#include "art_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report.hpp"

namespace cleave::detail::cli {

void declare_art(Flags& flags, ArtOptions& options) {
    flags.text("--iwad", "FILE", options.iwad, "The game's art (default: an IWAD from the usual places)");
    flags.repeated_text("--file", "PWAD", options.files, "More art, loaded after the IWAD; may be repeated");
}

void report_iwad(std::span<const LoadedArt> arts) {
    std::set<std::string> failures;
    for (const LoadedArt& loaded : arts) {
        if (loaded.was_searched_for && !loaded.iwad.empty()) print_note("Took the art from " + loaded.iwad);
        for (std::string& failure : loaded.art.files().failures()) failures.insert(std::move(failure));
    }
    std::ranges::for_each(failures, print_warning);
}

void report_art(std::span<const LoadedArt> arts) {
    report_iwad(arts);
    std::set<std::string> missing;
    for (const LoadedArt& loaded : arts) {
        for (std::string& name : loaded.art.missing()) missing.insert(std::move(name));
    }
    if (missing.empty()) return;
    const char* advice = arts.front().iwad.empty() ? "No IWAD was found: name one with --iwad, or set DOOMWADDIR"
                                                   : "Name the files that hold it with --iwad and --file";
    print_warning(fmt::format("art is missing or unreadable, so placeholders stand in: {}. {}",
                              first_few({missing.begin(), missing.end()}), advice));
}

}  // namespace cleave::detail::cli
