#pragma once

#include <optional>
#include <string>

#include "base/bytes.hpp"
#include "nodes/lumps/node_format.hpp"
#include "nodes/tree.hpp"

namespace cleave::detail::inline nodes {

// The bytes of one tree. Extended nodes have only `nodes`.
struct NodeLumps {
    ByteBuffer vertices;  // the tail of VERTEXES, or all of GL_VERT
    ByteBuffer segs, subsectors, nodes;
};

// Why `format` cannot hold the tree, as in "70000 segs, past its limit of 65535"; nothing if it can.
std::optional<std::string> format_overflow(const Level& level, const Tree& tree, NodeFormat format);

// The same for vanilla nodes in the original engine, which takes their numbers as signed.
std::optional<std::string> vanilla_engine_overflow(const Level& level, const Tree& tree);

// The tree must fit the format, be a GL tree if the format is one, and have integer vertices for vanilla and DeePBSP.
NodeLumps write_nodes(const Level& level, const Tree& tree, NodeFormat format, bool honour_marks = true);

}  // namespace cleave::detail::inline nodes
