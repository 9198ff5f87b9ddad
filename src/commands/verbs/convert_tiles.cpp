#include <fmt/core.h>

#include <vector>

#include "base/text.hpp"
#include "commands/verbs/verbs.hpp"
#include "project/load_art.hpp"
#include "wolf3d/convert/tile_wad.hpp"

namespace cleave::detail::inline commands {

void convert_tiles(Run& run, const ConvertCommand& command) {
    const Project& project = run.project;
    const Input input = run.input();
    if (command.to.value_or(MapFormat::doom) != MapFormat::doom) {
        throw bad_option("to", "tile maps are written in Doom format: convert that WAD again for another");
    }
    if (!has_extension(command.output, ".wad")) {
        throw bad_option("output", "tile maps are written as a WAD, so the name must end in .wad");
    }
    const ArchivePtr iwad = open_iwad_for(project, tile_map_label(0));
    if (!iwad) {
        throw Error({.file = project.path()},
                    "the WAD must list its IWAD's textures, and none was found: name Doom II or Freedoom 2", "iwad");
    }
    const Destination output = run.destination(command.output);
    require_safe(output, FileKind::pwad);

    std::vector<const TileMap*> maps;
    for (const MapLumps& map : input.maps) maps.push_back(project.tile_map(map));
    const TileWad made = tile_wad(maps, project.tile_art(), {iwad, command.sprites, command.renumber}, run.pool);
    write_wad(made.wad, output);

    for (const TileWad::Map& map : made.maps) {
        run.add_json(
            JsonLine().text("map", map.name).flag("converted", true).integer("slot", map.slot).objects("losses", {}));
    }
    run.add(made.warnings);
    if ((command.renumber ? std::ssize(maps) - 1 : maps.back()->slot) >= vanilla_map_count) {
        run.add(warning_at("engine-limit", {},
                           "the original engine plays no map after MAP32: choose up to 32 maps, and number them anew",
                           "renumber"));
    }
    run.note(fmt::format("Wrote {}: {}. Play it with -iwad {} {} {}", output.path, counted(maps.size(), "map"),
                         iwad->path(), command.sprites ? "-merge" : "-file", output.path));
}

}  // namespace cleave::detail::inline commands
