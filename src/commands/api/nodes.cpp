#include "cleave/nodes.hpp"

#include <algorithm>

#include "commands/api/call.hpp"
#include "commands/api/handles.hpp"
#include "commands/public_values.hpp"
#include "commands/rebuild_wad.hpp"
#include "commands/verbs/verbs.hpp"
#include "formats/write_level.hpp"
#include "nodes/build_tree.hpp"
#include "nodes/explain/explain_node.hpp"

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

std::vector<SplitSeg> split_segs_of(const std::vector<SplitAccount::Piece>& pieces) {
    std::vector<SplitSeg> segs;
    segs.reserve(pieces.size());
    for (const auto& [from, to] : pieces) segs.push_back({point_of(from), point_of(to)});
    return segs;
}

Split split_of(const NodeExplanation& explained) {
    const SplitAccount& account = explained.account;
    Split split{.right = split_segs_of(account.right),
                .left = split_segs_of(account.left),
                .reason = explained.reason,
                .rule = explained.rule};
    for (const auto& [at, line] : account.cuts) split.cuts.push_back({point_of(at), number(line)});
    for (const SplitAccount::Candidate& candidate : account.candidates) {
        split.candidates.push_back({.origin = point_of(candidate.partition.origin),
                                    .dx = to_units(candidate.partition.dx),
                                    .dy = to_units(candidate.partition.dy),
                                    .line = candidate.line.code(),
                                    .right = candidate.right,
                                    .left = candidate.left,
                                    .cuts = candidate.cuts,
                                    .cost = candidate.cost,
                                    .is_chosen = candidate.is_chosen});
    }
    return split;
}

TreeOptions tree_options_of(const NodeOptions& options) {
    return {.is_gl = options.minisegs,
            .smallest = options.smallest,
            .honour_marks = options.tags,
            .protect_polyobjects = options.polyobjects};
}

RebuiltMap rebuilt(const Map& map, const LumpOptions& options, ThreadPool& pool) {
    const RebuildOptions rebuild = rebuild_options(validated(options, declare_lumps));
    const auto& state = Handles::state(map);
    if (rebuild.is_for_vanilla) {
        const std::vector<detail::Lump> written =
            state.lumps != nullptr ? std::vector<detail::Lump>() : write_level(state.level);
        return fit_map(level_of(map), state.lumps != nullptr ? *state.lumps : lumps_of_level(state.level, written),
                       rebuild, pool)
            .built;
    }
    return state.lumps != nullptr ? rebuild_map(*state.lumps, rebuild, pool)
                                  : build_map(state.level, write_level(state.level), rebuild, pool);
}

}  // namespace

Nodes build_nodes(const Map& map, const NodeOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        const Level& level = level_of(map);
        return nodes_of(level, build_tree(level, tree_options_of(options), pool));
    });
}

Split explain_split(const Map& map, Index node, const NodeOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        return split_of(explain_node(level_of(map), NodeId{node}, tree_options_of(options), pool));
    });
}

BuiltLumps build_lumps(const Map& map, const LumpOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        const RebuiltMap built = rebuilt(map, options, pool);
        return BuiltLumps{lumps_of(built.lumps), texts_of(built.warnings)};
    });
}

BuiltWad build_wad(const Map& map, const LumpOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        RebuiltMap built = rebuilt(map, options, pool);
        if (const MapLumps* lumps = Handles::state(map).lumps) rename_marker(built.lumps, *lumps);
        return BuiltWad{wad_bytes({.lumps = std::move(built.lumps)}), texts_of(built.warnings)};
    });
}

BuiltWad build_wad(const File& file, const LumpOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        const Output output;
        const Project& project = Handles::state(file).project;
        const RebuiltWad built =
            rebuild_as_wad(options.target == Target::vanilla ? project.input() : project.unsettled_input(),
                           rebuild_options(validated(options, declare_lumps)), output, pool);
        if (std::ranges::none_of(built.maps, [](const MapOutcome& map) { return map.built.has_value(); }))
            throw detail::Error(*built.maps.front().failure);
        BuiltWad result{.warnings = texts_of(output.warnings())};
        for (const Diagnostic& one : diagnostics_of(built.maps))
            (one.kind == Diagnostic::Kind::error ? result.failures : result.warnings).push_back(to_string(one));
        result.bytes = wad_bytes(built.wad);
        return result;
    });
}

}  // namespace cleave::inline v1
