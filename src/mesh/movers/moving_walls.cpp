#include "mesh/movers/moving_walls.hpp"

#include <algorithm>
#include <optional>

namespace cleave::detail::inline mesh {
namespace {

struct Range {
    double low = 0, high = 0;
};

// The range of heights, relative to the moving wall, that a plane sweeps over and must cut.
struct Sweep {
    PlaneOf plane;
    Range range;
    bool is_above = false;
};

class WallSplitter {
public:
    WallSplitter(const MovingWall& wall, const RestHeights& rest_heights, const SectorStates& start)
        : wall_(wall), rest_heights_(rest_heights), start_(start), rig_(rig_following(wall.peg, rest_heights, start)) {
        // Slats are level, so a wall that a slope must cut follows the slope, at the cost of its pegging.
        for (const bool is_above : {false, true}) {
            for (const WallBound& bound : bounds(is_above)) {
                if (bound.at[0] != bound.at[1] && must_cut(bound, is_above))
                    rig_ = rig_following({{*bound.plane}}, rest_heights, start);
            }
        }
    }

    [[nodiscard]] std::vector<WallPiece> pieces() const {
        if (is_shut()) return {};
        const WallPiece whole = visible_extent();
        if (whole.top[0] <= whole.bottom[0] && whole.top[1] <= whole.bottom[1]) return {};
        const std::vector<Sweep> sweeps = find_sweeps();
        if (sweeps.empty()) return {whole};

        const std::vector<double> cuts =
            find_cuts(sweeps, {std::ranges::min(whole.bottom), std::ranges::max(whole.top)});
        std::vector<WallPiece> pieces;
        for (std::size_t at = 1; at < cuts.size(); ++at) {
            WallPiece piece{.rig = rig_between(cuts[at - 1], cuts[at], sweeps)};
            for (const std::size_t end : {0U, 1U}) {
                piece.bottom[end] = std::clamp(whole.bottom[end], cuts[at - 1], cuts[at]);
                piece.top[end] = std::clamp(whole.top[end], cuts[at - 1], cuts[at]);
            }
            pieces.push_back(std::move(piece));
        }
        return pieces;
    }

private:
    [[nodiscard]] const std::vector<WallBound>& bounds(bool is_above) const {
        return is_above ? wall_.above : wall_.below;
    }

    // True if it lies between a plane and itself, as around a sector that another floor bleeds over.
    [[nodiscard]] bool is_shut() const {
        return std::ranges::any_of(wall_.below, [&](const WallBound& bound) {
            return bound.plane && std::ranges::find(wall_.above, bound.plane, &WallBound::plane) != wall_.above.end();
        });
    }

    // How far a bound can get from where it starts.
    [[nodiscard]] Range travel(const WallBound& bound) const {
        if (!bound.plane) return {};
        const double height = bound.plane->height(start_);
        return {rest_heights_.lowest(*bound.plane) - height, rest_heights_.highest(*bound.plane) - height};
    }

    // The same, relative to the wall.
    [[nodiscard]] Range relative_travel(const WallBound& bound) const {
        const Range own = travel(bound);
        const PlaneExtremum& peg = rig_.peg;
        const auto pick = [&](double a, double b) { return peg.is_highest ? std::min(a, b) : std::max(a, b); };
        std::optional<Range> relative_travel;
        for (const PlaneOf plane : peg.planes) {
            const double apart = rig_.peg_height - plane.height(start_);
            const Range from_it = plane == bound.plane
                                      ? Range{apart, apart}
                                      : Range{own.low + rig_.peg_height - rest_heights_.highest(plane),
                                              own.high + rig_.peg_height - rest_heights_.lowest(plane)};
            relative_travel = relative_travel ? Range{pick(relative_travel->low, from_it.low),
                                                      pick(relative_travel->high, from_it.high)}
                                              : from_it;
        }
        return relative_travel.value_or(own);
    }

    [[nodiscard]] bool must_cut(const WallBound& bound, bool is_above) const {
        const Range moved = relative_travel(bound);
        if (bound.hides || moved.low == moved.high) return false;
        // No cut is needed if it is always behind a plane that hides.
        const auto is_behind = [&](const WallBound& cover, std::size_t end) {
            return is_above ? cover.at[end] + travel(cover).high <= bound.at[end] + travel(bound).low
                            : cover.at[end] + travel(cover).low >= bound.at[end] + travel(bound).high;
        };
        return std::ranges::none_of(bounds(is_above), [&](const WallBound& other) {
            return other.hides && (other.plane == bound.plane || (is_behind(other, 0) && is_behind(other, 1)));
        });
    }

    [[nodiscard]] WallPiece visible_extent() const {
        WallPiece whole{rig_, wall_.texture_bottom, wall_.texture_top};
        for (const std::size_t end : {0U, 1U}) {
            for (const WallBound& bound : wall_.below)
                whole.bottom[end] = std::max(whole.bottom[end], bound.at[end] + relative_travel(bound).low);
            for (const WallBound& bound : wall_.above)
                whole.top[end] = std::min(whole.top[end], bound.at[end] + relative_travel(bound).high);
        }
        return whole;
    }

    [[nodiscard]] std::vector<Sweep> find_sweeps() const {
        std::vector<Sweep> sweeps;
        for (const bool is_above : {false, true}) {
            for (const WallBound& bound : bounds(is_above)) {
                if (!must_cut(bound, is_above)) continue;
                const Range moved = relative_travel(bound);
                const double height = bound.plane->height(start_);
                sweeps.push_back({*bound.plane, {height + moved.low, height + moved.high}, is_above});
            }
        }
        return sweeps;
    }

    // Cutting at every height where an edge can come to rest means that no slat stays partly collapsed.
    void add_resting_cuts(PlaneOf plane, std::vector<double>& cuts) const {
        const auto few = [&](PlaneOf each) {
            const std::span<const double> all = rest_heights_.of(each);
            return all.first(std::min(all.size(), static_cast<std::size_t>(max_slats)));
        };
        cuts.push_back(plane.height(start_));
        for (const double stop : few(plane)) cuts.push_back(stop);
        for (const PlaneOf peg : rig_.peg.planes) {
            for (const double stop : few(peg)) cuts.push_back(plane.height(start_) - (stop - rig_.peg_height));
        }
    }

    [[nodiscard]] std::vector<double> find_cuts(const std::vector<Sweep>& sweeps, Range wall) const {
        std::vector<double> cuts = {wall.low, wall.high};
        for (const Sweep& sweep : sweeps) {
            const Range swept = {std::max(sweep.range.low, wall.low), std::min(sweep.range.high, wall.high)};
            if (swept.high <= swept.low) continue;
            std::vector<double> own = {swept.low, swept.high};
            add_resting_cuts(sweep.plane, own);
            const double step = slat_height * std::ceil((swept.high - swept.low) / (slat_height * max_slats));
            const double first = std::ceil(swept.low / step) * step;
            for (int slat = 0; slat <= max_slats; ++slat) own.push_back(first + slat * step);
            for (const double cut : own) {
                if (cut >= swept.low && cut <= swept.high) cuts.push_back(cut);
            }
        }
        std::ranges::sort(cuts);
        cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
        return cuts;
    }

    [[nodiscard]] Rig rig_between(double bottom, double top, const std::vector<Sweep>& sweeps) const {
        Rig rig = rig_;
        for (const Sweep& sweep : sweeps) {
            if (sweep.is_above && sweep.range.low < top) rig.above.planes.push_back(sweep.plane);
            if (!sweep.is_above && sweep.range.high > bottom) rig.below.planes.push_back(sweep.plane);
        }
        if (rig.is_slat()) {
            rig.bottom = bottom;
            rig.top = top;
        }
        return rig;
    }

    const MovingWall& wall_;
    const RestHeights& rest_heights_;
    const SectorStates& start_;
    Rig rig_;
};

}  // namespace

Rig rig_following(PlaneExtremum peg, const RestHeights& rest_heights, const SectorStates& start) {
    std::ranges::sort(peg.planes);
    peg.planes.erase(std::unique(peg.planes.begin(), peg.planes.end()), peg.planes.end());
    if (peg.planes.size() == 2) {
        const auto always_wins = [&](PlaneOf one, PlaneOf other) {
            return peg.is_highest ? rest_heights.lowest(one) >= rest_heights.highest(other)
                                  : rest_heights.highest(one) <= rest_heights.lowest(other);
        };
        if (always_wins(peg.planes[0], peg.planes[1])) {
            peg.planes.pop_back();
        } else if (always_wins(peg.planes[1], peg.planes[0])) {
            peg.planes.erase(peg.planes.begin());
        }
    }
    if (std::ranges::none_of(peg.planes, [&](PlaneOf plane) { return rest_heights.moves(plane); })) return {};
    if (peg.planes.size() == 1) peg.is_highest = false;  // so that equal rigs compare equal
    const double height = peg.height(start);
    return {.peg = std::move(peg), .peg_height = height};
}

std::vector<WallPiece> pieces_of(const MovingWall& wall, const RestHeights& rest_heights, const SectorStates& start) {
    return WallSplitter(wall, rest_heights, start).pieces();
}

}  // namespace cleave::detail::inline mesh
