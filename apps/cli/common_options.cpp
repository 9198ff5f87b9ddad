#include "common_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/select_maps.hpp"

#include "report.hpp"

namespace cleave::cli {

void declare_common(Flags& flags, CommonOptions& options) {
    flags.required_text("INPUT", "FILE", options.input, "A WAD, a PK3 or ZIP, or a folder");
    flags.repeated_text("--map", "NAMES", options.maps, "Only these maps: MAP01, MAP01,MAP07 or E1M1-E1M9");
    std::vector<std::pair<std::string, std::optional<Game>>> choices = {{"auto", std::nullopt}};
    for (const GameFacts& game : games) choices.emplace_back(game.word, game.game);
    flags.choice("--game", options.game, choices, "The game that the maps are for; auto tells it from the files");
    declare_running(flags, options);
}

void declare_running(Flags& flags, CommonOptions& options) {
    constexpr unsigned most_threads = 256;
    flags.count("--threads", options.threads, 0, most_threads, "Threads to use (default: one for each core)");
    flags.toggle("--json", options.json, "Print one JSON object a line on stdout");
    flags.toggle("-q,--quiet", options.quiet, "Print only results and failures");
}

Input open_input(const CommonOptions& options) {
    Input input = cleave::open_input(options.input, options.maps);
    for (const std::string& failure : input.failures) print_error(failure);
    for (MapLumps& map : input.maps) {
        if (options.game) map.game = options.game;
    }
    return input;
}

// Of two maps with one name the engine plays the later.
const MapLumps& only_map(const Input& input, std::string_view output) {
    const MapLumps& last = input.maps.back();
    if (std::ranges::all_of(input.maps, [&](const MapLumps& map) { return map.name() == last.name(); })) return last;
    throw Error({.file = input.archive->path()}, fmt::format("{} holds one map: choose one with --map. The maps are {}",
                                                             output, list_names(input.maps)));
}

}  // namespace cleave::cli
