#pragma once

#include <deque>

#include "nodes/bsp/finish/close_cell.hpp"
#include "nodes/bsp/pick/lookahead.hpp"
#include "nodes/bsp/pick/partition_picker.hpp"
#include "nodes/bsp/seg_splitter.hpp"
#include "nodes/bsp/self_references.hpp"
#include "nodes/build_tree.hpp"

namespace cleave::detail::inline nodes::bsp {

// What all the threads of one build share.
struct Job {
    const Plan& plan;
    TrueSectors sectors;
    TreeOptions options;
    ThreadPool* pool;
};

struct Subtree {
    Child root;
    Box box;
    std::uint32_t stranded = 0;  // leaves that have no seg of their true sector
};

// One thread's work on a tree, with the scratch space that it reuses from node to node.
class Builder {
public:
    enum class Role : std::uint8_t {
        main,   // takes the cheapest partition, and has trials made where that strands a leaf
        trial,  // takes self-referencing lines first, while the cells beside them still reach other walls
    };

    Builder(const Job& job, std::size_t pieces, Role role);

    // Uses up `pieces`.
    Subtree build(Pieces& pieces, const Ancestor* ancestors, std::size_t depth);

    Draft draft;

private:
    Subtree build_part(Pieces& pieces, std::size_t both_halves, const Ancestor* ancestors, std::size_t depth);
    Subtree add_leaf(const Pieces& pieces, const Ancestor* ancestors);
    Subtree add_node(RayId partition, Pieces& pieces, const Ancestor* ancestors, std::size_t depth);
    Subtree add_node_by_search(RayId cheapest, Pieces& pieces, const Ancestor* ancestors, std::size_t depth);
    std::array<Subtree, 2> build_side_by_side(Pieces& right, Pieces& left, const std::array<Ancestor, 2>& above,
                                              std::size_t depth);

    const Job* job_;
    Role role_;
    std::optional<std::size_t> search_budget_;  // in pieces, while inside a searched cell
    Chooser chooser_;
    Divider divider_;
    Lookahead lookahead_;
    std::deque<Pieces> left_at_depth_;
};

}  // namespace cleave::detail::inline nodes::bsp
