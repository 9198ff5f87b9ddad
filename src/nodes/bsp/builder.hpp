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
struct BuildContext {
    const PartitionGeometry& geometry;
    SelfReferences self_references;
    TreeOptions options;
    ThreadPool* pool;
};

struct Subtree {
    Child root;
    Box box;
    std::uint32_t wrong_sector = 0;  // how many subsectors have no seg of the sector that they lie in
};

// One thread's work on a tree, with the scratch space that it reuses from node to node.
class Builder {
public:
    enum class Role : std::uint8_t {
        main,   // takes the cheapest partition, and runs trials where that puts a subsector in the wrong sector
        trial,  // takes self-referencing lines first, while the cells beside them still reach other walls
    };

    Builder(const BuildContext& context, std::size_t segs, Role role);

    // Consumes `segs`.
    Subtree build(BuildSegs& segs, const Ancestor* ancestors, std::size_t depth);

    RawTree raw;

private:
    // `visit` is null unless this is the watched cell.
    Subtree build_cell(BuildSegs& segs, const Ancestor* ancestors, std::size_t depth, CellVisit* visit);
    Subtree build_watching(BuildSegs& segs, const Ancestor* ancestors, std::size_t depth);
    Subtree build_part(BuildSegs& segs, std::size_t both_halves, const Ancestor* ancestors, std::size_t depth);
    Subtree add_subsector(const BuildSegs& segs, const Ancestor* ancestors);
    Subtree add_node(DivlineId partition, BuildSegs& segs, const Ancestor* ancestors, std::size_t depth);
    Subtree add_node_by_search(DivlineId cheapest, BuildSegs& segs, const Ancestor* ancestors, std::size_t depth,
                               CellVisit* visit);
    std::array<Subtree, 2> build_in_parallel(BuildSegs& right, BuildSegs& left, const std::array<Ancestor, 2>& above,
                                             std::size_t depth);

    const BuildContext* context_;
    Role role_;
    std::optional<std::size_t> search_budget_;  // in segs, while inside a searched cell
    PartitionPicker picker_;
    SegSplitter splitter_;
    Lookahead lookahead_;
    std::deque<BuildSegs> left_at_depth_;
};

}  // namespace cleave::detail::inline nodes::bsp
