#include "commands/trace_map.hpp"

#include <fmt/core.h>

#include "archive/output/file_set.hpp"
#include "wolf3d/trace/trace_figures.hpp"

namespace cleave::detail::inline commands {
namespace {

std::string slot_stem(const TileMap& map) {
    return fmt::format("map{:02}", map.slot);
}

// Commits the batch, and returns the page's path.
std::string write_steps(FileBatch& batch, const Trace& trace, const TileMap& map, const TraceOptions& options) {
    const std::string title = fmt::format("{}{}{}", tile_map_label(map.slot), map.name.empty() ? "" : " ", map.name);
    FileSet set(batch, slot_stem(map) + "/index.html");
    draw_trace_steps(trace, title, [&](const std::string& name, const Illustration& picture) {
        if (options.png) {
            set.add(name + ".png", png_of(picture));
        } else {
            set.add(name + ".svg", as_bytes(svg_of(picture)));
        }
    });
    std::string page = set.add("index.html", as_bytes(trace_lesson(trace, title)));
    set.commit([&](const std::string& name) {
        return is_numbered_name(name, split_picture_prefix, ".svg") ||
               is_numbered_name(name, split_picture_prefix, ".png");
    });
    return page;
}

}  // namespace

const TileSet& tile_set_of(const Project& project) {
    if (project.tiles() == nullptr)
        throw Error({.file = project.path()},
                    "is not a set of tile maps: name a MAPHEAD, GAMEMAPS or MAPTEMP, or their folder");
    return *project.tiles();
}

TracedMap trace_map(const TileMap& map, const TraceOptions& options, const Destination& folder) {
    TracedMap traced{trace_level(map, options.compat ? TraceRule::compat : TraceRule::search, map.origin)};
    FileBatch batch(folder);
    traced.file = batch.add(slot_stem(map) + ".bin", traced.trace.file);
    if (options.draw || options.png) {
        traced.page = write_steps(batch, traced.trace, map, options);
    } else {
        batch.commit();
    }
    return traced;
}

}  // namespace cleave::detail::inline commands
