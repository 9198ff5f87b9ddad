#include "nodes/lumps/fitted_tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/progress.hpp"
#include "nodes/build_tree.hpp"
#include "nodes/lumps/classic_segs.hpp"

namespace cleave::detail::inline nodes {
namespace {

// The same partitions and leaves, without the split points that only minisegs used.
Tree without_minisegs(Tree closed) {
    Tree open{.level_vertices = closed.level_vertices, .nodes = std::move(closed.nodes)};
    std::vector<OptionalId<VertexId>> moved(closed.split_vertices.size());
    const auto vertex = [&](VertexId id) {
        if (number(id) < closed.level_vertices) return id;
        const std::size_t split = number(id) - closed.level_vertices;
        if (!moved[split]) {
            moved[split] = static_cast<VertexId>(open.level_vertices + open.split_vertices.size());
            open.split_vertices.push_back(closed.split_vertices[split]);
        }
        return *moved[split];
    };
    for (const LeafId leaf : closed.leaves.ids()) {
        const std::uint32_t first = open.segs.size();
        for (const Seg& seg : closed.segs_of(leaf)) {
            if (!seg.line) continue;
            open.segs.add({.from = vertex(seg.from), .to = vertex(seg.to), .line = seg.line, .facing = seg.facing});
        }
        open.leaves.add({first, open.segs.size() - first});
    }
    return open;
}

// Rounds the tree if the format needs that. If the format cannot hold it, says why and leaves it for the next one.
std::optional<std::string> fit(const Level& level, Tree& tree, NodeFormat format) {
    std::optional<std::string> reason = misfit(level, tree, format);
    if (!has_whole_vertices(format)) return reason;
    if (!reason) {
        tree = with_whole_vertices(level, std::move(tree));
        return std::nullopt;
    }
    // Rounding only ever drops segs, which may be just enough.
    Tree rounded = with_whole_vertices(level, tree);
    reason = misfit(level, rounded, format);
    if (!reason) tree = std::move(rounded);
    return reason;
}

// GZDoom removes such lines before it reads the nodes, and then trusts none.
void warn_of_lines_with_no_length(const Level& level, std::vector<std::string>& warnings) {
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
    const std::string warning =
        located(level.origin, subject +
                                  " no length, so GZDoom will drop these nodes and build its own; "
                                  "cleave check --fix removes such lines");
    // A map may get two GL trees.
    if (std::ranges::find(warnings, warning) == warnings.end()) warnings.push_back(warning);
}

}  // namespace

FittedTree fitted_tree(const Level& level, const NodeFormats& formats, const RebuildOptions& options, ThreadPool& pool,
                       std::vector<std::string>& warnings) {
    const ProgressScope share(options.reject == RejectMode::sight ? 0.1 : 0.9);
    std::optional<Tree> tree;
    std::string refusal;
    for (const NodeFormat format : formats) {
        if (!tree || tree->closed != facts(format).closed) {
            tree = build_tree(level,
                              {.closed = facts(format).closed || options.match_gl_tree,
                               .smallest = options.smallest,
                               .honour_marks = options.honour_marks,
                               .protect_polyobjects = options.protect_polyobjects},
                              pool);
            if (tree->closed != facts(format).closed) tree = without_minisegs(std::move(*tree));
        }
        if (const std::optional<std::string> reason = fit(level, *tree, format)) {
            refusal = fmt::format("{} nodes cannot hold this map: it has {}", facts(format).name, *reason);
            continue;
        }

        // Every port that reads UDMF reads all its formats, so there the step is no news.
        if (!refusal.empty() && level.format != MapFormat::udmf) {
            warnings.push_back(located(level.origin, fmt::format("{}; wrote {}", refusal, facts(format).name)));
        }
        if (const auto reason = format == NodeFormat::vanilla ? past_original_limits(level, *tree) : std::nullopt) {
            warnings.push_back(located(level.origin, "needs a limit-removing port: it has " + *reason));
        }
        if (tree->closed) warn_of_lines_with_no_length(level, warnings);
        return {{format, tree->segs.size(), tree->leaves.size(), tree->nodes.size()},
                write_nodes(level, *tree, format, options.honour_marks)};
    }
    throw Error(level.origin, refusal + "; choose a wider format");
}

}  // namespace cleave::detail::inline nodes
