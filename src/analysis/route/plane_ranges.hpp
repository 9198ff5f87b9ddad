// The heights that the specials activated so far can give each floor and ceiling, in any order and at any moment.
#pragma once

#include <cmath>
#include <deque>
#include <set>
#include <span>
#include <vector>

#include "analysis/route/causes.hpp"
#include "analysis/route/nav_mesh.hpp"

namespace cleave::detail::inline analysis {

// The most room that there can be somewhere.
struct Opening {
    double floor = -HUGE_VAL, ceiling = HUGE_VAL;

    static constexpr Opening wall() { return {HUGE_VAL, -HUGE_VAL}; }
    [[nodiscard]] double height() const { return ceiling - floor; }
    [[nodiscard]] Opening within(Opening other) const {
        return {std::max(floor, other.floor), std::min(ceiling, other.ceiling)};
    }
};

// It points to all that it is given.
class PlaneRanges {
public:
    // The sectors in `still` never move. Where the level has an unknown, all that may move can from the start.
    PlaneRanges(const NavMesh& nav, Causes& causes, RouteBudget& budget, std::span<const SectorId> still);

    // The special must outlive this.
    void activate(const LineSpecial& special, const Line& line, CauseId cause);
    // As the original engine has a tag of 0: it names every sector with no tag.
    void activate_untagged(const LineSpecial& special, const Line& line, CauseId cause);
    // For one who comes out of a teleport in mid-air. Whether that is higher than before.
    bool allow_arrival_above(SectorId sector, double height);
    // Those whose ranges have grown since the last call.
    std::vector<SectorId> take_moved();

    [[nodiscard]] Opening opening(SectorId sector) const { return {lowest_[sector].floor, highest_[sector].ceiling}; }
    [[nodiscard]] Opening opening(const NavEdge& border) const {
        return border.is_solid ? Opening::wall() : opening(border.sectors[0]).within(opening(border.sectors[1]));
    }
    // The highest that the sector can carry the feet of a thing so tall.
    [[nodiscard]] double highest_feet(SectorId sector, double height) const;
    [[nodiscard]] bool has_moved(SectorId sector) const { return !moves_[sector].changes.empty(); }
    // What makes it crush things, if anything does.
    [[nodiscard]] OptionalId<CauseId> crush(SectorId sector) const;

    // What it takes to bring the floor this low and the ceiling this high, or as near as they come.
    CauseId cause_of_opening(SectorId sector, Opening needed);
    CauseId cause_of_rise(SectorId sector, double floor);

private:
    enum class Bound : std::uint8_t { low_floor, high_floor, high_ceiling, low_ceiling };
    struct Change {
        Bound bound{};
        double from = 0, to = 0;
        CauseId cause{};
    };
    struct Activation {
        const LineSpecial* special = nullptr;
        const Line* line = nullptr;
        std::vector<SectorId> targets;
        CauseId cause{}, prompted_by{};
        bool is_queued = true;
    };
    struct Moves {
        std::vector<Change> changes;
        std::vector<std::size_t> activations;  // that have it as a target
        std::vector<std::size_t> watchers;     // that take a height from it
        OptionalId<CauseId> narrowed_by;
        double arrival_height = 0;
        bool goes_by_distance = false;
    };

    void add_slopes();
    void loosen();
    void add(const LineSpecial& special, const Line& line, std::vector<SectorId> targets, CauseId cause);
    void run(std::size_t index);
    [[nodiscard]] bool may_skip_neighbour(const Activation& activation, SectorPlane plane) const;
    [[nodiscard]] std::optional<PlaneMove> generous(const Activation& activation, SectorPlane plane) const;
    void extend(std::size_t index, SectorId sector, SectorPlane plane, double height, bool is_relative);
    void queue(std::size_t index, CauseId prompted_by);
    CauseId cause_of(SectorId sector, Bound bound, double needed);

    const NavMesh& nav_;
    Causes& causes_;
    RouteBudget& budget_;
    SectorStates start_, lowest_, highest_;
    std::vector<bool> is_still_;
    Table<SectorId, Moves> moves_;
    std::vector<Activation> activations_;
    std::set<std::tuple<std::int32_t, std::int32_t, SpecialArgs>> tagged_activations_;
    std::deque<std::size_t> queue_;
    std::vector<SectorId> moved_;
    LineSpecial timed_door_;
};

}  // namespace cleave::detail::inline analysis
