#include "commands/describe_map.hpp"

#include "commands/public_values.hpp"
#include "nodes/lumps/read_nodes.hpp"

namespace cleave::detail::inline commands {

MapSummary describe_lumps(const MapLumps& map, const MapInfos& infos) {
    const MapInfo info = infos.of(map.name());
    MapSummary summary{.name = map.name(), .format = map.format, .title = info.title, .sky = info.sky};
    for (const NodeFormat format : stored_node_formats(map))
        summary.nodes.push_back({std::string(format_info(format).name)});
    return summary;
}

void describe_level(MapSummary& summary, const Level& level, const MapLumps* map) {
    summary.name = level.name();
    summary.format = level.format;
    summary.game = level.game;
    summary.things = level.things.size();
    summary.lines = level.lines.size();
    summary.sides = level.sides.size();
    summary.vertices = level.vertices.size();
    summary.sectors = level.sectors.size();
    if (const std::optional<Bounds> box = bounds(level)) summary.bounds = Area{point_of(box->low), point_of(box->high)};
    if (map == nullptr) return;
    const std::vector<NodeFormat> formats = stored_node_formats(*map);
    for (std::size_t index = 0; index < formats.size(); ++index) {
        StoredNodes& stored = summary.nodes[index];
        try {
            const Tree tree = read_nodes(*map, level, formats[index]);
            stored.segs = tree.segs.size();
            stored.subsectors = tree.subsectors.size();
            stored.nodes = tree.nodes.size();
        } catch (const Error& damage) {
            stored.damage = damage.as_warning();
        }
    }
}

}  // namespace cleave::detail::inline commands
