#include "formats/fitted_tree.hpp"

#include <fmt/core.h>

#include "bsp/build_tree.hpp"
#include "formats/classic_segs.hpp"

namespace cleave {

FittedTree fitted_tree(const Level& level, const NodeFormats& formats, const RebuildOptions& options, Workers& workers,
                       std::vector<std::string>& warnings) {
    std::optional<Tree> tree;
    std::string refusal;
    for (const NodeFormat format : formats) {
        if (!tree || tree->closed != facts(format).closed) {
            tree = build_tree(level,
                              {.closed = facts(format).closed,
                               .honour_marks = options.honour_marks,
                               .protect_polyobjects = options.protect_polyobjects},
                              workers);
        }
        if (has_whole_vertices(format)) tree = with_whole_vertices(level, std::move(*tree));
        if (const std::optional<std::string> reason = misfit(level, *tree, format)) {
            refusal = fmt::format("{} nodes cannot hold this map: it has {}", facts(format).name, *reason);
            if (has_whole_vertices(format)) tree.reset();
            continue;
        }

        // Every port that reads UDMF reads all its formats, so there the step is no news.
        if (!refusal.empty() && level.format != MapFormat::udmf) {
            warnings.push_back(located(level.origin, fmt::format("{}; wrote {}", refusal, facts(format).name)));
        }
        if (const auto reason = format == NodeFormat::vanilla ? past_original_limits(level, *tree) : std::nullopt) {
            warnings.push_back(located(level.origin, "needs a limit-removing port: it has " + *reason));
        }
        return {{format, tree->segs.size(), tree->leaves.size(), tree->nodes.size()},
                write_nodes(level, *tree, format, options.honour_marks)};
    }
    throw Error(level.origin, refusal + "; choose a wider format");
}

}  // namespace cleave
