// Where a player's box can go on foot. It is the box's centre that moves from triangle to triangle.
#pragma once

#include <algorithm>
#include <deque>
#include <vector>

#include "analysis/route/plane_ranges.hpp"
#include "game/measures.hpp"

namespace cleave::detail::inline analysis {

// Tasks to take up again when a sector changes.
template <class Task>
class Waiting {
public:
    explicit Waiting(std::size_t sectors) : tasks_(sectors) {}
    void add(SectorId sector, Task task) {
        std::vector<Task>& tasks = tasks_[number(sector)];
        if (tasks.empty() || tasks.back() != task) tasks.push_back(task);
    }
    std::vector<Task> take(SectorId sector) { return std::exchange(tasks_[number(sector)], {}); }

private:
    std::vector<std::vector<Task>> tasks_;
};

struct CausedTrigger {
    TriggerId trigger{};
    CauseId cause{};
};

// What a walk has come to since it was last asked.
struct WalkNews {
    std::vector<CausedTrigger> crossings;  // a teleport's only from its front
    std::vector<HalfEdgeId> ledges;        // sides that it could cross from higher up
    std::vector<HalfEdgeId> regions;       // a side in each
    std::vector<SectorId> sectors;         // in which it has got further, perhaps with repeats
};

// It points to all that it is given.
class Walk {
public:
    // `takes_away` is for each trigger: whether nobody gets past its front.
    Walk(const NavMesh& nav, PlaneRanges& ranges, Causes& causes, const std::vector<bool>& takes_away, double height);

    void arrive(HalfEdgeId triangle, CauseId cause);
    void cross(HalfEdgeId side, CauseId cause);
    void retry(SectorId moved);
    // From now on it passes a gap that is exactly as wide as its box, which only a practised player does, and one that
    // is as low as `height`.
    void squeeze(double height = HUGE_VAL);
    // Walks until there is nowhere new to go.
    WalkNews spread(RouteBudget& budget);

    [[nodiscard]] double height() const { return height_; }
    // Whether it has come to this side from within its triangle.
    [[nodiscard]] bool is_at(HalfEdgeId side) const { return sides_[side].is_at; }
    [[nodiscard]] bool is_in_triangle(HalfEdgeId side) const {
        return std::ranges::any_of(nav_.sides(side), [&](HalfEdgeId each) { return is_at(each); });
    }
    // Whether what stands at the ends of a side leaves no room at any height.
    [[nodiscard]] bool is_slit(HalfEdgeId side) const {
        std::vector<SectorId> used;
        return opening(side, used).height() < height_;
    }
    [[nodiscard]] bool has_crossed(HalfEdgeId side) const { return sides_[side].is_crossed; }
    [[nodiscard]] bool is_in(RegionId region) const { return static_cast<bool>(regions_[region]); }
    // What brought it to a side, or into a region.
    [[nodiscard]] CauseId cause(HalfEdgeId side) const { return sides_[side].cause; }
    [[nodiscard]] OptionalId<CauseId> cause(RegionId region) const { return regions_[region]; }
    // How high its feet can be at a side, which may also be that of a floor that only the rim of its box gets onto.
    // Nothing if it has not been there.
    [[nodiscard]] std::optional<double> feet_at(HalfEdgeId side) const;
    // The same, were it there.
    [[nodiscard]] double highest_feet(HalfEdgeId side) const;
    [[nodiscard]] double top() const { return top_; }  // the highest that its feet have been
    // The opening that a ledge leaves.
    [[nodiscard]] Opening ledge(HalfEdgeId side) const { return sides_[side].ledge; }
    // A passable line through which it left the map's sectors.
    [[nodiscard]] OptionalId<EdgeId> leak() const { return leak_; }

    // Of the lines along a side, and of what a box must overlap to cross it. The sectors that count are added to
    // `used`.
    Opening opening(HalfEdgeId side, std::vector<SectorId>& used) const;
    // What makes room in these sectors for one who stands at `feet`.
    CauseId cause_of_room(std::span<const SectorId> sectors, Opening opening, double feet);

private:
    struct SideState {
        Opening ledge = Opening::wall();
        CauseId cause{}, entry_cause{};
        bool is_entry = false, is_at = false, is_crossed = false, is_touched = false;
    };

    void enter(HalfEdgeId side, CauseId cause);
    void come_to(HalfEdgeId side, CauseId cause);
    void try_side(HalfEdgeId entry, HalfEdgeId side);
    Opening line_opening(EdgeId edge, std::vector<SectorId>& used) const;
    Opening corner_opening(PointId corner, std::vector<SectorId>& used) const;
    Opening opening_between(HalfEdgeId entry, HalfEdgeId side, std::vector<SectorId>& used) const;
    [[nodiscard]] Opening wider(Opening one, Opening other) const;

    const NavMesh& nav_;
    PlaneRanges& ranges_;
    Causes& causes_;
    const std::vector<bool>& takes_away_;
    double height_, width_ = 2 * player_radius + 1.0 / 64;
    Table<HalfEdgeId, SideState> sides_;
    Table<RegionId, OptionalId<CauseId>> regions_;
    std::deque<HalfEdgeId> entries_;
    std::vector<bool> has_entered_;  // for each sector
    Waiting<HalfEdgeId> waiting_;
    WalkNews news_;
    double top_ = -HUGE_VAL;
    OptionalId<EdgeId> leak_;
    std::vector<SectorId> used_;
};

}  // namespace cleave::detail::inline analysis
