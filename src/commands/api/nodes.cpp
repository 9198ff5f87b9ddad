#include "cleave/nodes.hpp"

#include "commands/api/call.hpp"
#include "commands/api/handles.hpp"
#include "commands/rebuild_wad.hpp"
#include "formats/write_level.hpp"
#include "nodes/build_tree.hpp"

namespace cleave::inline v1 {
namespace {

Child child_of(detail::Child child) {
    return child.is_subsector() ? Child{number(child.subsector()), true} : Child{number(child.node()), false};
}

Box box_of(detail::Box box) {
    return {box.top, box.bottom, box.left, box.right};
}

Index sector_of_segs(const Level& level, std::span<const detail::Seg> segs) {
    for (const detail::Seg& seg : segs) {
        if (!seg.line) continue;
        if (const std::optional<SectorId> sector = level.sector(level.lines[*seg.line], seg.facing))
            return number(*sector);
    }
    return no_index;
}

Nodes nodes_of(const Level& level, const Tree& tree) {
    Nodes result{.root = child_of(tree.root())};
    result.vertices.reserve(level.vertices.size() + tree.split_vertices.size());
    for (const Vertex vertex : level.vertices) result.vertices.push_back(point_of(vertex));
    for (const Vertex vertex : tree.split_vertices) result.vertices.push_back(point_of(vertex));
    result.segs.reserve(tree.segs.size());
    for (const detail::Seg& seg : tree.segs) {
        result.segs.push_back({number(seg.from), number(seg.to), seg.line.code(), seg.partner.code(),
                               seg.line && seg.facing == Facing::back});
    }
    for (const SubsectorId id : tree.subsectors.ids()) {
        result.subsectors.push_back(
            {tree.subsectors[id].first, tree.subsectors[id].count, sector_of_segs(level, tree.segs_of(id))});
    }
    for (const detail::Node& node : tree.nodes) {
        result.nodes.push_back({.origin = point_of(node.partition.origin),
                                .dx = to_units(node.partition.dx),
                                .dy = to_units(node.partition.dy),
                                .children = {child_of(node.children[0]), child_of(node.children[1])},
                                .boxes = {box_of(node.boxes[0]), box_of(node.boxes[1])}});
    }
    return result;
}

RebuildOptions rebuild_options(const LumpOptions& options) {
    using enum detail::NodeFormat;
    const RebuildOptions rebuild{.keep_gl_lumps = options.keep_gl_lumps,
                                 .reject = meaning_of("kind of REJECT", options.reject,
                                                      {RejectMode::usual, RejectMode::zero, RejectMode::empty,
                                                       RejectMode::sight, RejectMode::keep}),
                                 .smallest = options.smallest};
    const auto format = meaning_of<std::optional<detail::NodeFormat>>(
        "node format", options.format, {std::nullopt, vanilla, deep, xnod, znod, xgln, xgl2, xgl3, zgln, zgl2, zgl3});
    return format ? with_format(rebuild, *format) : rebuild;
}

RebuiltMap rebuilt(const Map& map, const LumpOptions& options, ThreadPool& pool) {
    const auto& state = Handles::state(map);
    if (state.lumps != nullptr) return rebuild_map(*state.lumps, rebuild_options(options), pool);
    const Wad bare{.lumps = write_level(state.level)};
    const MapLumps lumps{.origin = state.level.origin,
                         .format = state.level.format,
                         .lumps = bare.lumps,
                         .marker = bare.lumps.data(),
                         .game = state.level.game};
    return rebuild_map(lumps, rebuild_options(options), pool);
}

}  // namespace

Nodes build_nodes(const Map& map, const NodeOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        const Level& level = level_of(map);
        return nodes_of(level, build_tree(level, {.is_gl = options.minisegs, .smallest = options.smallest}, pool));
    });
}

BuiltLumps build_lumps(const Map& map, const LumpOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        RebuiltMap built = rebuilt(map, options, pool);
        BuiltLumps result{.warnings = std::move(built.warnings)};
        for (const detail::Lump& lump : built.lumps) {
            result.lumps.push_back({lump.name.text(), {lump.bytes().begin(), lump.bytes().end()}});
        }
        return result;
    });
}

BuiltWad build_wad(const Map& map, const LumpOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        RebuiltMap built = rebuilt(map, options, pool);
        if (const MapLumps* lumps = Handles::state(map).lumps) rename_marker(built.lumps, *lumps);
        return BuiltWad{wad_bytes({.lumps = std::move(built.lumps)}), std::move(built.warnings)};
    });
}

BuiltWad build_wad(const File& file, const LumpOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        const Output output;
        const RebuiltWad built = rebuild_as_wad(Handles::state(file).input, rebuild_options(options), output, pool);
        BuiltWad result{.warnings = output.warnings()};
        for (const MapOutcome& map : built.maps) {
            if (map.built) {
                result.warnings.insert(result.warnings.end(), map.built->warnings.begin(), map.built->warnings.end());
            } else {
                result.failures.push_back(map.failure);
            }
        }
        if (result.failures.size() == built.maps.size()) throw detail::Error(result.failures.front());
        result.bytes = wad_bytes(built.wad);
        return result;
    });
}

}  // namespace cleave::inline v1
