#include "wolf3d/trace/trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "wolf3d/meanings.hpp"
#include "wolf3d/trace/trace_file.hpp"
#include "wolf3d/trace/trace_tree.hpp"

namespace cleave::detail::inline wolf3d {
namespace {

// The sizes of MAPTRACE's tables, and the ranges of its file's fields.
constexpr std::size_t most_trace_segs = 2048, most_trace_branches = 2048, most_trace_pushes = 128;
constexpr std::size_t most_trace_areas = 62, most_trace_doors = 256 - first_door_texture;
// The limits of the game Noah's Ark.
constexpr std::size_t doors_in_game = 64, bytes_in_game = 10'600;

// In the grid of areas, and in a seg.
constexpr int area_of_wall = 62, area_unflooded = 63, area_solid_flag = 128;
constexpr int unflooded_floor = 171;

constexpr std::array push_wall_order{Compass::west, Compass::east, Compass::north, Compass::south};

std::string at_trace_cell(TileCell cell, std::string_view problem) {
    return fmt::format("cell ({}, {}): {}", cell.x, cell.y, problem);
}

// The cell that a seg looks into, at its middle.
TileCell cell_before(const TraceSeg& seg) {
    const int along = (seg.min + seg.max) / 4;
    const int across = seg.faces_high() ? seg.plane / 2 : (seg.plane + 1) / 2 - 1;
    return seg.vertical() ? TileCell{across, along} : TileCell{along, across};
}

// Renumbers a Wolfenstein or Spear level as one of Noah's. Its push walls have no slots, and stay shut.
TileMap in_noah_numbers(TileMap map) {
    constexpr std::uint16_t ambush = 106, first_floor = 107, keyless_door = 96, elevator_door = 100, gold_door = 92;
    constexpr std::uint16_t noah_elevator_door = 96, first_turn = 90, plain_wall = 1;
    if (map.game == TileGame::noah) return map;

    for (const TileCell cell : map.cells()) {
        if (map.tile(cell) != ambush) continue;
        constexpr std::array order{Compass::west, Compass::south, Compass::north, Compass::east};
        const auto way = std::ranges::find_if(order, [&](Compass to) { return map.tile(cell.towards(to)) > ambush; });
        map.planes[0][map.index(cell)] = way == order.end() ? first_floor : map.tile(cell.towards(*way));
    }
    for (const TileCell cell : map.cells()) {
        std::uint16_t& tile = map.planes[0][map.index(cell)];
        const auto odd = static_cast<std::uint16_t>(tile % 2);
        if (tile >= first_floor) {
            ++tile;
        } else if (tile >= keyless_door && tile <= elevator_door + 1) {
            tile = static_cast<std::uint16_t>((tile < elevator_door ? gold_door : noah_elevator_door) + odd);
        }
        if (map.is_on_edge(cell) && trace_class(tile % 256) != TraceClass::solid) tile = plain_wall;
        std::uint16_t& object = map.planes[1][map.index(cell)];
        if (object >= first_turn && object <= push_slot_mark) object = 0;
    }
    return map;
}

TraceGrid low_bytes_of(const TilePlane& plane) {
    TraceGrid grid;
    std::ranges::transform(plane, grid.cells.begin(),
                           [](std::uint16_t word) { return static_cast<std::uint8_t>(word); });
    return grid;
}

// The rows of the map, or its columns: the two passes differ only in this.
struct TracePass {
    bool vertical = false;

    [[nodiscard]] TileCell cell(int line, int along) const {
        return vertical ? TileCell{line, along} : TileCell{along, line};
    }
    [[nodiscard]] int texture(int line) const { return vertical ? trace_side + line : line; }
    [[nodiscard]] TraceSeg seg(bool faces_high, int plane, int first_cell, int end_cell, int picture) const {
        const Compass high = vertical ? Compass::north : Compass::east;
        return {faces_high ? high : opposite(high), plane, 2 * first_cell, 2 * end_cell, picture};
    }
};

class TileTracer {
public:
    TileTracer(const TileMap& map, TraceRule rule, Origin origin) : cells_(map.cells()), origin_(std::move(origin)) {
        trace_.rule = rule;
        trace_.tiles = trace_.pushed = low_bytes_of(map.planes[0]);
        trace_.objects = low_bytes_of(map.planes[1]);
    }

    Trace run() && {
        for (const TileCell cell : cells_) {
            if (trace_.objects[cell] == push_wall_mark) push_wall(cell);
        }
        refuse_open_edge();
        number_doors();
        for (const bool vertical : {false, true}) {
            for (int line = 1; line < trace_side; ++line) trace_line({vertical}, line);
        }
        flood_areas();
        build_tree();
        trace_.file = write_trace_file(trace_);
        if (const std::size_t size = trace_.file.size() - trace_header_size; size > bytes_in_game) {
            warn(fmt::format("the objects and the tree take {} bytes, and the game holds {}", size, bytes_in_game));
        }
        return std::move(trace_);
    }

private:
    [[noreturn]] void refuse(TileCell cell, std::string_view problem) const {
        throw Error(origin_, at_trace_cell(cell, problem));
    }
    void warn(const std::string& problem) { trace_.warnings.push_back(warning_at("engine-limit", origin_, problem)); }

    [[nodiscard]] TraceClass class_at(TileCell cell) const {
        return TraceGrid::contains(cell) ? trace_class(trace_.pushed[cell]) : TraceClass::solid;
    }

    // The level is traced with the wall at the end of its way. Its two segs are its face before each of its moves.
    void push_wall(TileCell cell) {
        if (trace_.pushes.size() == most_trace_pushes)
            refuse(cell, fmt::format("one push wall too many: a level may have {}", most_trace_pushes));
        const auto floor = std::ranges::find_if(
            push_wall_order, [&](Compass way) { return class_at(cell.towards(way)) == TraceClass::open; });
        if (floor == push_wall_order.end()) refuse(cell, "the push wall has no floor beside it");
        const auto slot = std::ranges::find_if(push_wall_order, [&](Compass way) {
            return TraceGrid::contains(cell.towards(way)) && trace_.objects[cell.towards(way)] == push_slot_mark;
        });
        if (slot == push_wall_order.end()) refuse(cell, "the push wall has no slot (object 99) beside it");
        const TracePush push{cell, cell.towards(*slot, push_wall_travel), trace_.pushed[cell]};
        if (!TraceGrid::contains(push.to))
            refuse(cell, fmt::format("the push wall would slide {}, off the map", compass_name(*slot)));

        const TracePass pass{.vertical = *slot == Compass::west || *slot == Compass::east};
        const auto [line, along] = pass.cell(cell.x, cell.y);
        const bool faces_high = *slot == Compass::west || *slot == Compass::north;
        const int first = *slot == Compass::west ? 2 : 0;
        for (const int offset : {first, 2 - first})
            trace_.segs.push_back(pass.seg(faces_high, 2 * line + offset, along, along + 1, pass.texture(line)));

        const std::uint8_t floor_code = trace_.pushed[cell.towards(*floor)];
        trace_.pushed[push.to] = push.tile;
        trace_.pushed[cell] = floor_code;
        trace_.pushes.push_back(push);
    }

    void refuse_open_edge() const {
        for (const TileCell cell : cells_) {
            const bool on_edge = std::min(cell.x, cell.y) == 0 || std::max(cell.x, cell.y) == trace_side - 1;
            if (on_edge && class_at(cell) == TraceClass::open) refuse(cell, "floor on the edge of the map: wall it in");
        }
    }

    void number_doors() {
        for (const TileCell cell : cells_) {
            if (class_at(cell) != TraceClass::door) continue;
            if (trace_.doors.size() == most_trace_doors)
                refuse(cell, fmt::format("one door too many: the file can number {}", most_trace_doors));
            if (trace_.doors.size() == doors_in_game)
                warn(at_trace_cell(cell, fmt::format("one door too many for the game, which holds {}", doors_in_game)));
            trace_.doors.push_back(cell);
        }
    }

    // Walks the line between two rows or columns. A seg ends wherever the pair of cells across it changes.
    void trace_line(TracePass pass, int line) {
        std::pair current{TraceClass::solid, TraceClass::solid};
        int start = 0;
        for (int along = 1; along < trace_side; ++along) {
            const std::pair pair{class_at(pass.cell(line - 1, along)), class_at(pass.cell(line, along))};
            if (pair == current) continue;
            if (current == std::pair{TraceClass::open, TraceClass::solid})
                trace_.segs.push_back(pass.seg(false, 2 * line, start, along, pass.texture(line)));
            if (current == std::pair{TraceClass::solid, TraceClass::open})
                trace_.segs.push_back(pass.seg(true, 2 * line, start, along, pass.texture(line - 1)));
            if (pair.second == TraceClass::door) trace_door(pass, line, along, pair.first == TraceClass::open);
            current = pair;
            start = along;
        }
    }

    // A door's shape comes from its neighbours and not from its code: a slab after floor, and else two jambs.
    void trace_door(TracePass pass, int line, int along, bool after_floor) {
        if (!after_floor) {
            trace_.segs.push_back(pass.seg(true, 2 * line, along, along + 1, jamb_texture));
            trace_.segs.push_back(pass.seg(false, 2 * line + 2, along, along + 1, jamb_texture));
            return;
        }
        const auto door = std::ranges::find(trace_.doors, pass.cell(line, along)) - trace_.doors.begin();
        const int texture = first_door_texture + static_cast<int>(door);
        for (const bool faces_high : {!pass.vertical, pass.vertical})
            trace_.segs.push_back(pass.seg(faces_high, 2 * line + 1, along, along + 1, texture));
    }

    void flood_areas() {
        TraceGrid flooded;
        for (const TileCell cell : cells_) {
            const int tile = trace_.pushed[cell];
            if (class_at(cell) != TraceClass::open) {
                trace_.areas[cell] = static_cast<std::uint8_t>(area_solid_flag + tile);
            } else if (tile >= unflooded_floor) {
                trace_.areas[cell] = tile == unflooded_floor ? area_unflooded : 0;
            } else if (flooded[cell] == 0) {
                flood_area(cell, flooded);
            }
        }
    }

    // It cannot leave the grid, whose edge is closed.
    void flood_area(TileCell first, TraceGrid& flooded) {
        if (trace_.sounds.size() == most_trace_areas)
            refuse(first, fmt::format("one area too many begins here: a level may have {}", most_trace_areas));
        const std::uint8_t tile = trace_.pushed[first];
        for (std::vector<TileCell> waiting{first}; !waiting.empty();) {
            const TileCell cell = waiting.back();
            waiting.pop_back();
            if (trace_.pushed[cell] != tile || std::exchange(flooded[cell], 1) != 0) continue;
            trace_.areas[cell] = static_cast<std::uint8_t>(trace_.sounds.size());
            for (const Compass way : compass_points) waiting.push_back(cell.towards(way));
        }
        trace_.sounds.push_back(static_cast<std::uint8_t>(tile - first_trace_floor));
    }

    // The area that a seg looks into. In a doorway it is that beyond the nearer end, whatever the cell there holds.
    [[nodiscard]] int area_before(const TraceSeg& seg) const {
        const TileCell cell = cell_before(seg);
        if (!TraceGrid::contains(cell)) refuse(cell, "a push wall faces this cell, which is off the map");
        const int area = trace_.areas[cell];
        if (area < area_unflooded) return area;
        if (class_at(cell) != TraceClass::door) return area_of_wall;

        const bool along_y = area % 2 == 1;
        const int eighths =
            along_y == seg.vertical() ? 2 * (seg.min + seg.max) : 4 * seg.plane + (seg.faces_high() ? 1 : -1);
        const TileCell beyond = cell.towards(along_y ? Compass::south : Compass::east, eighths % 8 < 4 ? -1 : 1);
        if (!TraceGrid::contains(beyond)) refuse(cell, "the door leads off the map");
        return trace_.areas[beyond];
    }

    void build_tree() {
        const std::vector<TraceSeg>& traced = trace_.segs;
        if (traced.empty()) throw Error(origin_, "there is nothing to trace: no cell is floor");
        if (traced.size() > most_trace_segs) {
            refuse(cell_before(traced[most_trace_segs]),
                   fmt::format("one seg too many: the walls make {}, and a level may have {}", traced.size(),
                               most_trace_segs));
        }
        trace_.tree = trace_.rule == TraceRule::compat ? compat_trace_tree(traced) : search_trace_tree(traced);

        TraceTree& tree = trace_.tree;
        std::size_t segs = 0;
        for (const TraceBranchId id : tree.branches.ids()) {
            TraceBranch& branch = tree.branches[id];
            if (number(id) == most_trace_branches) {
                refuse(cell_before(branch.segs.front()),
                       fmt::format("one branch too many: the tree has {} nodes and leaves, and may have {}",
                                   tree.branches.size(), most_trace_branches));
            }
            if (branch.split) continue;
            for (TraceSeg& seg : branch.segs) {
                if (++segs > most_trace_segs) {
                    refuse(cell_before(seg), fmt::format("one seg too many: cutting makes {}, and a level may have {}",
                                                         tree.segs, most_trace_segs));
                }
                seg.area = area_before(seg);
            }
        }
    }

    std::vector<TileCell> cells_;
    Origin origin_;
    Trace trace_;
};

}  // namespace

Trace trace_level(const TileMap& map, TraceRule rule, const Origin& origin) {
    if (map.width != trace_side || map.height != trace_side) {
        throw Error(origin, fmt::format("is {} by {} cells, and only {} by {} can be traced", map.width, map.height,
                                        trace_side, trace_side));
    }
    return TileTracer(in_noah_numbers(map), rule, origin).run();
}

}  // namespace cleave::detail::inline wolf3d
