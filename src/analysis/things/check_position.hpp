// What the lines allow a player or a monster at one place, as the engine's P_CheckPosition finds it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/regions/edge_finder.hpp"
#include "analysis/sectors/slopes.hpp"

namespace cleave::detail::inline analysis {

enum class Walker : std::uint8_t { player, monster };

// A height, and the line that brings it into a thing's box: none if it is that of the sector at the centre.
struct HeightInBox {
    double z = 0;
    std::optional<LineId> line;
};

struct CheckedPosition {
    std::optional<SectorId> sector;  // at the centre; nothing in the void
    std::optional<LineId> wall;      // a line that blocks at any height; then the heights mean nothing
    HeightInBox floor, ceiling;      // the highest floor, and the lowest ceiling
    HeightInBox drop_off;            // the lowest floor
    bool may_change = false;         // one of these sectors may move

    [[nodiscard]] bool is_clear() const { return sector && !wall; }
    [[nodiscard]] double opening() const { return ceiling.z - floor.z; }
};

// It has one side, or a flag that stops the walker.
bool is_wall_for(const Line& line, Walker walker);

// It points to all that it is given, and is for one thread.
class PositionChecker {
public:
    PositionChecker(const Level& level, const Regions& regions, const SectorPlanes& planes,
                    const std::vector<bool>& may_move);

    // A thing's box is an axis-aligned square, and `radius` is half its side.
    CheckedPosition check(Vec2 centre, double radius, Walker walker);
    // Those that pass through the inside of the box, nearer ones first, perhaps with repeats. Valid until the next
    // call.
    std::span<const LineId> lines_in(Vec2 centre, double radius);

private:
    void add_heights(LineId id, Vec2 centre, CheckedPosition& position) const;

    const Level* level_;
    const Regions* regions_;
    const SectorPlanes* planes_;
    const std::vector<bool>* may_move_;
    EdgeFinder edge_of_;
    std::vector<std::uint32_t> last_search_;  // for each edge of the triangulation, the last search that tested it
    std::uint32_t searches_ = 0;
    std::vector<HalfEdgeId> queue_;
    std::vector<LineId> lines_;
};

}  // namespace cleave::detail::inline analysis
