#include <fmt/core.h>

#include "art_options.hpp"
#include "bsp/build_tree.hpp"
#include "commands.hpp"
#include "common_options.hpp"
#include "flag_values.hpp"
#include "formats/map_info.hpp"
#include "formats/read_level.hpp"
#include "formats/read_nodes.hpp"
#include "json_line.hpp"
#include "plot/plans.hpp"
#include "report.hpp"

namespace cleave::cli {
namespace {

enum class Show : std::uint8_t { automap, sectors, heights, floors, subsectors, bsp, blockmap };

struct Options {
    CommonOptions common;
    ArtOptions art;
    std::string output, crop;
    Show show = Show::automap;
    unsigned size = 0;
    bool things = false, stored_nodes = false;
};

void declare(Flags& flags, Options& options) {
    declare_common(flags, options.common);
    flags.required_text("-o,--output", "OUT.svg|OUT.png", options.output, "The picture");
    flags.choice("--show", options.show,
                 {{"automap", Show::automap},
                  {"sectors", Show::sectors},
                  {"heights", Show::heights},
                  {"floors", Show::floors},
                  {"subsectors", Show::subsectors},
                  {"bsp", Show::bsp},
                  {"blockmap", Show::blockmap}},
                 "What to draw");
    flags.choice("--things", options.things, {{"none", false}, {"all", true}}, "Whether to mark the things");
    flags.count("--size", options.size, 100, 8000, "Pixels along the plan's longer side (default: to suit the level)");
    flags.text("--crop", "X0,Y0,X1,Y1", options.crop,
               "Only this part of the level; write --crop=-64,... if X0 is negative");
    flags.toggle("--stored-nodes", options.stored_nodes, "Use the map's own nodes, not new ones");
    declare_art(flags, options.art);
}

Tree tree_of(const Options& options, const MapLumps& map, const Level& level, Workers& workers) {
    if (!options.stored_nodes) return build_tree(level, {}, workers);
    const std::vector<NodeFormat> formats = stored_node_formats(map);
    if (formats.empty()) throw Error(map.origin, "has no stored nodes");
    return read_nodes(map, level, formats.front());
}

void draw(Page& page, const Options& options, const MapLumps& map, const Level& level, const Art& art,
          Workers& workers) {
    switch (options.show) {
        case Show::automap:
            return draw_automap(page, level);
        case Show::sectors:
            return draw_sectors(page, level, find_regions(level));
        case Show::heights:
            return draw_heights(page, level, find_regions(level));
        case Show::floors:
            return draw_floors(page, level, find_regions(level), art);
        case Show::subsectors:
            return draw_subsectors(page, level, tree_of(options, map, level, workers));
        case Show::bsp:
            return draw_tree_growing(page, level, tree_of(options, map, level, workers));
        case Show::blockmap:
            return draw_blockmap(page, level);
    }
}

int run(const Options& options) {
    const CommonOptions& common = options.common;
    const bool is_svg = upper_case(options.output).ends_with(".SVG");
    if (!is_svg && !upper_case(options.output).ends_with(".PNG")) {
        throw Error(fmt::format("the output \"{}\" must end in .svg or .png", options.output));
    }
    PageOptions layout{.size = options.size};
    if (!options.crop.empty()) layout.crop = area_in("--crop", options.crop);

    Workers workers(common.threads);
    Input input = open_input(common);
    const LoadedArt loaded = load_art(options.art, input);
    const MapLumps& map = only_map(input, "a plan");
    const Level level = read_level(map, workers);
    const std::string title = MapInfos(loaded.art.files()).of(map.name()).title;
    layout.title = title.empty() ? map.name() : fmt::format("{}: {:.80}", map.name(), title);

    Page page(level, layout);
    draw(page, options, map, level, loaded.art, workers);
    if (options.things) draw_things(page, level);
    const Drawing drawing = std::move(page).finish();
    if (is_svg) {
        write_file(options.output, as_bytes(svg_of(drawing)));
    } else {
        write_file(options.output, png_of(drawing));
    }

    if (common.json) {
        JsonLine()
            .text("map", map.name())
            .text("file", options.output)
            .integer("width", drawing.width)
            .integer("height", drawing.height)
            .print();
    }
    if (!common.quiet) {
        if (options.show == Show::floors) report_art(loaded);
        print_note(fmt::format("Wrote {}: {} by {} pixels", options.output, drawing.width, drawing.height));
    }
    return input.failures.empty() ? exit_done : exit_bad_input;
}

}  // namespace

Command map_command() {
    return make_command<Options>({.name = "map",
                                  .summary = "Draw a plan of a map",
                                  .examples = "  cleave map castle.wad --map MAP01 --things all -o automap.svg\n"
                                              "  cleave map castle.wad --map MAP01 --show visplanes -o heat.png"},
                                 declare, run);
}

}  // namespace cleave::cli
