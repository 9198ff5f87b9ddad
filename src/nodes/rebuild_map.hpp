#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cleave/options.hpp"
#include "formats/map_lumps.hpp"
#include "formats/prune_plan.hpp"
#include "nodes/lumps/node_format.hpp"
#include "nodes/tree.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline nodes {

// The first that holds the map is written.
using NodeFormats = std::vector<NodeFormat>;

struct RebuildOptions {
    // The trees of a binary map: the one in SEGS, SSECTORS and NODES, and a GL tree beside it. Either may be empty.
    // Extended GL nodes go in SSECTORS, so they can be combined with XNOD or ZNOD only.
    NodeFormats formats = {NodeFormat::vanilla, NodeFormat::xnod, NodeFormat::xgl3};
    NodeFormats gl_formats;
    bool keep_gl_lumps = true;  // with no `gl_formats`, a map that has GL_ lumps gets new ones
    // The tree of a UDMF map, which must be extended GL nodes.
    NodeFormats udmf_formats = {NodeFormat::xgln, NodeFormat::xgl2, NodeFormat::xgl3};
    bool keep_nodes = false;  // copy the old node lumps, and build only the rest
    bool blockmap = true;     // else it is left empty
    bool keep_blockmap = false;
    bool is_as_stored =
        true;  // the lines have not been changed since the map was read, so its nodes can speak for them
    Reject reject = Reject::automatic;
    bool fills_empty_reject = true;  // else, as in zdbsp, it stays empty, and `keep` empties one that does not fit
    bool smallest = false;           // see TreeOptions
    bool honour_marks = true;        // see BuilderHints
    bool protect_polyobjects = true;
    bool zeros_for_udmf = true;  // else `zero` gives a UDMF map none
    bool match_gl_tree = false;  // the normal tree is the GL tree without its minisegs
    bool only_stale = false;     // for a whole input: leave the maps whose nodes fit them

    // Made elsewhere, for a binary map: the tree of `formats`, and the blockmap.
    const Tree* given_tree = nullptr;
    std::optional<LazyBytes> given_blockmap;
    bool is_for_vanilla = false;  // for a whole input: limits' fit_map builds each map

    // Done first. A map in which it would leave no wall is then no failure: it gets empty built lumps and no tree.
    std::optional<PruneOptions> prune;
};

// The options that write `format`. A UDMF map holds only extended GL nodes, and gets the nearest of those formats.
RebuildOptions with_format(RebuildOptions options, NodeFormat format);

struct TreeSummary {
    NodeFormat format = NodeFormat::vanilla;
    std::uint32_t segs = 0, subsectors = 0, nodes = 0;
};

struct RebuiltMap {
    std::vector<Lump> lumps;  // to stand in place of all the map's old ones
    std::vector<TreeSummary> trees;
    Diagnostics warnings;
};

// Gives a map new nodes, a blockmap and a REJECT. Unless it is pruned, its other lumps keep their bytes.
RebuiltMap rebuild_map(const MapLumps& map, const RebuildOptions& options, ThreadPool& pool);

// For the lumps that write_level gave, to which it points.
MapLumps lumps_of_level(const Level& level, std::span<const Lump> lumps);

// As rebuild_map, for a level that is at hand, which is not read again. `lumps` are those that write_level gave for it,
// the marker first. Lumps that are no part of a Level, such as REJECT and BEHAVIOR, may have been added or replaced.
RebuiltMap build_map(Level level, std::span<const Lump> lumps, const RebuildOptions& options, ThreadPool& pool);

}  // namespace cleave::detail::inline nodes
