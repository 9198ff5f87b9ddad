#include "mesh/moving_walls.hpp"

#include <algorithm>
#include <optional>

namespace cleave {
namespace {

struct Range {
    double low = 0, high = 0;
};

// The heights, on the moving wall itself, over which a plane passes that must cut it.
struct Sweep {
    PlaneOf plane;
    Range range;
    bool is_above = false;
};

class Cutter {
public:
    Cutter(const MovingWall& wall, const Stops& stops, const SectorStates& start)
        : wall_(wall), stops_(stops), start_(start), rig_(riding_with(wall.peg, stops, start)) {
        // Slats are level, so a wall that a slope must cut follows the slope, at the cost of its pegging.
        for (const bool is_above : {false, true}) {
            for (const WallBound& bound : bounds(is_above)) {
                if (bound.at[0] != bound.at[1] && must_cut(bound, is_above))
                    rig_ = riding_with({{bound.plane}}, stops, start);
            }
        }
    }

    [[nodiscard]] std::vector<WallPiece> pieces() const {
        const WallPiece whole = all_that_can_show();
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

    // How far a plane can get from where it starts, as seen from the wall.
    [[nodiscard]] Range drift(PlaneOf plane) const {
        const double height = plane.height(start_);
        const Extreme& peg = rig_.peg;
        if (peg.planes.empty()) return {stops_.lowest(plane) - height, stops_.highest(plane) - height};
        std::optional<Range> gap;  // from the peg up to the plane
        for (const PlaneOf other : peg.planes) {
            Range own;
            if (other != plane)
                own = {stops_.lowest(plane) - stops_.highest(other), stops_.highest(plane) - stops_.lowest(other)};
            const auto pick = [&](double a, double b) { return peg.is_highest ? std::min(a, b) : std::max(a, b); };
            gap = gap ? Range{pick(gap->low, own.low), pick(gap->high, own.high)} : own;
        }
        const double at_start = height - rig_.peg_height;
        return {gap->low - at_start, gap->high - at_start};
    }

    [[nodiscard]] bool must_cut(const WallBound& bound, bool is_above) const {
        const Range moved = drift(bound.plane);
        if (bound.hides || moved.low == moved.high) return false;
        // Nor need it if it is always behind a plane that hides.
        return std::ranges::none_of(bounds(is_above), [&](const WallBound& other) {
            if (!other.hides) return false;
            return is_above ? stops_.highest(other.plane) <= stops_.lowest(bound.plane)
                            : stops_.lowest(other.plane) >= stops_.highest(bound.plane);
        });
    }

    [[nodiscard]] WallPiece all_that_can_show() const {
        WallPiece whole{rig_, {wall_.texture_bottom, wall_.texture_bottom}, {wall_.texture_top, wall_.texture_top}};
        for (const std::size_t end : {0U, 1U}) {
            for (const WallBound& bound : wall_.below)
                whole.bottom[end] = std::max(whole.bottom[end], bound.at[end] + drift(bound.plane).low);
            for (const WallBound& bound : wall_.above)
                whole.top[end] = std::min(whole.top[end], bound.at[end] + drift(bound.plane).high);
        }
        return whole;
    }

    [[nodiscard]] std::vector<Sweep> find_sweeps() const {
        std::vector<Sweep> sweeps;
        for (const bool is_above : {false, true}) {
            for (const WallBound& bound : bounds(is_above)) {
                if (!must_cut(bound, is_above)) continue;
                const Range moved = drift(bound.plane);
                const double height = bound.plane.height(start_);
                sweeps.push_back({bound.plane, {height + moved.low, height + moved.high}, is_above});
            }
        }
        return sweeps;
    }

    // A cut wherever an edge can come to rest leaves no slat half folded for longer than a moment.
    void add_resting_cuts(PlaneOf plane, std::vector<double>& cuts) const {
        const auto few = [&](PlaneOf each) {
            const std::span<const double> all = stops_.of(each);
            return all.first(std::min(all.size(), static_cast<std::size_t>(most_slats)));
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
            const double step = slat_height * std::ceil((swept.high - swept.low) / (slat_height * most_slats));
            const double first = std::ceil(swept.low / step) * step;
            for (int slat = 0; slat <= most_slats; ++slat) own.push_back(first + slat * step);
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
    const Stops& stops_;
    const SectorStates& start_;
    Rig rig_;
};

}  // namespace

Rig riding_with(Extreme peg, const Stops& stops, const SectorStates& start) {
    std::ranges::sort(peg.planes);
    peg.planes.erase(std::unique(peg.planes.begin(), peg.planes.end()), peg.planes.end());
    if (peg.planes.size() == 2) {
        const auto always_wins = [&](PlaneOf one, PlaneOf other) {
            return peg.is_highest ? stops.lowest(one) >= stops.highest(other)
                                  : stops.highest(one) <= stops.lowest(other);
        };
        if (always_wins(peg.planes[0], peg.planes[1])) {
            peg.planes.pop_back();
        } else if (always_wins(peg.planes[1], peg.planes[0])) {
            peg.planes.erase(peg.planes.begin());
        }
    }
    if (std::ranges::none_of(peg.planes, [&](PlaneOf plane) { return stops.moves(plane); })) return {};
    if (peg.planes.size() == 1) peg.is_highest = false;  // so that equal rigs compare equal
    const double height = peg.height(start);
    return {.peg = std::move(peg), .peg_height = height};
}

std::vector<WallPiece> pieces_of(const MovingWall& wall, const Stops& stops, const SectorStates& start) {
    return Cutter(wall, stops, start).pieces();
}

}  // namespace cleave
