#include <fmt/core.h>

#include "base/text.hpp"
#include "commands/convert_map.hpp"
#include "commands/run/map_loop.hpp"
#include "commands/verbs/verbs.hpp"
#include "game/maps/map_info.hpp"
#include "project/write_input.hpp"

namespace cleave::detail::inline commands {
namespace {

void declare_convert(OptionList& list, ConvertCommand& command, OpenOptions& open) {
    declare_input(list, open);
    list.output("FILE", command.output, "Where to write");
    declare_map_format(list, command.to);
    list.input_path("iwad", open.iwad,
                    "The maps' game, or the Doom II to play tile maps with (default: the usual places)");
    list.flag("sprites", command.sprites, "Tile maps: keep the objects' pictures; Chocolate Doom then needs -merge");
    list.flag("renumber", command.renumber, "Tile maps: name the chosen levels from MAP01");
}

JsonLine conversion_json(const MapLumps& map, const ConvertedMap& converted, const std::optional<Diagnostic>& failure) {
    JsonLine line;
    line.text("map", map.name()).flag("converted", !failure);
    if (failure) return line.text("failure", to_string(*failure));
    std::vector<JsonLine> losses;
    for (const Loss& loss : converted.losses) {
        losses.emplace_back()
            .text("what", loss.what)
            .text("item", loss.noun)
            .integer("count", loss.count)
            .text("example", loss.example);
    }
    return line.objects("losses", losses);
}

void run_convert(Run& run, const ConvertCommand& command) {
    if (run.project.tiles() != nullptr) return convert_tiles(run, command);
    Input input = run.input();
    run.warn_if_given({"sprites", "renumber"}, "here: it is for tile maps");
    const Destination output = prepare_rewrite(input, run.destination(command.output));
    const MapFormat format = command.to.value_or(MapFormat::udmf);
    const LoadOrder files = LoadOrder::of({input.archive}, run.project.filters(input.maps.front()));
    const MapInfos infos(files);
    std::vector<ConvertedMap> converted(input.maps.size());
    MapLoop loop(input.maps);
    loop.run(run.pool, [&](std::size_t index) {
        const MapLumps& map = input.maps[index];
        converted[index] = convert_map(map, format, run.pool, {infos.rules_of(map.name()), &files});
    });
    run.add(loop.failures());

    const std::vector<std::size_t> done = loop.done();
    std::vector<NewLumps> replacements(converted.size());
    for (const std::size_t index : done) {
        replacements[index] = converted[index].lumps;
        for (const Loss& loss : converted[index].losses)
            run.add(warning_at("conversion-loss", input.maps[index].origin,
                               fmt::format("for {} format, {}", title(format), describe(loss))));
        run.add(converted[index].warnings);
    }
    if (!done.empty()) write_input(input, replacements, output, run.pool);
    for (std::size_t index = 0; index < converted.size(); ++index)
        run.add_json(conversion_json(input.maps[index], converted[index], loop.failure(index)));
    if (done.empty()) return;
    const std::size_t failed = converted.size() - done.size();
    run.note(fmt::format("Wrote {}: {} in {} format{}", output.path, counted(done.size(), "map"), title(format),
                         failed > 0 ? fmt::format("; {} copied unconverted", counted(failed, "map")) : ""));
}

}  // namespace

void declare_map_format(OptionList& list, std::optional<MapFormat>& format) {
    list.choice("to", format, {{"doom", MapFormat::doom}, {"hexen", MapFormat::hexen}, {"udmf", MapFormat::udmf}},
                "The map format to write (default: udmf, and doom for tile maps)");
    list.mark_common({"to"});
}

Verb convert_verb() {
    return make_verb<ConvertCommand, declare_convert, run_convert>(
        {.name = "convert",
         .summary = "Convert maps between Doom format, Hexen format and UDMF, or tile maps to a WAD",
         .doing = "Converting",
         .examples = "cleave convert castle.wad -o text.wad\n"
                     "cleave convert castle.wad --map MAP07 --to hexen -o hexen.wad\n"
                     "cleave convert GAMEMAPS.WL1 --palette wolfpal.lmp -o wolf.wad"});
}

}  // namespace cleave::detail::inline commands
