#include "nodes/rebuild_map.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/binary_records.hpp"
#include "formats/read_level.hpp"
#include "nodes/blockmap/stored_blockmap.hpp"
#include "nodes/blockmap/write_blockmap.hpp"
#include "nodes/lumps/fitted_tree.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "nodes/lumps/stale_nodes.hpp"
#include "nodes/prune_map.hpp"
#include "nodes/reject/sight.hpp"
#include "nodes/reject/stored_reject.hpp"

namespace cleave::detail::inline nodes {
namespace {

// All that a binary map can have. Its table is 512 MiB.
constexpr std::uint32_t most_reject_sectors = 65536;

Lump gl_marker(const std::string& map) {
    constexpr std::size_t longest_name = 5;
    const bool fits = map.size() <= longest_name;
    const std::string text = (fits ? "" : "LEVEL=" + map + "\n") + "BUILDER=cleave\n";
    return make_lump(LumpName(fits ? "GL_" + map : "GL_LEVEL"), {text.begin(), text.end()});
}

// `mode` is `usual` or `keep`.
bool keeps_reject(const MapLumps& map, const Level& level, Reject mode, Diagnostics& warnings) {
    const SharedBytes table = map.data("REJECT").transient();
    if (mode == Reject::keep) return reject_fits(table.bytes, level.sectors.size());
    if (!has_set_bit(table.bytes)) return false;
    // If they were kept, the old nodes of a whole game would take more memory than building it does.
    std::vector<Lump> lumps(map.lumps.begin(), map.lumps.end());
    for (Lump& lump : lumps) {
        if (lump.name != "SIDEDEFS" && lump.name != "TEXTMAP") lump.data = lump.data.transient();
    }
    return should_keep_reject(map.with(lumps), level, false, warnings);
}

class Rebuild {
public:
    Rebuild(const MapLumps& map, Level level, const RebuildOptions& options, ThreadPool& pool)
        : map_(&map), options_(&options), pool_(&pool), level_(std::move(level)) {}
    Rebuild(const MapLumps& map, const RebuildOptions& options, ThreadPool& pool)
        : Rebuild(map, read_level_for_nodes(map, pool), options, pool) {}

    RebuiltMap run() && {
        if (!level_.bad_references.empty()) built_.warnings.push_back(bad_references_warning(level_));
        built_.lumps = {{map_->marker->name, map_->marker->data}};
        if (map_->format == MapFormat::udmf) {
            add_text_map();
        } else {
            add_binary_map();
        }
        return std::move(built_);
    }

private:
    void keep(LumpName name) { built_.lumps.push_back({name, map_->data(name)}); }
    void add(LumpName name, ByteBuffer bytes) { built_.lumps.push_back(make_lump(name, std::move(bytes))); }

    FittedTree tree_in(const NodeFormats& formats) {
        if (formats.empty()) return {};
        FittedTree tree = fitted_tree(level_, formats, *options_, *pool_, built_.warnings);
        built_.trees.push_back(tree.summary);
        return tree;
    }

    // Engines find these lumps by their distance from the marker, so all ten are written, in this order.
    void add_binary_map() {
        for (const LumpName name : {"THINGS", "LINEDEFS", "SIDEDEFS"}) keep(name);
        FittedTree gl;
        LazyBytes blocks;
        Diagnostics blockmap_warnings;
        // The top of a tree has work for one thread only.
        pool_->for_each(2, [&](std::size_t task) {
            if (task == 0) gl = add_node_lumps();
            if (task == 1 && options_->blockmap) blocks = blockmap(blockmap_warnings);
        });
        keep("SECTORS");
        built_.lumps.push_back({"REJECT", reject()});
        built_.lumps.push_back({"BLOCKMAP", blocks});
        built_.warnings.insert(built_.warnings.end(), blockmap_warnings.begin(), blockmap_warnings.end());
        // Engines look for GL_ lumps right after the map's own, so foreign lumps go last.
        const std::vector<Lump> trailing = map_->trailing_lumps();
        const auto foreign = std::ranges::find_if(
            trailing, [](const Lump& lump) { return lump.name != "BEHAVIOR" && lump.name != "SCRIPTS"; });
        built_.lumps.insert(built_.lumps.end(), trailing.begin(), foreign);
        add_gl_lumps(gl);
        built_.lumps.insert(built_.lumps.end(), foreign, trailing.end());
    }

    // Returns the tree for the GL_ lumps, if there is one.
    FittedTree add_node_lumps() {
        FittedTree gl;
        if (options_->keep_nodes) {
            for (const LumpName name : {"VERTEXES", "SEGS", "SSECTORS", "NODES"}) keep(name);
            return gl;
        }
        FittedTree tree = tree_in(options_->formats);
        // A tree that needed an extended GL format serves for both.
        const NodeFormats& gl_formats = options_->gl_formats;
        const bool is_served = options_->formats.size() > 1 && format_info(tree.summary.format).is_gl &&
                               !gl_formats.empty() && format_info(gl_formats.front()).is_extended;
        if (!is_served) gl = gl_formats.empty() ? gl_lumps_as_stored() : tree_in(gl_formats);
        warn_of_lost_gl_nodes(tree.summary.format, gl);
        add_tree(tree, gl);
        return gl;
    }

    void warn_of_lost_gl_nodes(NodeFormat written, const FittedTree& gl) {
        const bool was_asked_for = !options_->keep_gl_lumps || options_->formats.size() == 1;
        if (was_asked_for || format_info(written).is_gl || format_info(gl.summary.format).is_gl) return;
        for (const NodeFormat old : stored_node_formats(*map_)) {
            if (!format_info(old).is_gl) continue;
            built_.warnings.push_back(warning_at(
                "dropped-nodes", level_.origin,
                fmt::format("its {} nodes give way to {}, which more engines load; name their format to keep that kind",
                            format_info(old).name, format_info(written).name),
                "format"));
        }
    }

    FittedTree gl_lumps_as_stored() {
        const std::optional<NodeFormat> stored = options_->keep_gl_lumps ? stored_gl_lumps(*map_) : std::nullopt;
        if (!stored) return {};
        return tree_in(stored == NodeFormat::gl2 ? NodeFormats{NodeFormat::gl2, NodeFormat::gl5}
                                                 : NodeFormats{*stored});
    }

    void add_tree(FittedTree& tree, FittedTree& gl) {
        NodeLumps& lumps = tree.lumps;
        if (format_info(tree.summary.format).is_gl) std::swap(lumps.subsectors, lumps.nodes);
        if (format_info(gl.summary.format).is_extended) {
            if (!lumps.subsectors.empty())
                throw Error(level_.origin, "extended GL nodes can be combined with XNOD or ZNOD only");
            lumps.subsectors = std::move(gl.lumps.nodes);
        }
        ByteBuffer vertices;
        append_bytes(vertices,
                     map_->data("VERTEXES").slice(0, level_.vertices.size() * sizeof(VertexRecord)).transient().bytes);
        append_bytes(vertices, lumps.vertices);
        add("VERTEXES", std::move(vertices));
        add("SEGS", std::move(lumps.segs));
        add("SSECTORS", std::move(lumps.subsectors));
        add("NODES", std::move(lumps.nodes));
    }

    void add_gl_lumps(FittedTree& gl) {
        for (const Lump& lump : options_->keep_nodes ? map_->lumps : std::span<const Lump>{}) {
            if (map_->is_gl(lump)) built_.lumps.push_back(lump);
        }
        if (gl.lumps.segs.empty()) return;
        built_.lumps.push_back(gl_marker(map_->marker->name.text()));
        add("GL_VERT", std::move(gl.lumps.vertices));
        add("GL_SEGS", std::move(gl.lumps.segs));
        add("GL_SSECT", std::move(gl.lumps.subsectors));
        add("GL_NODES", std::move(gl.lumps.nodes));
    }

    // A stale blockmap would be worse than none, and every port that reads UDMF makes its own.
    void add_text_map() {
        keep("TEXTMAP");
        if (!options_->keep_nodes) {
            add("ZNODES", tree_in(options_->udmf_formats).lumps.nodes);
        } else if (map_->find("ZNODES") != nullptr) {
            keep("ZNODES");
        }
        if (const LazyBytes table = reject(); table.size() > 0) built_.lumps.push_back({"REJECT", table});
        constexpr std::array<LumpName, 5> replaced = {"TEXTMAP", "ZNODES", "REJECT", "BLOCKMAP", "ENDMAP"};
        for (const Lump& lump : map_->lumps) {
            const bool is_replaced = &lump == map_->marker || std::ranges::find(replaced, lump.name) != replaced.end();
            if (!is_replaced && !map_->is_gl(lump)) built_.lumps.push_back(lump);
        }
        keep("ENDMAP");
    }

    LazyBytes reject() {
        using enum Reject;
        const bool is_text = map_->format == MapFormat::udmf;
        const Reject mode = options_->reject;
        if (mode == empty || (mode == zero && is_text && !options_->zeros_for_udmf)) return {};
        if (mode == automatic || mode == keep) {
            if (keeps_reject(*map_, level_, mode, built_.warnings)) return map_->find("REJECT")->data;
            if (is_text || (map_->size("REJECT") == 0 && !options_->fills_empty_reject)) return {};
        }
        if (level_.sectors.size() > most_reject_sectors) {
            throw Error(level_.origin.in_lump("REJECT"),
                        fmt::format("{} sectors, past the limit of {}", level_.sectors.size(), most_reject_sectors));
        }
        if (mode == sight) return share(sight_reject(level_, {.honour_marks = options_->honour_marks}, *pool_));
        return share(ByteBuffer(reject_size(level_.sectors.size())));
    }

    // Another builder may have packed one that cleave's would outgrow.
    [[nodiscard]] bool has_better_blockmap(BlockmapFit own) const {
        if (own == BlockmapFit::every_engine || !options_->is_as_stored || map_->size("BLOCKMAP") == 0) return false;
        const Bytes old = map_->bytes("BLOCKMAP");
        const bool is_better =
            own == BlockmapFit::too_large ? lines_in_blockmap(old, level_).has_value() : is_original_blockmap(old);
        return is_better && nodes_fit(*map_, level_);
    }

    LazyBytes blockmap(Diagnostics& warnings) const {
        if (options_->keep_blockmap) return map_->find("BLOCKMAP")->data;
        if (options_->given_blockmap) return *options_->given_blockmap;
        BlockmapLump lump = write_blockmap(build_blockmap(level_, options_->honour_marks));
        if (has_better_blockmap(lump.fit)) return map_->find("BLOCKMAP")->data;
        if (lump.fit != BlockmapFit::every_engine) {
            warnings.push_back(
                warning_at("engine-limit", level_.origin.in_lump("BLOCKMAP"),
                           lump.fit == BlockmapFit::ports_only
                               ? "too large for the original engine; limit-removing ports can read it"
                               : "too large for its format, so left empty; the map needs a port that makes its own"));
        }
        return share(std::move(lump.bytes));
    }

    const MapLumps* map_;
    const RebuildOptions* options_;
    ThreadPool* pool_;
    Level level_;
    RebuiltMap built_;
};

}  // namespace

RebuildOptions with_format(RebuildOptions options, NodeFormat format) {
    options.formats = {format};
    if (format_info(format).is_gl) {
        options.udmf_formats = {format};
    } else if (format_info(format).compressed) {
        options.udmf_formats = {NodeFormat::zgln, NodeFormat::zgl2, NodeFormat::zgl3};
    }
    return options;
}

RebuiltMap rebuild_map(const MapLumps& map, const RebuildOptions& options, ThreadPool& pool) {
    if (!options.prune) return Rebuild(map, options, pool).run();
    const std::optional<std::vector<Lump>> lumps = prune_map(map, *options.prune, pool);
    if (!lumps)
        return {.lumps = unbuilt_lumps(map),
                .warnings = {warning_at("empty-map", map.origin, "has no walls, so no nodes")}};

    // The old nodes number the lines as they were, so they are asked about REJECT before pruning.
    RebuildOptions settled = options;
    Diagnostics warnings;
    if ((options.reject == Reject::automatic || options.reject == Reject::keep) && map.size("REJECT") > 0) {
        const bool keeps = keeps_reject(map, read_level_for_nodes(map, pool), options.reject, warnings);
        const bool stays_empty = options.reject == Reject::keep && !options.fills_empty_reject;
        settled.reject = keeps ? Reject::keep : stays_empty ? Reject::empty : Reject::zero;
        settled.zeros_for_udmf = false;
    }
    settled.is_as_stored = false;
    const MapLumps pruned = map.with(*lumps);
    RebuiltMap built = Rebuild(pruned, settled, pool).run();
    built.warnings.insert(built.warnings.end(), warnings.begin(), warnings.end());
    return built;
}

MapLumps lumps_of_level(const Level& level, std::span<const Lump> lumps) {
    return {.origin = level.origin, .format = level.format, .lumps = lumps, .marker = lumps.data(), .game = level.game};
}

RebuiltMap build_map(Level level, std::span<const Lump> lumps, const RebuildOptions& options, ThreadPool& pool) {
    const MapLumps map = lumps_of_level(level, lumps);
    if (options.prune) return rebuild_map(map, options, pool);  // which edits the lumps
    return Rebuild(map, as_read_back(std::move(level)), options, pool).run();
}

}  // namespace cleave::detail::inline nodes
