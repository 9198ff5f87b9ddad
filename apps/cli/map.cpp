#include <fmt/core.h>

#include <algorithm>

#include "art_options.hpp"
#include "chosen_tree.hpp"
#include "commands.hpp"
#include "common_options.hpp"
#include "flag_values.hpp"
#include "formats/read_level.hpp"
#include "game/maps/map_info.hpp"
#include "json_line.hpp"
#include "plot/plans.hpp"
#include "progress_line.hpp"
#include "render_options.hpp"
#include "report.hpp"

namespace cleave::detail::cli {
namespace {

enum class Show : std::uint8_t { automap, sectors, heights, floors, subsectors, bsp, blockmap, heat };

struct Topic {
    Show show = Show::automap;
    const CountFacts* count = nullptr;  // of a heat map
    bool operator==(const Topic&) const = default;
};

struct MapFlags {
    CommonOptions common;
    ArtOptions art;
    std::string output, crop;
    Topic topic;
    SurveyOptions survey;
    unsigned size = 0;
    bool things = false, stored_nodes = false;
};

void declare(Flags& flags, MapFlags& options) {
    declare_common(flags, options.common);
    flags.required_text("-o,--output", "OUT.svg|OUT.png", options.output, "The picture");
    std::vector<std::pair<std::string, Topic>> topics = {
        {"automap", {Show::automap}},  {"sectors", {Show::sectors}},       {"heights", {Show::heights}},
        {"floors", {Show::floors}},    {"subsectors", {Show::subsectors}}, {"bsp", {Show::bsp}},
        {"blockmap", {Show::blockmap}}};
    for (const CountFacts& count : frame_count_facts) {
        std::ranges::replace(topics.emplace_back(count.word, Topic{Show::heat, &count}).first, '_', '-');
    }
    flags.choice("--show", options.topic, topics, "What to draw");
    flags.choice("--things", options.things, {{"none", false}, {"all", true}}, "Whether to mark the things");
    flags.count("--size", options.size, 100, 8000, "Pixels along the plan's longer side (default: to suit the level)");
    flags.text("--crop", "X0,Y0,X1,Y1", options.crop,
               "Only this part of the level; write --crop=-64,... if X0 is negative");
    flags.choice("--nodes", options.stored_nodes, {{"build", false}, {"stored", true}}, "The tree to show or walk");
    flags.count("--grid", options.survey.grid, 1, 1024, "Map units between the places of a heat map (default: 32)");
    flags.count("--directions", options.survey.directions, 1, 360, "Views from each of them (default: 8)");
    declare_art(flags, options.art);
}

void draw(Page& page, const MapFlags& options, const MapLumps& map, const Level& level, const Art& art,
          ThreadPool& pool) {
    switch (options.topic.show) {
        case Show::heat:
            return;
        case Show::automap:
            return draw_automap(page, level);
        case Show::sectors:
            return draw_sectors(page, level, find_regions(level));
        case Show::heights:
            return draw_heights(page, level, find_regions(level));
        case Show::floors:
            return draw_floors(page, level, find_regions(level), art);
        case Show::subsectors:
            return draw_subsectors(page, level, chosen_tree(options.stored_nodes, map, level, pool));
        case Show::bsp:
            return draw_tree_growing(page, level, chosen_tree(options.stored_nodes, map, level, pool));
        case Show::blockmap:
            return draw_blockmap(page, level);
    }
}

std::vector<CostlyView> draw_survey(Page& page, const Stage& stage, const CountFacts& count,
                                    const SurveyOptions& options, ThreadPool& pool) {
    constexpr std::size_t listed = 5;
    const Survey survey = survey_views(stage, find_regions(*stage.level), options, pool);
    std::vector<CostlyView> worst = worst_views(survey, count.field, listed);
    draw_heat(page, *stage.level, survey, count, worst);
    return worst;
}

void report(const MapFlags& options, const Level& level, const Illustration& drawing,
            const std::vector<CostlyView>& worst) {
    if (!options.common.json) {
        for (const CostlyView& view : worst)
            print_result(fmt::format("{} {} --at={}{}", view.count, options.topic.count->title, view_text(view),
                                     options.stored_nodes ? " --nodes stored" : ""));
        return;
    }
    std::vector<JsonLine> views(worst.size());
    for (std::size_t index = 0; index < worst.size(); ++index) {
        const CostlyView& view = worst[index];
        views[index]
            .real("x", to_units(view.at.x))
            .real("y", to_units(view.at.y))
            .integer("degrees", view.degrees)
            .integer("count", view.count);
    }
    JsonLine line;
    line.text("map", level.name())
        .text("file", options.output)
        .integer("width", drawing.width)
        .integer("height", drawing.height);
    if (options.topic.show == Show::heat) line.objects("worst", views);
    line.print();
}

void warn_of_idle_flags(const MapFlags& options) {
    const Show show = options.topic.show;
    if (show == Show::heat) return;
    warn_of_idle(options.common, {"--grid", "--directions"}, "here: it is for heat maps");
    if (show != Show::subsectors && show != Show::bsp)
        warn_of_idle(options.common, {"--nodes"}, "to a plan that needs no tree");
    if (show != Show::floors) warn_of_idle(options.common, {"--palette"}, "to a plan that shows no art");
}

int run(const MapFlags& options) {
    const CommonOptions& common = options.common;
    const bool is_svg = upper_case(options.output).ends_with(".SVG");
    if (!is_svg && !upper_case(options.output).ends_with(".PNG")) {
        throw Error(fmt::format("the output \"{}\" must end in .svg or .png", options.output));
    }
    PageOptions layout{.size = options.size};
    if (!options.crop.empty()) layout.crop = area_in("--crop", options.crop);

    const ProgressLine progress("Drawing", common);
    ThreadPool pool(common.threads);
    AnyInput input = open_played_maps(common);
    warn_of_idle_flags(options);
    const LoadedArt loaded = load_art(options.art, input, input.maps.front());
    const Destination output = destination_for(options.output, input);
    require_safe(output, FileKind::other);
    const MapLumps& map = only_map(input, "a plan");
    const Level level = read_level(map, pool);
    const std::string title = loaded.infos.of(map.name()).title;
    layout.title = title.empty() ? map.name() : fmt::format("{}: {:.80}", map.name(), title);

    Page page(level, layout);
    draw(page, options, map, level, loaded.art, pool);
    std::vector<CostlyView> worst;
    if (options.topic.show == Show::heat) {
        const Tree tree = [&] {
            const ProgressScope share(0.02);
            return chosen_tree(options.stored_nodes, map, level, pool);
        }();
        const Stage stage = make_stage(level, tree, loaded.art);
        if (!common.quiet) warn_of_undrawn(stage);
        worst = draw_survey(page, stage, *options.topic.count,
                            {options.survey.grid, options.survey.directions, layout.crop}, pool);
    }
    if (options.things) draw_things(page, level);
    const Illustration drawing = std::move(page).finish();
    if (is_svg) {
        write_output(output, as_bytes(svg_of(drawing)));
    } else {
        write_output(output, png_of(drawing));
    }

    report(options, level, drawing, worst);
    if (!common.quiet) {
        if (options.topic.show == Show::floors) report_art({&loaded, 1});
        print_note(fmt::format("Wrote {}: {} by {} pixels", options.output, drawing.width, drawing.height));
    }
    return input.failures.empty() ? exit_done : exit_bad_input;
}

}  // namespace

Command map_command() {
    return make_command<MapFlags>({.name = "map",
                                   .summary = "Draw a plan of a map",
                                   .examples = "  cleave map castle.wad --map MAP01 --things all -o automap.svg\n"
                                               "  cleave map castle.wad --map MAP01 --show visplanes -o heat.png"},
                                  declare, run);
}

}  // namespace cleave::detail::cli
