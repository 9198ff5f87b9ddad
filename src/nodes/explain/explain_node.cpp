#include "nodes/explain/explain_node.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/progress.hpp"
#include "base/text.hpp"

namespace cleave::detail::inline nodes {
namespace {

CellKey key_of_node(const Tree& tree, NodeId wanted) {
    std::vector<CellKey> keys(tree.nodes.size(), CellKey::root);
    // Children come before their parents.
    for (std::uint32_t parent = tree.nodes.size() - 1; parent > number(wanted); --parent) {
        const Node& node = tree.nodes[NodeId{parent}];
        for (std::size_t side = 0; side < node.children.size(); ++side) {
            const Child child = node.children[side];
            if (!child.is_subsector()) keys[number(child.node())] = key_of_child(keys[parent], node.partition, side);
        }
    }
    return keys[number(wanted)];
}

std::string reason_by_cost(const SplitAccount& account) {
    const std::size_t lines = account.cell_lines, own = account.cell_lines_listed;
    const std::size_t axis_lines = account.candidates.size() - own;
    const bool scored_all = account.cell_lines_scored == lines;
    if (lines == 1 && axis_lines == 0) return "It is the only line in the cell that has not been a partition already.";
    if (!account.candidates.front().cost)
        return "No line seemed to divide the cell when it was scored, but an exact test found a seg behind this one.";
    if (own == 0) {
        return fmt::format("It is the cheapest of {} along the axes; no wall that the builder scored divides the cell.",
                           counted(axis_lines, "line"));
    }
    if (own == 1 && axis_lines == 0 && scored_all)
        return fmt::format("It is the only one of the cell's {} lines that divides it.", lines);

    const std::string share = own < lines ? fmt::format("{} of ", own) : "";
    const std::string more = axis_lines > 0 ? fmt::format(", and of {} more along the axes", axis_lines) : "";
    const char* const rest = scored_all ? "; no other divides the cell" : "; the builder scores only a sample";
    return fmt::format("It is the cheapest of {}the cell's {}{}{}.", share, counted(lines, "line"), more,
                       own < lines ? rest : "");
}

std::string reason_for_split(const SplitAccount& account) {
    using Ground = SplitAccount::Ground;
    const std::string search = "The search that keeps self-referencing sectors right";
    switch (account.ground) {
        case Ground::lookahead:
            return fmt::format(
                "Look-ahead chose it: it built a trial subtree for each of {} cheap lines, and none came out smaller.",
                account.rollouts);
        case Ground::self_referencing_first:
            return search + " chose it: in this part of the tree, the lines of such sectors go first.";
        case Ground::found_by_search:
            return search + " chose it: it leaves fewer subsectors in the wrong sector than the first choice did.";
        case Ground::kept_by_search:
            return search + " found no better line than this, the builder's first choice.";
        case Ground::cheapest:
            break;
    }
    return reason_by_cost(account);
}

std::string rule_of_cost(const SplitAccount& account, const TreeOptions& options) {
    using namespace bsp;
    const bool cuts_precious = std::ranges::any_of(account.candidates, [](const SplitAccount::Candidate& line) {
        return line.cost.value_or(0) >= precious_split_cost / 2;
    });
    const std::string minisegs = options.is_gl ? fmt::format(" and {} for each miniseg", miniseg_split_cost) : "";
    const std::string precious =
        cuts_precious
            ? fmt::format("; to cut a protected line or a polyobject's cell costs {:.0f} or more", precious_split_cost)
            : "";
    return fmt::format(
        "A line costs {} for each seg that it cuts{}, plus (L - R)^2 / (L + R + 1) for imbalance, plus {} (L + R), "
        "where L and R count the segs on its left and right. Here a two-sided line is two segs, and a seg along the "
        "line or of a self-referencing sector is on neither side{}.",
        options.smallest ? small_tree_split_cost : seg_split_cost, minisegs, remaining_seg_cost, precious);
}

}  // namespace

NodeExplanation explain_node(const Level& level, NodeId node, TreeOptions options, ThreadPool& pool) {
    const Tree tree = in_progress_scope(0.5, [&] { return build_tree(level, options, pool); });
    if (number(node) >= tree.nodes.size()) {
        throw bad_option("node", fmt::format("there is no node {}: the tree has {}, numbered from 0", number(node),
                                             counted(tree.nodes.size(), "node")));
    }
    options.watch = key_of_node(tree, node);
    std::optional<SplitAccount> account =
        in_progress_scope(0.5, [&] { return build_watched_tree(level, options, pool).split; });
    if (!account) throw std::logic_error("the second build did not come to the node's cell");
    std::string reason = reason_for_split(*account);
    std::string rule = rule_of_cost(*account, options);
    return {std::move(*account), std::move(reason), std::move(rule)};
}

}  // namespace cleave::detail::inline nodes
