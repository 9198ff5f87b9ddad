#include "common_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "base/suggest.hpp"
#include "project/select_maps.hpp"
#include "report.hpp"

namespace cleave::detail::cli {
namespace {

void declare_game(Flags& flags, CommonOptions& options) {
    std::vector<std::string> words = {"auto"};
    for (const GameInfo& game : games) words.emplace_back(game.word);
    for (const Dialect dialect : {Dialect::wolf, Dialect::spear, Dialect::noah})
        words.emplace_back(dialect_name(dialect));
    const auto choose = [&options, words](std::size_t index) {
        options.tiles.dialect = dialect_named(words[index]);
        options.game = index > 0 && !options.tiles.dialect ? std::optional(games[index - 1].game) : std::nullopt;
    };
    flags.one_of("--game", words, words.front(), choose,
                 "The game that the maps are for; auto tells it from the files");
}

// Its message, if the file is absent, ends with the neighbour that may have been meant.
AnyInput open_or_suggest(const CommonOptions& options) {
    namespace fs = std::filesystem;
    try {
        return open_any_input(options.input, options.maps, options.tiles);
    } catch (const Error& failure) {
        const fs::path path(options.input);
        std::error_code problem;
        if (fs::exists(path, problem)) throw;
        std::vector<std::string> neighbours;
        for (fs::directory_iterator entry(path.has_parent_path() ? path.parent_path() : ".", problem), end;
             !problem && entry != end; entry.increment(problem)) {
            neighbours.push_back(entry->path().filename().string());
        }
        std::ranges::sort(neighbours);
        throw Error(failure.what() + did_you_mean(path.filename().string(), neighbours));
    }
}

}  // namespace

void declare_common(Flags& flags, CommonOptions& options) {
    flags.required_text("INPUT", "FILE", options.input,
                        "A WAD, a PK3 or ZIP, a folder, or tile maps (GAMEMAPS or MAPTEMP)");
    flags.repeated_text("--map", "NAMES", options.maps,
                        "Only these maps: MAP01, MAP01,MAP07 or E1M1-E1M9; tile maps also by slot, as 0-9");
    declare_game(flags, options);
    flags.text("--palette", "FILE", options.tiles.palette, "Tile maps: the VSWAP's colours (default: plain colours)");
    declare_running(flags, options);
}

void declare_running(Flags& flags, CommonOptions& options) {
    constexpr unsigned most_threads = 256;
    flags.note_given(options.given);
    flags.count("--threads", options.threads, 0, most_threads, "Threads to use (default: one for each core)");
    flags.toggle("--json", options.json, "Print one JSON object a line on stdout");
    flags.toggle("-q,--quiet", options.quiet, "Print only results and failures");
}

AnyInput open_input(const CommonOptions& options) {
    AnyInput input = open_or_suggest(options);
    if (input.tiles && options.game) {
        throw Error({.file = options.input}, "holds tile maps, so --game must be wolf, spear or noah");
    }

    for (const std::string& warning : input.warnings) {
        if (!options.quiet) print_warning(warning);
    }
    for (const std::string& failure : input.failures) print_error(failure);
    for (MapLumps& map : input.maps) {
        if (options.game) map.game = options.game;
    }
    return input;
}

AnyInput open_played_maps(const CommonOptions& options) {
    AnyInput input = open_input(options);
    for (const std::string& warning : drop_replaced_maps(input)) {
        if (!options.quiet) print_warning(warning);
    }
    if (input.tiles) warn_of_idle(options, {"--iwad"}, "to tile maps, which bring their own art");
    return input;
}

Destination destination_for(const std::string& path, const Input& input) {
    return {path, Output(input.archive->reader())};
}

void report_output(const Destination& destination, const CommonOptions& options) {
    if (!options.quiet) std::ranges::for_each(destination.output.warnings(), print_warning);
}

void warn_of_idle(const CommonOptions& options, const std::vector<std::string>& flags, std::string_view when) {
    for (const std::string& flag : flags) {
        if (!options.quiet && options.given.contains(flag))
            print_warning(fmt::format("{} does nothing {}", flag, when));
    }
}

const MapLumps& only_map(const Input& input, std::string_view output) {
    if (input.maps.size() == 1) return input.maps.front();
    throw Error({.file = input.archive->path()}, fmt::format("{} holds one map: choose one with --map. The maps are {}",
                                                             output, list_names(input.maps)));
}

}  // namespace cleave::detail::cli
