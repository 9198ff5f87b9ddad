#include "nodes/lumps/fitted_tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/progress.hpp"
#include "nodes/build_tree.hpp"
#include "nodes/lumps/classic_segs.hpp"

namespace cleave::detail::inline nodes {
namespace {

// The same partitions and subsectors, without the split points that only minisegs used.
Tree without_minisegs(Tree gl) {
    Tree normal{.level_vertices = gl.level_vertices, .nodes = std::move(gl.nodes)};
    std::vector<OptionalId<VertexId>> moved(gl.split_vertices.size());
    const auto vertex = [&](VertexId id) {
        if (number(id) < gl.level_vertices) return id;
        const std::size_t split = number(id) - gl.level_vertices;
        if (!moved[split]) {
            moved[split] = static_cast<VertexId>(normal.level_vertices + normal.split_vertices.size());
            normal.split_vertices.push_back(gl.split_vertices[split]);
        }
        return *moved[split];
    };
    for (const SubsectorId subsector : gl.subsectors.ids()) {
        const std::uint32_t first = normal.segs.size();
        for (const Seg& seg : gl.segs_of(subsector)) {
            if (!seg.line) continue;
            normal.segs.add({.from = vertex(seg.from), .to = vertex(seg.to), .line = seg.line, .facing = seg.facing});
        }
        normal.subsectors.add({first, normal.segs.size() - first});
    }
    return normal;
}

// Rounds the tree if the format needs that. If the format cannot hold it, says why and leaves it unchanged.
std::optional<std::string> fit(const Level& level, Tree& tree, NodeFormat format) {
    std::optional<std::string> reason = format_overflow(level, tree, format);
    if (!has_integer_vertices(format)) return reason;
    if (!reason) {
        tree = with_integer_vertices(level, std::move(tree));
        return std::nullopt;
    }
    // Rounding only ever drops segs, which may be just enough.
    Tree rounded = with_integer_vertices(level, tree);
    reason = format_overflow(level, rounded, format);
    if (!reason) tree = std::move(rounded);
    return reason;
}

// GZDoom removes such lines before it reads the nodes, and then trusts none.
void warn_of_lines_with_no_length(const Level& level, Diagnostics& warnings) {
    std::set<std::uint32_t> lines;
    for (const LineId id : level.lines.ids()) {
        if (level.vertices[level.lines[id].from] == level.vertices[level.lines[id].to]) lines.insert(number(id));
    }
    // A line whose vertex does not exist has a warning of its own.
    for (const BadReference& bad : level.bad_references) {
        if (bad.field == BadReference::Field::line_from || bad.field == BadReference::Field::line_to)
            lines.erase(bad.item);
    }
    if (lines.empty()) return;
    const std::string subject = lines.size() == 1
                                    ? fmt::format("line {} has", *lines.begin())
                                    : fmt::format("line {} and {} more have", *lines.begin(), lines.size() - 1);
    const Diagnostic warning = warning_at("zero-length-line", level.origin,
                                          subject +
                                              " no length, so GZDoom will drop these nodes and build its own; "
                                              "cleave check can remove such lines",
                                          "fix");
    // A map may get two GL trees.
    if (std::ranges::find(warnings, warning) == warnings.end()) warnings.push_back(warning);
}

}  // namespace

FittedTree fitted_tree(const Level& level, const NodeFormats& formats, const RebuildOptions& options, ThreadPool& pool,
                       Diagnostics& warnings) {
    const ProgressScope share(options.reject == Reject::sight ? 0.1 : 0.9);
    std::optional<Tree> tree;
    if (options.given_tree != nullptr) tree = *options.given_tree;
    std::string refusal;
    for (const NodeFormat format : formats) {
        if (!tree || tree->is_gl != format_info(format).is_gl) {
            tree = build_tree(level,
                              {.is_gl = format_info(format).is_gl || options.match_gl_tree,
                               .smallest = options.smallest,
                               .honour_marks = options.honour_marks,
                               .protect_polyobjects = options.protect_polyobjects},
                              pool);
            if (tree->is_gl != format_info(format).is_gl) tree = without_minisegs(std::move(*tree));
        }
        if (const std::optional<std::string> reason = fit(level, *tree, format)) {
            refusal = fmt::format("{} nodes cannot hold this map: it has {}", format_info(format).name, *reason);
            continue;
        }

        // Every port that reads UDMF reads all its formats, so there a wider one needs no warning.
        if (!refusal.empty() && level.format != MapFormat::udmf) {
            warnings.push_back(warning_at("wider-format", level.origin,
                                          fmt::format("{}; wrote {}", refusal, format_info(format).name)));
        }
        if (const auto reason = format == NodeFormat::vanilla ? vanilla_engine_overflow(level, *tree) : std::nullopt) {
            warnings.push_back(
                warning_at("engine-limit", level.origin, "needs a limit-removing port: it has " + *reason));
        }
        if (tree->is_gl) warn_of_lines_with_no_length(level, warnings);
        return {{format, tree->segs.size(), tree->subsectors.size(), tree->nodes.size()},
                write_nodes(level, *tree, format, options.honour_marks)};
    }
    throw Error(level.origin, refusal + "; choose a wider format", "format");
}

}  // namespace cleave::detail::inline nodes
