#include "analysis/things/check_position.hpp"

#include <algorithm>
#include <utility>

#include "game/measures.hpp"
#include "geom/square.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline analysis {

bool is_wall_for(const Line& line, Walker walker) {
    constexpr std::uint32_t monster_blocking_flags =
        mask(LineFlag::blocks, LineFlag::blocks_monsters, LineFlag::blocks_everything);
    const std::uint32_t flags = walker == Walker::player ? player_blocking_flags : monster_blocking_flags;
    return !line.front || !line.back || (line.flags & flags) != 0;
}

PositionChecker::PositionChecker(const Level& level, const Regions& regions, const SectorPlanes& planes,
                                 const std::vector<bool>& may_move)
    : level_(&level),
      regions_(&regions),
      planes_(&planes),
      may_move_(&may_move),
      edge_of_(regions),
      last_search_(regions.triangulation.halves().count / 2) {}

// A breadth-first search of the triangulation from the centre.
std::span<const LineId> PositionChecker::lines_in(Vec2 centre, double radius) {
    constexpr std::size_t max_triangles = 4096;
    const Triangulation& mesh = regions_->triangulation;
    const auto on_map = [](double units) { return std::clamp(units, -max_coordinate - 1, max_coordinate); };
    ++searches_;
    lines_.clear();
    queue_.assign(1, mesh.locate(to_fixed(Vec2{on_map(centre.x), on_map(centre.y)})).half);
    if (regions_->left_of[queue_.front()] == RegionId::outside) return {};
    for (std::size_t at = 0; at < std::min(queue_.size(), max_triangles); ++at) {
        const HalfEdgeId entry = queue_[at];
        for (const HalfEdgeId half : {entry, mesh.next(entry), mesh.next(mesh.next(entry))}) {
            if (std::exchange(last_search_[number(half) / 2], searches_) == searches_) continue;
            const Vec2 from = to_units(mesh.position(mesh.origin(half))), to = to_units(mesh.position(mesh.head(half)));
            if (!crosses_square(from, to, centre, radius)) continue;
            if (const OptionalId<EdgeId> edge = edge_of_[half]) {
                for (const LineSpan& span : regions_->along_edge[*edge]) lines_.push_back(span.line);
            }
            if (regions_->left_of[twin(half)] != RegionId::outside) queue_.push_back(twin(half));
        }
    }
    return lines_;
}

CheckedPosition PositionChecker::check(Vec2 centre, double radius, Walker walker) {
    const std::span<const LineId> lines = lines_in(centre, radius);
    const std::optional<SectorId> sector = regions_->regions[regions_->left_of[queue_.front()]].physical;
    if (!sector) return {};
    const Planes& own = (*planes_)[*sector];
    CheckedPosition position{.sector = sector,
                             .floor = {own.floor.at(centre)},
                             .ceiling = {own.ceiling.at(centre)},
                             .drop_off = {own.floor.at(centre)},
                             .may_change = (*may_move_)[number(*sector)]};
    for (const LineId id : lines) {
        if (is_wall_for(level_->lines[id], walker)) {
            position.wall = id;
            break;
        }
        add_heights(id, centre, position);
    }
    return position;
}

// Slopes are measured where the line comes nearest, as ZDoom does.
void PositionChecker::add_heights(LineId id, Vec2 centre, CheckedPosition& position) const {
    const Line& line = level_->lines[id];
    const Vec2 from = to_units(level_->vertices[line.from]), along = line_vector(*level_, line);
    const Vec2 nearest = from + along * nearest_fraction(along, centre - from);
    for (const Facing facing : both_facings) {
        const std::optional<SectorId> sector = level_->sector(line, facing);
        if (!sector) continue;
        const double floor = (*planes_)[*sector].floor.at(nearest), ceiling = (*planes_)[*sector].ceiling.at(nearest);
        if (floor > position.floor.z) position.floor = {floor, id};
        if (floor < position.drop_off.z) position.drop_off = {floor, id};
        if (ceiling < position.ceiling.z) position.ceiling = {ceiling, id};
        position.may_change = position.may_change || (*may_move_)[number(*sector)];
    }
}

}  // namespace cleave::detail::inline analysis
