// The targets for binary maps, UDMF and nodes.

#include "check/check_level.hpp"
#include "commands/convert_map.hpp"
#include "formats/read_level.hpp"
#include "formats/read_scripts.hpp"
#include "formats/udmf/write_udmf.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "nodes/rebuild_map.hpp"
#include "platform/thread_pool.hpp"
#include "render/render_level.hpp"
#include "render/view_counter.hpp"
#include "render/viewpoints.hpp"
#include "targets.hpp"

namespace cleave::detail::fuzz {
namespace {

const Art& no_art() {
    static const Art art;
    return art;
}

Wad textmap_wad(std::string_view text) {
    return {.path = "fuzz.wad",
            .lumps = {make_lump("MAP01"), make_lump("TEXTMAP", {text.begin(), text.end()}), make_lump("ENDMAP")}};
}

// An Error here is a finding: what we wrote must be readable.
void read_back(std::vector<Lump> lumps) {
    const Wad wad{.path = "again.wad", .lumps = std::move(lumps)};
    try {
        for (const MapLumps& map : find_maps(wad)) {
            const Level level = read_level(map);
            for (const NodeFormat format : stored_node_formats(map)) read_nodes(map, level, format);
        }
    } catch (const Error& error) {
        require(false, error.what());
    }
}

// One job for each input keeps the runs short. The input's length chooses it, so that a plain map is a seed.
void work_on_map(const MapLumps& map, const Level& level, std::size_t length) {
    ThreadPool pool(1);
    const auto job = static_cast<unsigned>(length % 16), options = static_cast<unsigned>(length / 16);
    if (job < 2) {
        RebuildOptions rebuild = options_writing(node_formats.at(options % node_formats.size()));
        if (job == 1) rebuild.prune = PruneOptions{.number_blocks = true};
        read_back(rebuild_map(map, rebuild, pool).lumps);
    } else if (job < 5) {
        read_back(convert_map(map, static_cast<MapFormat>(job - 2), pool).lumps);
    } else {
        run_stage(level, job, options);
    }
}

}  // namespace

RebuildOptions options_writing(const NodeFormatInfo& format) {
    return format.is_gl && !format.is_extended ? RebuildOptions{.gl_formats = {format.format}}
                                               : with_format({}, format.format);
}

void feed_map(Bytes input) {
    const Wad wad = unbundle(input);
    const std::vector<MapLumps> maps = find_maps(wad);
    if (maps.empty()) return;
    read_scripts(maps.front().bytes("BEHAVIOR"));
    work_on_map(maps.front(), read_level(maps.front()), input.size());
}

void feed_udmf(Bytes input) {
    const Wad wad = textmap_wad(as_text(input));
    const MapLumps map = find_maps(wad).at(0);
    const Level level = read_level(map);
    const Wad written = textmap_wad(write_udmf(level));
    read_back(written.lumps);
    const Level again = read_level(find_maps(written).at(0));
    require(again.vertices == level.vertices && again.sectors.size() == level.sectors.size() &&
                again.lines.size() == level.lines.size() && again.things.size() == level.things.size(),
            "a TEXTMAP is read back as it was written");
    work_on_map(map, level, input.size());
}

void feed_nodes(Bytes input) {
    const Wad wad = unbundle(input);
    const std::vector<MapLumps> maps = find_maps(wad);
    if (maps.empty()) return;
    const MapLumps& map = maps.front();
    const Level level = read_level(map);
    for (const NodeFormat format : stored_node_formats(map)) {
        attempt([&] {
            const Tree tree = read_nodes(map, level, format);
            const RenderLevel stage = make_render_level(level, tree, no_art());
            const FrameCounts counts = ViewCounter(stage).count(standing_view(stage, point_inside(stage), 30));
            require(counts.unclaimed <= 320 * 200, "a view has no more holes than pixels");
        });
    }
    // The checker compares the stored trees with the level. It takes far longer than reading them.
    if (input.size() % 4 == 0) check_level(level, no_art(), &map, {.target = Target::vanilla});
}

}  // namespace cleave::detail::fuzz
