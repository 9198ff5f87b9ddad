// The node builder. Its results are the same on every machine and for any number of threads.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cleave/map.hpp"

namespace cleave::inline v1 {

// A piece of one side of a line, with its sector on its right.
struct Seg {
    Index from = 0, to = 0;    // in Nodes::vertices
    Index line = no_index;     // none for a miniseg, which crosses open floor
    Index partner = no_index;  // with minisegs, the same edge seen from its other side, if it has one
    bool is_back = false;      // of its line
};

// A convex cell.
struct Subsector {
    Index first_seg = 0, seg_count = 0;
    Index sector = no_index;
};

// Whole units, rounded outward.
struct Box {
    std::int16_t top = 0, bottom = 0, left = 0, right = 0;
};

struct Child {
    Index index = 0;  // in Nodes::subsectors or Nodes::nodes
    bool is_subsector = true;
};

// A point p is on the right if (p.y - origin.y) * dx < (p.x - origin.x) * dy.
struct Node {
    Point origin{};
    double dx = 0, dy = 0;            // may exceed 32767
    std::array<Child, 2> children{};  // right, then left
    std::array<Box, 2> boxes{};
};

struct Nodes {
    std::vector<Point> vertices{};  // the map's own, then the points where lines were split
    std::vector<Seg> segs{};
    std::vector<Subsector> subsectors{};
    std::vector<Node> nodes{};  // children before their parents; none if the map is one convex cell
    Child root{};
};

// For an engine that builds at level load. Throws if no line has both a length and a side with a sector.
Nodes build_nodes(const Map& map, const NodeOptions& options = {}, const Control& control = {});

// A real seg of a cell: no miniseg. A two-sided line is one, but along the partition it gives one to each side.
struct SplitSeg {
    Point from{}, to{};
};

// Where a partition cuts such a seg.
struct SplitCut {
    Point at{};
    Index line = 0;
};

// A line that the builder considered for a partition.
struct SplitCandidate {
    Point origin{};
    double dx = 0, dy = 0;
    Index line = no_index;                        // none for a line along an axis
    std::uint32_t right = 0, left = 0, cuts = 0;  // how many of each its Split would have
    std::optional<double> cost{};                 // none if it was chosen without being scored
    bool is_chosen = false;
};

struct Split {
    std::vector<SplitSeg> right{}, left{};  // after the split
    std::vector<SplitCut> cuts{};
    // The distinct lines that were scored and found to divide the cell, cheapest first. One is the node's partition.
    std::vector<SplitCandidate> candidates{};
    std::string reason{};  // why that one won, for a person
    std::string rule{};    // how a cost is made up
};

// What the builder did at a node of the tree that build_nodes gives for the same options. It takes as long as two
// builds. Throws if there is no such node.
Split explain_split(const Map& map, Index node, const NodeOptions& options = {}, const Control& control = {});

struct Lump {
    std::string name{};
    std::vector<std::uint8_t> bytes{};
};

struct BuiltLumps {
    std::vector<Lump> lumps{};  // the marker first, in the order that engines expect
    std::vector<std::string> warnings{};
};

// All the map's lumps, with new nodes, blockmap and REJECT. Throws if the format cannot hold the map.
BuiltLumps build_lumps(const Map& map, const LumpOptions& options = {}, const Control& control = {});

struct BuiltWad {
    std::vector<std::uint8_t> bytes{};
    std::vector<std::string> warnings{};
    std::vector<std::string> failures{};  // one for each map that could not be built, and was copied as it stood
};

// A PWAD of this map alone.
BuiltWad build_wad(const Map& map, const LumpOptions& options = {}, const Control& control = {});
// A WAD comes back whole, with every map rebuilt; of a PK3 or a folder, the maps come. Throws if none can be built.
BuiltWad build_wad(const File& file, const LumpOptions& options = {}, const Control& control = {});

}  // namespace cleave::inline v1
