#include "nodes/lumps/verify_tree.hpp"

#include <fmt/core.h>

namespace cleave::detail::inline nodes {
namespace {

// Checks the numbers held by one kind of item.
struct References {
    Origin at;
    const char* holder;

    void check(std::uint32_t item, const char* target, std::uint32_t value, std::size_t count) const {
        if (value < count) return;
        throw Error(at.at_item(holder, item),
                    fmt::format("{} {} names {} {} of {}", holder, item, target, value, count));
    }
};

void verify_segs(const Tree& tree, const Level& level, const Origin& at) {
    const References references{at, "seg"};
    const std::size_t vertices = tree.level_vertices + tree.split_vertices.size();
    for (const SegId id : tree.segs.ids()) {
        const Seg& seg = tree.segs[id];
        references.check(number(id), "vertex", number(seg.from), vertices);
        references.check(number(id), "vertex", number(seg.to), vertices);
        if (seg.line) references.check(number(id), "line", seg.line.code(), level.lines.size());
        if (seg.partner) references.check(number(id), "partner", seg.partner.code(), tree.segs.size());
        references.check(number(id), "side", number(seg.facing), both_facings.size());
    }
}

void verify_subsectors(const Tree& tree, const Origin& at) {
    if (tree.subsectors.empty()) throw Error(at, "there are no subsectors");
    std::uint64_t total = 0;
    for (const SubsectorId id : tree.subsectors.ids()) {
        const Subsector subsector = tree.subsectors[id];
        if (subsector.count == 0 || std::uint64_t{subsector.first} + subsector.count > tree.segs.size()) {
            throw Error(at, fmt::format("subsector {} claims {} segs from seg {} of {}", number(id), subsector.count,
                                        subsector.first, tree.segs.size()));
        }
        total += subsector.count;
    }
    if (total > tree.segs.size()) {
        throw Error(at, fmt::format("the subsectors claim {} segs of {}", total, tree.segs.size()));
    }
}

// The nodes that the root leads to, each before its children.
std::vector<NodeId> walk_from_root(const Tree& tree, const Origin& at) {
    const References references{at, "node"};
    std::vector<NodeId> order = {tree.root().node()};
    std::vector<bool> node_reached(tree.nodes.size());
    std::vector<bool> subsector_reached(tree.subsectors.size());
    node_reached.back() = true;
    for (std::size_t next = 0; next < order.size(); ++next) {
        const NodeId parent = order[next];
        for (const Child child : tree.nodes[parent].children) {
            const char* noun = child.is_subsector() ? "subsector" : "node";
            const std::uint32_t index = child.code & ~Child::subsector_bit;
            std::vector<bool>& reached = child.is_subsector() ? subsector_reached : node_reached;
            references.check(number(parent), noun, index, reached.size());
            if (reached[index]) {
                throw Error(at, fmt::format("node {} leads to {} {} a second time", number(parent), noun, index));
            }
            reached[index] = true;
            if (!child.is_subsector()) order.push_back(child.node());
        }
    }
    return order;
}

bool has_children_first(const Tree& tree) {
    for (const NodeId id : tree.nodes.ids()) {
        for (const Child child : tree.nodes[id].children) {
            if (!child.is_subsector() && child.node() >= id) return false;
        }
    }
    return true;
}

Table<NodeId, Node> renumbered(const Tree& tree, const std::vector<NodeId>& parents_first) {
    Table<NodeId, Node> nodes;
    Table<NodeId, NodeId> new_ids{std::vector<NodeId>(tree.nodes.size())};
    for (std::size_t place = parents_first.size(); place-- > 0;) {
        Node node = tree.nodes[parents_first[place]];
        for (Child& child : node.children) {
            if (!child.is_subsector()) child = Child::of(new_ids[child.node()]);
        }
        new_ids[parents_first[place]] = nodes.add(node);
    }
    return nodes;
}

}  // namespace

Tree verified_tree(Tree tree, const Level& level, const TreeLumps& lumps) {
    verify_subsectors(tree, level.origin.in_lump(lumps.subsectors));
    verify_segs(tree, level, level.origin.in_lump(lumps.segs));
    const Origin at = level.origin.in_lump(lumps.nodes);
    if (tree.nodes.empty()) {
        if (tree.subsectors.size() > 1)
            throw Error(at, fmt::format("there are no nodes for {} subsectors", tree.subsectors.size()));
        return tree;
    }
    const std::vector<NodeId> order = walk_from_root(tree, at);
    if (order.size() < tree.nodes.size() || !has_children_first(tree)) tree.nodes = renumbered(tree, order);
    return tree;
}

}  // namespace cleave::detail::inline nodes
