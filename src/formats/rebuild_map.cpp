#include "formats/rebuild_map.hpp"

#include <fmt/core.h>

#include "bsp/build_tree.hpp"
#include "formats/binary_records.hpp"
#include "formats/classic_segs.hpp"
#include "formats/read_level.hpp"
#include "formats/write_blockmap.hpp"
#include "formats/write_nodes.hpp"

namespace cleave {
namespace {

struct FittedTree {
    Tree tree;
    NodeFormat format = NodeFormat::vanilla;
};

// In the first of `formats` that holds it.
FittedTree fitted_tree(const Level& level, std::initializer_list<NodeFormat> formats, Workers& workers,
                       std::vector<std::string>& warnings) {
    std::string refusal;
    for (const NodeFormat format : formats) {
        Tree tree = build_tree(level, {.closed = facts(format).closed}, workers);
        if (has_whole_vertices(format)) tree = with_whole_vertices(level, std::move(tree));
        if (const std::optional<std::string> reason = misfit(level, tree, format)) {
            refusal = fmt::format("{} nodes cannot hold this map: it has {}", facts(format).name, *reason);
            continue;
        }
        if (!refusal.empty())
            warnings.push_back(located(level.origin, fmt::format("{}; wrote {}", refusal, facts(format).name)));
        return {std::move(tree), format};
    }
    throw Error(level.origin, refusal + "; try --format auto");
}

Lump reject_lump(const MapLumps& map, const Level& level, RejectMode mode) {
    const std::size_t size = (std::size_t{level.sectors.size()} * level.sectors.size() + 7) / 8;
    const Lump* old = map.find("REJECT");
    if (mode == RejectMode::keep && old != nullptr && old->bytes().size() == size) return {"REJECT", old->data};
    return make_lump("REJECT", ByteBuffer(size));
}

Lump blockmap_lump(const Level& level, std::vector<std::string>& warnings) {
    BlockmapLump lump = write_blockmap(build_blockmap(level));
    if (lump.fit != BlockmapFit::every_engine) {
        warnings.push_back(
            located(level.origin.in_lump("BLOCKMAP"),
                    lump.fit == BlockmapFit::ports_only
                        ? "too large for the original engine; limit-removing ports can read it"
                        : "too large for its format, so left empty; the map needs a port that makes its own"));
    }
    return make_lump("BLOCKMAP", std::move(lump.bytes));
}

void warn_of_bad_references(const Level& level, std::vector<std::string>& warnings) {
    if (level.bad_references.empty()) return;
    const std::size_t others = level.bad_references.size() - 1;
    warnings.push_back(describe(level, level.bad_references.front()) +
                       (others > 0 ? fmt::format(" (and {} more like it)", others) : ""));
}

}  // namespace

RebuiltMap rebuild_map(const MapLumps& map, const RebuildOptions& options, Workers& workers) {
    using enum NodeFormat;
    const Level level = read_level(map);
    RebuiltMap built;
    warn_of_bad_references(level, built.warnings);
    const auto [tree, format] = options.format ? fitted_tree(level, {*options.format}, workers, built.warnings)
                                               : fitted_tree(level, {vanilla, xnod, xgl3}, workers, built.warnings);
    built.trees.push_back({format, tree.segs.size(), tree.leaves.size(), tree.nodes.size()});
    if (const auto reason = format == vanilla ? past_original_limits(level, tree) : std::nullopt) {
        built.warnings.push_back(located(level.origin, "needs a limit-removing port: it has " + *reason));
    }

    NodeLumps nodes = write_nodes(level, tree, format);
    if (tree.closed) std::swap(nodes.leaves, nodes.nodes);  // a GL stream lies in SSECTORS
    ByteBuffer vertices;
    append_bytes(vertices, map.bytes("VERTEXES").first(level.vertices.size() * sizeof(VertexRecord)));
    append_bytes(vertices, nodes.vertices);

    const auto kept = [&](LumpName name) {
        return map.find(name) != nullptr ? Lump{name, map.find(name)->data} : Lump{name};
    };
    built.lumps = {{map.marker->name, map.marker->data},
                   kept("THINGS"),
                   kept("LINEDEFS"),
                   kept("SIDEDEFS"),
                   make_lump("VERTEXES", std::move(vertices)),
                   make_lump("SEGS", std::move(nodes.segs)),
                   make_lump("SSECTORS", std::move(nodes.leaves)),
                   make_lump("NODES", std::move(nodes.nodes)),
                   kept("SECTORS"),
                   reject_lump(map, level, options.reject),
                   blockmap_lump(level, built.warnings)};
    for (const LumpName name : {"BEHAVIOR", "SCRIPTS"}) {
        if (map.find(name) != nullptr) built.lumps.push_back(kept(name));
    }
    return built;
}

}  // namespace cleave
