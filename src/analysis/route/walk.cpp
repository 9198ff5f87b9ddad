// The width of a way through a triangle is found as in Demyen and Buro, "Efficient Triangulation-Based Pathfinding"
// (2006), but for a square. To pass between two things that are less than its side apart, it must overlap one of them.
#include "analysis/route/walk.hpp"

#include <algorithm>

#include "geom/square.hpp"

namespace cleave::detail::inline analysis {

Walk::Walk(const NavMesh& nav, PlaneRanges& ranges, Causes& causes, const std::vector<bool>& takes_away, double height)
    : nav_(nav),
      ranges_(ranges),
      causes_(causes),
      takes_away_(takes_away),
      height_(height),
      sides_{std::vector<SideState>(nav.mesh.halves().count)},
      regions_{std::vector<OptionalId<CauseId>>(nav.regions.regions.size())},
      has_entered_(nav.level.sectors.size()),
      waiting_(nav.level.sectors.size()) {}

Opening Walk::line_opening(EdgeId edge, std::vector<SectorId>& used) const {
    const NavEdge& border = nav_.borders[edge];
    if (border.blocks_players) return Opening::wall();
    for (const SectorId sector : border.sectors) {
        if (nav_.is_movable[number(sector)]) used.push_back(sector);
    }
    return ranges_.opening(border);
}

Opening Walk::corner_opening(PointId corner, std::vector<SectorId>& used) const {
    // So that the corner at the hub of a fan is not gone round for each of its triangles.
    constexpr std::size_t most_lines = 16;
    const std::span<const EdgeId> edges = nav_.edges_at[corner];
    Opening opening;
    for (const EdgeId edge : edges.first(std::min(edges.size(), most_lines)))
        opening = opening.within(line_opening(edge, used));
    return opening;
}

// As good as the better of the two.
Opening Walk::wider(Opening one, Opening other) const {
    if (one.height() < height_) return other;
    if (other.height() < height_) return one;
    return {std::min(one.floor, other.floor), std::max(one.ceiling, other.ceiling)};
}

Opening Walk::opening(HalfEdgeId side, std::vector<SectorId>& used) const {
    const OptionalId<EdgeId> edge = nav_.edge_of[side];
    const Opening own = edge ? line_opening(*edge, used) : Opening{};
    const Vec2 along = nav_.to(side) - nav_.from(side);
    if (own.height() < height_ || std::max(std::abs(along.x), std::abs(along.y)) >= width_) return own;
    // The order of `used` is that of the route's steps, and compilers differ in the order of arguments.
    const Opening at_head = corner_opening(nav_.mesh.head(side), used);
    return own.within(wider(corner_opening(nav_.mesh.origin(side), used), at_head));
}

// Between the corner that the two sides share and the third side.
Opening Walk::opening_between(HalfEdgeId entry, HalfEdgeId side, std::vector<SectorId>& used) const {
    if (entry == side) return {};
    const HalfEdgeId third = nav_.mesh.next(nav_.mesh.next(entry) == side ? side : entry);
    const PointId corner = nav_.mesh.head(nav_.mesh.next(third));
    const OptionalId<EdgeId> edge = nav_.edge_of[third];
    if (!edge || nav_.regions.along_edge[*edge].empty() ||
        !crosses_square(nav_.from(third), nav_.to(third), nav_.points[corner], width_))
        return {};
    const Opening at_corner = corner_opening(corner, used);
    return wider(line_opening(*edge, used), at_corner);
}

double Walk::highest_feet(HalfEdgeId side) const {
    const std::optional<SectorId>& sector = nav_.sector(side);
    double feet = sector ? ranges_.highest_feet(*sector, height_) : -HUGE_VAL;
    const OptionalId<EdgeId> edge = nav_.edge_of[side];
    if (!edge || !nav_.borders[*edge].has_other_sectors || !(has_crossed(side) || has_crossed(twin(side)))) return feet;
    for (const SectorId other : nav_.borders[*edge].sectors)
        feet = std::max(feet, ranges_.highest_feet(other, height_));
    return feet;
}

std::optional<double> Walk::feet_at(HalfEdgeId side) const {
    return sides_[side].is_at || sides_[side].is_touched ? std::optional(highest_feet(side)) : std::nullopt;
}

CauseId Walk::cause_of_room(std::span<const SectorId> sectors, Opening opening, double feet) {
    const Opening needed{std::min(feet + max_step_height, opening.ceiling - height_), opening.floor + height_};
    CauseId cause = CauseId::start;
    for (const SectorId sector : sectors) cause = causes_.both(cause, ranges_.cause_of_opening(sector, needed));
    return cause;
}

void Walk::arrive(HalfEdgeId triangle, CauseId cause) {
    if (!nav_.sector(triangle)) return;
    for (const HalfEdgeId side : nav_.sides(triangle)) enter(side, cause);
}

void Walk::enter(HalfEdgeId side, CauseId cause) {
    if (std::exchange(sides_[side].is_entry, true)) return;
    sides_[side].entry_cause = cause;
    entries_.push_back(side);
    come_to(side, cause);
    const RegionId region = nav_.regions.left_of[side];
    if (regions_[region]) return;
    regions_[region] = cause;
    news_.regions.push_back(side);
}

void Walk::come_to(HalfEdgeId side, CauseId cause) {
    if (std::exchange(sides_[side].is_at, true)) return;
    sides_[side].cause = cause;
    const SectorId sector = nav_.sector(side).value_or(SectorId{});
    if (news_.sectors.empty() || news_.sectors.back() != sector) news_.sectors.push_back(sector);
}

void Walk::cross(HalfEdgeId side, CauseId cause) {
    if (std::exchange(sides_[side].is_crossed, true)) return;
    bool is_taken_away = false;
    const OptionalId<EdgeId> edge = nav_.edge_of[side];
    if (edge && nav_.borders[*edge].has_trigger) {
        for (const LineSpan& span : nav_.regions.along_edge[*edge]) {
            const OptionalId<TriggerId> trigger = nav_.trigger_of[span.line];
            if (!trigger || !player_crosses(nav_.triggers[*trigger].special)) continue;
            if (nav_.triggers[*trigger].special.effect == Effect::teleport && nav_.beside(span, Facing::front) != side)
                continue;
            news_.crossings.push_back({*trigger, cause});
            is_taken_away = is_taken_away || takes_away_[number(*trigger)];
        }
    }
    if (is_taken_away) return;
    const std::optional<SectorId>& beyond = nav_.sector(twin(side));
    if (!beyond) {
        leak_ = edge;
        return;
    }
    if (edge && nav_.borders[*edge].has_other_sectors)
        news_.sectors.insert(news_.sectors.end(),
                             {*beyond, nav_.borders[*edge].sectors[0], nav_.borders[*edge].sectors[1]});
    enter(twin(side), cause);
}

void Walk::try_side(HalfEdgeId entry, HalfEdgeId side) {
    SideState& state = sides_[side];
    if (state.is_crossed) return;
    const SectorId sector = nav_.sector(entry).value_or(SectorId{});
    const double feet = ranges_.highest_feet(sector, height_);
    const auto passes = [&](Opening room) { return room.height() >= height_ && room.floor <= feet + max_step_height; };
    used_.clear();
    const Opening within = opening_between(entry, side, used_);
    if (passes(within)) come_to(side, sides_[entry].entry_cause);
    const Opening across = opening(side, used_);
    // The box need not be in both at once.
    const bool has_headroom = within.height() >= height_ && across.height() >= height_;
    const Opening room{std::max(within.floor, across.floor), std::max({within.floor + height_, across.floor + height_,
                                                                       std::min(within.ceiling, across.ceiling)})};
    if (passes(within) && passes(across)) {
        CauseId cause = sides_[entry].entry_cause;
        if (!used_.empty()) cause = causes_.both(cause, cause_of_room(used_, room, feet));
        if (nav_.is_movable[number(sector)])
            cause = causes_.both(cause, ranges_.cause_of_rise(sector, room.floor - max_step_height));
        return cross(side, cause);
    }
    if (nav_.is_movable[number(sector)]) used_.push_back(sector);
    for (const SectorId other : used_) waiting_.add(other, entry);
    if (has_headroom && room.floor < state.ledge.floor) {
        state.ledge = room;
        news_.ledges.push_back(side);
    }
    // The centre does not get through, but the box may get onto the floor beyond.
    const OptionalId<EdgeId> edge = nav_.edge_of[side];
    const std::optional<SectorId>& beyond = nav_.sector(twin(side));
    if (!edge || !beyond || !state.is_at || sides_[twin(side)].is_touched || !passes(line_opening(*edge, used_)))
        return;
    sides_[twin(side)].is_touched = true;
    if (!is_at(twin(side))) sides_[twin(side)].cause = state.cause;
    news_.sectors.push_back(*beyond);
}

void Walk::retry(SectorId moved) {
    std::ranges::copy(waiting_.take(moved), std::back_inserter(entries_));
    if (has_entered_[number(moved)]) top_ = std::max(top_, ranges_.highest_feet(moved, height_));
}

void Walk::squeeze(double height) {
    if (std::exchange(width_, 2 * player_radius) == 2 * player_radius && height >= height_) return;
    height_ = std::min(height_, height);
    for (const HalfEdgeId side : sides_.ids()) {
        if (sides_[side].is_entry) entries_.push_back(side);
    }
}

WalkNews Walk::spread(RouteBudget& budget) {
    for (; !entries_.empty(); entries_.pop_front()) {
        const HalfEdgeId entry = entries_.front();
        for (const HalfEdgeId side : nav_.sides(entry)) try_side(entry, side);
        budget.spend(1);
    }
    for (const SectorId sector : news_.sectors) {
        has_entered_[number(sector)] = true;
        top_ = std::max(top_, ranges_.highest_feet(sector, height_));
    }
    return std::exchange(news_, {});
}

}  // namespace cleave::detail::inline analysis
