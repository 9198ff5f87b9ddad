#include <fmt/core.h>

#include "base/text.hpp"
#include "commands.hpp"
#include "commands/convert_map.hpp"
#include "common_options.hpp"
#include "convert_tiles.hpp"
#include "json_line.hpp"
#include "progress_line.hpp"
#include "project/write_input.hpp"
#include "report.hpp"

namespace cleave::detail::cli {
namespace {

struct ConvertOptions {
    CommonOptions common;
    std::string output;
    std::optional<MapFormat> format;
    ConvertTileOptions tiles;
};

struct Conversion {
    std::optional<ConvertedMap> converted;
    std::string failure;
};

void declare(Flags& flags, ConvertOptions& options) {
    declare_common(flags, options.common);
    flags.required_text("-o,--output", "FILE", options.output, "Where to write");
    flags.choice("--to", options.format,
                 {{"doom", MapFormat::doom}, {"hexen", MapFormat::hexen}, {"udmf", MapFormat::udmf}},
                 "The map format to write (default: udmf, and doom for tile maps)");
    declare_tile_conversion(flags, options.tiles);
}

void print_json(const MapLumps& map, const Conversion& conversion) {
    JsonLine line;
    line.text("map", map.name()).flag("converted", conversion.converted.has_value());
    if (conversion.converted) {
        std::vector<JsonLine> losses;
        for (const Loss& loss : conversion.converted->losses) {
            losses.emplace_back()
                .text("what", loss.what)
                .text("item", loss.noun)
                .integer("count", loss.count)
                .text("example", loss.example);
        }
        line.objects("losses", losses);
    } else {
        line.text("failure", conversion.failure);
    }
    line.print();
}

void print_warnings(const MapLumps& map, const ConvertedMap& converted, MapFormat format) {
    for (const Loss& loss : converted.losses) {
        print_warning(located(map.origin, fmt::format("for {} format, {}", title(format), describe(loss))));
    }
    for (const std::string& warning : converted.warnings) print_warning(warning);
}

int run(const ConvertOptions& options) {
    const CommonOptions& common = options.common;
    const ProgressLine progress("Converting", common);
    AnyInput input = open_input(common);
    if (input.tiles) return convert_tiles(input, common, options.tiles, options.format, options.output);
    warn_of_idle(common, {"--iwad", "--sprites", "--renumber"}, "here: it is for tile maps");
    const Destination output = prepare_rewrite(input, destination_for(options.output, input));
    const MapFormat format = options.format.value_or(MapFormat::udmf);
    ThreadPool pool(common.threads);
    const LoadOrder files = LoadOrder::of({input.archive});
    const MapInfos infos(files);
    std::vector<Conversion> conversions(input.maps.size());
    pool.for_each(conversions.size(), [&](std::size_t index) {
        const ProgressScope share(1, conversions.size());
        try {
            const MapLumps& map = input.maps[index];
            conversions[index].converted = convert_map(map, format, pool, {infos.rules_of(map.name()), &files});
        } catch (const Error& failure) {
            conversions[index].failure = failure.what();
        }
    });

    std::vector<NewLumps> replacements(conversions.size());
    std::size_t done = 0;
    for (std::size_t index = 0; index < conversions.size(); ++index) {
        const std::optional<ConvertedMap>& converted = conversions[index].converted;
        if (!converted) {
            print_error(conversions[index].failure);
            continue;
        }
        ++done;
        replacements[index] = converted->lumps;
        if (!common.quiet) print_warnings(input.maps[index], *converted, format);
    }
    if (done > 0) write_input(input, replacements, output, pool);
    report_output(output, common);
    for (std::size_t index = 0; common.json && index < conversions.size(); ++index)
        print_json(input.maps[index], conversions[index]);
    const std::size_t failed = conversions.size() - done;
    if (done > 0 && !common.quiet) {
        print_note(fmt::format("Wrote {}: {} in {} format{}", options.output, counted(done, "map"), title(format),
                               failed > 0 ? fmt::format("; {} copied unconverted", counted(failed, "map")) : ""));
    }
    return failed > 0 || !input.failures.empty() ? exit_bad_input : exit_done;
}

}  // namespace

Command convert_command() {
    return make_command<ConvertOptions>(
        {.name = "convert",
         .summary = "Convert maps between Doom format, Hexen format and UDMF, or tile maps to a WAD",
         .examples = "  cleave convert castle.wad -o text.wad\n"
                     "  cleave convert castle.wad --map MAP07 --to hexen -o hexen.wad\n"
                     "  cleave convert GAMEMAPS.WL1 --palette wolfpal.lmp -o wolf.wad"},
        declare, run);
}

}  // namespace cleave::detail::cli
