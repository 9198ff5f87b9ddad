#include "convert_tiles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <vector>

#include "art_options.hpp"
#include "base/text.hpp"
#include "json_line.hpp"
#include "report.hpp"
#include "wolf3d/convert/tile_wad.hpp"

namespace cleave::detail::cli {

void declare_tile_conversion(Flags& flags, ConvertTileOptions& options) {
    flags.text("--iwad", "FILE", options.iwad, "Tile maps: the Doom II to play them with (default: the usual places)");
    flags.toggle("--sprites", options.sprites,
                 "Tile maps: keep the objects' pictures; Chocolate Doom then needs -merge");
    flags.toggle("--renumber", options.renumber, "Tile maps: name the chosen levels from MAP01");
}

int convert_tiles(const AnyInput& input, const CommonOptions& common, const ConvertTileOptions& options,
                  std::optional<MapFormat> format, const std::string& output) {
    if (format.value_or(MapFormat::doom) != MapFormat::doom) {
        throw Error({.file = common.input}, "tile maps are written in Doom format: convert that WAD again for another");
    }
    if (upper_case(std::filesystem::path(output).extension().string()) != ".WAD") {
        throw Error({.file = output}, "tile maps are written as a WAD, so the name must end in .wad");
    }
    const ArchivePtr iwad = open_iwad_for(options.iwad, *input.archive, tile_map_label(0));
    if (!iwad) {
        throw Error(
            {.file = common.input},
            "the WAD must list its IWAD's textures, and none was found: name Doom II or Freedoom 2 with --iwad");
    }
    const Destination destination = destination_for(output, input);
    require_safe(destination, FileKind::pwad);

    std::vector<const TileMap*> maps;
    for (const MapLumps& map : input.maps) maps.push_back(input.tile_map(map));
    ThreadPool pool(common.threads);
    const TileWad made = tile_wad(maps, *input.tile_art, {iwad, options.sprites, options.renumber}, pool);
    write_wad(made.wad, destination);

    for (const TileWad::Map& map : made.maps) {
        if (!common.json) break;
        JsonLine()
            .text("map", map.name)
            .flag("converted", true)
            .integer("slot", map.slot)
            .objects("losses", {})
            .print();
    }
    if (!common.quiet) {
        for (const std::string& warning : made.warnings) print_warning(warning);
        if ((options.renumber ? std::ssize(maps) - 1 : maps.back()->slot) >= vanilla_map_count) {
            print_warning(
                "the original engine plays no map after MAP32: choose up to 32 with --map, and add --renumber");
        }
        print_note(fmt::format("Wrote {}: {}. Play it with -iwad {} {} {}", output, counted(maps.size(), "map"),
                               iwad->path(), options.sprites ? "-merge" : "-file", output));
    }
    return input.failures.empty() ? exit_done : exit_bad_input;
}

}  // namespace cleave::detail::cli
