// A tile map traced into segs and a BSP tree, in the format of id Software's MAPTRACE. Every step is kept, to be drawn.
// Lengths are in half tiles: cell (x, y) spans 2x..2x+2 and 2y..2y+2, and y grows south.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "base/ids.hpp"
#include "wolf3d/tile_map.hpp"

namespace cleave::detail::inline wolf3d {

constexpr int trace_side = game_tile_map_size;

// A byte for each cell, in scan order.
struct TraceGrid {
    std::array<std::uint8_t, std::size_t{trace_side} * trace_side> cells{};

    static bool contains(TileCell at) { return at.x >= 0 && at.y >= 0 && at.x < trace_side && at.y < trace_side; }
    static std::size_t index(TileCell at) {
        return static_cast<std::size_t>(at.y) * trace_side + static_cast<std::size_t>(at.x);
    }
    std::uint8_t operator[](TileCell at) const { return cells[index(at)]; }
    std::uint8_t& operator[](TileCell at) { return cells[index(at)]; }
};

// What a value of the wall plane is to the tracer, which knows only Noah's numbering.
enum class TraceClass : std::uint8_t { solid, door, open };
constexpr int first_trace_floor = 108;
constexpr TraceClass trace_class(int tile) {
    if (tile >= first_trace_floor) return TraceClass::open;
    return tile >= 90 && tile <= 97 ? TraceClass::door : TraceClass::solid;
}

// x = plane if it is vertical, else y = plane. Its high side (the front) has the larger coordinates.
struct TraceLine {
    bool vertical = false;
    int plane = 0;
    bool operator==(const TraceLine&) const = default;
};

constexpr int jamb_texture = 128, first_door_texture = 129;

struct TraceSeg {
    // The way that it runs, from the left to the right of someone facing it. So a seg that runs north is seen from the
    // east, and one that runs east from the south: those two face the high side of their line.
    Compass direction = Compass::north;
    int plane = 0, min = 0, max = 0;
    int texture = 0;  // 0-63 a row of the map, 64-127 a column, then a jamb, then the doors
    int area = 0;     // known only in a leaf

    [[nodiscard]] bool vertical() const { return direction == Compass::north || direction == Compass::south; }
    [[nodiscard]] bool faces_high() const { return direction == Compass::north || direction == Compass::east; }
    [[nodiscard]] TraceLine line() const { return {vertical(), plane}; }
    bool operator==(const TraceSeg&) const = default;
};

// Values of the object plane.
constexpr int push_wall_mark = 98, push_slot_mark = 99;

struct TracePush {
    TileCell from, to;  // two cells apart
    std::uint8_t tile = 0;
};

// What a line does to a list of segs. A seg that is cut counts on both sides.
struct TraceScore {
    TraceLine line;
    int high = 0, low = 0, cuts = 0;
};

struct TraceBox {
    int west = 0, north = 0, east = 2 * trace_side, south = 2 * trace_side;
};

enum class TraceBranchId : std::uint32_t {};

// A node, or a leaf if it has no split.
struct TraceBranch {
    TraceBox box;                // the whole map, divided by the lines above
    int depth = 0;               // the number of nodes above
    std::vector<TraceSeg> segs;  // all that reach it; those of `high` and `low` show how they were divided
    std::optional<TraceScore> split;
    TraceBranchId high{}, low{};
};

enum class TraceRule : std::uint8_t {
    search,  // few cuts, and never deeper than MAPTRACE
    compat,  // the same bytes as MAPTRACE
};

struct TraceTree {
    Table<TraceBranchId, TraceBranch> branches;  // the root first: a node, its whole high side, its whole low side
    int nodes = 0, segs = 0, cuts = 0;
    int depth = 0;  // the nodes on the longest path
    // The one that chose its lines. A search that does worse than MAPTRACE keeps MAPTRACE's tree.
    TraceRule rule = TraceRule::compat;
};

struct Trace {
    TraceRule rule = TraceRule::search;
    TraceGrid tiles, objects;  // before any step, in Noah's numbering
    std::vector<TracePush> pushes;
    TraceGrid pushed;                  // the tiles with every push wall at the end of its way
    std::vector<TileCell> doors;       // by number
    std::vector<TraceSeg> segs;        // as traced: first two for each push wall, then the rows, then the columns
    TraceGrid areas;                   // an open cell's area, and 128 plus the tile for any other
    std::vector<std::uint8_t> sounds;  // the floor code of each area, from 0
    TraceTree tree;
    ByteBuffer file;       // mapNN.bin
    Diagnostics warnings;  // the file is right, but the game may not hold it
};

// Throws an Error that names the cell, if the original would have overrun its memory or written nonsense.
Trace trace_level(const TileMap& map, TraceRule rule, const Origin& origin);

// The score of every distinct line that the segs lie on, in their order. One with an empty side divides nothing.
std::vector<TraceScore> score_trace_lines(const std::vector<TraceSeg>& segs);

}  // namespace cleave::detail::inline wolf3d
