#pragma once

#include <optional>

#include "nodes/bsp/pick/score.hpp"
#include "nodes/cell_key.hpp"
#include "nodes/explain/split_account.hpp"
#include "nodes/tree.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline nodes {

struct TreeOptions {
    bool is_gl = false;        // see Tree::is_gl
    bool smallest = false;     // look ahead, at some twenty times the cost
    bool honour_marks = true;  // see BuilderHints
    bool protect_polyobjects = true;
    bsp::ScoreFunction kernel = bsp::score_kernels().back().run;
    const PartitionChoices* choices = nullptr;
    std::optional<CellKey> watch{};  // see build_watched_tree
};

// The same tree for any kernel and any number of threads. Each side that has a sector gets segs, unless its line has no
// length. Throws if there is no such side.
Tree build_tree(const Level& level, const TreeOptions& options, ThreadPool& pool);

struct WatchedTree {
    Tree tree;
    std::optional<SplitAccount> split;  // none if the cell is no node of the tree
};

// The same tree, and what the builder did in the cell of `options.watch`.
WatchedTree build_watched_tree(const Level& level, const TreeOptions& options, ThreadPool& pool);

}  // namespace cleave::detail::inline nodes
