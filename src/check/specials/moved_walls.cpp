#include "check/specials/moved_walls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "analysis/sectors/transfers.hpp"
#include "check/phrases.hpp"
#include "game/maps/sky.hpp"
#include "level/lines.hpp"
#include "level/specials.hpp"
#include "level/things.hpp"

namespace cleave::detail::inline check {
namespace {

// The lowest and highest positions of a plane.
struct HeightRange {
    double low = 0, high = 0;
    void add(double height) { *this = {std::min(low, height), std::max(high, height)}; }
};

struct SectorRanges {
    std::array<HeightRange, 2> moving;   // by SectorPlane
    std::array<HeightRange, 2> resting;  // of the heights at which it can come to rest
    [[nodiscard]] double bottom() const { return moving[0].low; }
    [[nodiscard]] double top() const { return moving[1].high; }
};

Table<SectorId, SectorRanges> sector_ranges(const Level& level, const std::vector<Mover>& movers) {
    Table<SectorId, SectorRanges> ranges;
    for (const Sector& sector : level.sectors) {
        const std::array<HeightRange, 2> still = {{{sector.floor, sector.floor}, {sector.ceiling, sector.ceiling}}};
        ranges.add({still, still});
    }
    for (const Mover& mover : movers) {
        for (const Motion& motion : mover.motions) {
            SectorRanges& of_sector = ranges[motion.sector];
            of_sector.moving[number(motion.plane)].add(motion.to);
            of_sector.moving[number(motion.plane)].add(motion.back);
            if (motion.cycle == Cycle::stays) of_sector.resting[number(motion.plane)].add(motion.to);
        }
    }
    return ranges;
}

// Those that a player can see, which leaves out control sectors.
std::vector<bool> playable_sectors(const CheckContext& context) {
    std::vector<bool> is_playable(context.level.sectors.size());
    for (const RegionId id : context.regions.regions.ids()) {
        const Region& region = context.regions.regions[id];
        for (const std::optional<SectorId>& sector : {region.physical, region.drawn}) {
            if (sector && context.reach().regions[id] != Access::none) is_playable[number(*sector)] = true;
        }
    }
    return is_playable;
}

// A step with no texture and no height. It shows from `near` when `far` stands out from it.
struct UntexturedStep {
    LineId line;
    SideId side;
    SectorId near, far;
    SectorPlane plane;
};

class MovedWalls {
public:
    MovedWalls(const CheckContext& context, const MoverRules& mover_rules)
        : subject_(context),
          level_(context.level),
          movers_(find_movers(mover_rules)),
          ranges_(sector_ranges(level_, movers_)),
          is_playable_(playable_sectors(context)),
          motions_(2 * std::size_t{level_.sectors.size()}) {
        // Boom's deep water draws a sector at another's heights.
        const Transfers transfers = find_transfers(level_);
        for (const SectorId sector : level_.sectors.ids()) {
            if (transfers.sectors[sector].heights) is_playable_[number(sector)] = false;
        }
        find_untextured_steps();
    }

    void report(Findings& findings) {
        for (const Mover& mover : movers_) {
            for (const Motion& motion : mover.motions) motion_of(motion.sector, motion.plane) = &motion;
            for (const SectorPlane plane : {SectorPlane::floor, SectorPlane::ceiling}) report(mover, plane, findings);
            for (const Motion& motion : mover.motions) motion_of(motion.sector, motion.plane) = nullptr;
        }
        for (const SectorId sector : level_.sectors.ids()) report_tracks(sector, findings);
    }

private:
    const Motion*& motion_of(SectorId sector, SectorPlane plane) {
        return motions_[2 * std::size_t{number(sector)} + number(plane)];
    }

    [[nodiscard]] bool is_untextured(const UntexturedStep& step) const {
        const Sector &near = level_.sectors[step.near], &far = level_.sectors[step.far];
        const Side& side = level_.sides[step.side];
        const auto is_sky = [&](TextureId flat) { return is_sky_flat(level_.textures[flat], level_.definitions()); };
        if (step.plane == SectorPlane::floor) {
            return side.lower == TextureId::none && far.floor <= near.floor &&
                   !subject_.tricks.explains_absent(step.line, WallPart::lower) &&
                   !(is_sky(near.floor_flat) && is_sky(far.floor_flat));
        }
        return side.upper == TextureId::none && far.ceiling >= near.ceiling &&
               !subject_.tricks.explains_absent(step.line, WallPart::upper) &&
               !(is_sky(near.ceiling_flat) && is_sky(far.ceiling_flat));
    }

    void find_untextured_steps() {
        std::vector<std::pair<SectorId, UntexturedStep>> members;
        for (const LineId id : level_.lines.ids()) {
            const Line& line = level_.lines[id];
            for (const Facing facing : both_facings) {
                const std::optional<SectorId> near = level_.sector(line, facing),
                                              far = level_.sector(line, opposite(facing));
                if (!near || !far || near == far || !is_playable_[number(*near)] || !is_playable_[number(*far)])
                    continue;
                for (const SectorPlane plane : {SectorPlane::floor, SectorPlane::ceiling}) {
                    const UntexturedStep step{id, *line.side(facing), *near, *far, plane};
                    for (const SectorId sector : {*near, *far}) {
                        const HeightRange range = ranges_[sector].moving[number(plane)];
                        if (range.low != range.high && is_untextured(step)) members.emplace_back(sector, step);
                    }
                }
            }
        }
        steps_ = {level_.sectors.size(), members};
    }

    // How much of the step shows once the current mover has finished. A plane that it leaves alone may have been moved
    // before, so that one is put where it shows least.
    double shown_height(const UntexturedStep& step) {
        const bool is_floor = step.plane == SectorPlane::floor;
        const auto height = [&](SectorId sector, bool highest) {
            const HeightRange rest = ranges_[sector].resting[number(step.plane)];
            const Motion* motion = motion_of(sector, step.plane);
            if (motion == nullptr) return highest ? rest.high : rest.low;
            // A perpetual lift has two ends.
            if (motion->back != motion->from &&
                motion_of(sector == step.near ? step.far : step.near, step.plane) == nullptr)
                return highest ? std::min(motion->to, motion->back) : std::max(motion->to, motion->back);
            return motion->to;
        };
        const double near = height(step.near, is_floor), far = height(step.far, !is_floor);
        return is_floor ? std::min(far, ranges_[step.near].top()) - near
                        : near - std::max(far, ranges_[step.near].bottom());
    }

    void report(const Mover& mover, SectorPlane plane, Findings& findings) {
        Finding finding{.code = "missing-texture-when-moved"};
        double tallest = 0;
        for (const Motion& motion : mover.motions) {
            // Instant moves are part of fake bridges and other tricks.
            if (motion.plane != plane || motion.speed == instant_speed) continue;
            for (const UntexturedStep& step : steps_[motion.sector]) {
                const double height = step.plane == plane ? shown_height(step) : 0;
                if (height <= 0 || !reported_.emplace(step.line, step.near, plane).second) continue;
                tallest = std::max(tallest, height);
                finding.lines.push_back(step.line);
                finding.sides.push_back(step.side);
                append_once(finding.sectors, motion.sector);
            }
        }
        if (finding.lines.empty()) return;
        const bool is_floor = plane == SectorPlane::floor;
        finding.at = midpoint(level_, finding.lines.front());
        finding.message = fmt::format(
            "{0} no {1} texture for the step, up to {2:g} high, that appears when {3} moves the {4} of {5}: the player "
            "will "
            "see the {4} bleed over it, or a hall of mirrors. Texture the {1} part of {6}.",
            which_have("Line", finding.lines), is_floor ? "lower" : "upper", tallest, cause_of(mover),
            is_floor ? "floor" : "ceiling", listed("sector", "sectors", finding.sectors),
            listed("sidedef", "sidedefs", finding.sides));
        findings.push_back(std::move(finding));
    }

    // The solid walls of a sector that starts shut.
    void report_tracks(SectorId id, Findings& findings) const {
        const Sector& sector = level_.sectors[id];
        if (sector.ceiling > sector.floor || ranges_[id].top() <= ranges_[id].bottom() || !is_playable_[number(id)])
            return;
        Finding finding{.code = "missing-texture-when-moved", .sectors = {id}};
        for (const LineId line_id : subject_.sector_index.lines_of(id)) {
            const Line& line = level_.lines[line_id];
            if (!line.front || line.back || level_.sides[*line.front].middle != TextureId::none) continue;
            finding.lines.push_back(line_id);
            finding.sides.push_back(*line.front);
        }
        if (finding.lines.empty()) return;
        finding.at = midpoint(level_, finding.lines.front());
        finding.message = fmt::format(
            "{} no middle texture, so once sector {} opens the player will see a hall of mirrors. Texture {}.",
            which_have("Line", finding.lines), number(id), listed("sidedef", "sidedefs", finding.sides));
        findings.push_back(std::move(finding));
    }

    static std::string cause_of(const Mover& mover) {
        if (!mover.lines.empty()) return fmt::format("line {}", number(mover.lines.front()));
        if (!mover.things.empty()) return fmt::format("thing {}", number(mover.things.front()));
        return mover.cause == Mover::Cause::boss ? "the boss's death" : "a timer";
    }

    const CheckContext& subject_;
    const Level& level_;
    std::vector<Mover> movers_;
    Table<SectorId, SectorRanges> ranges_;
    std::vector<bool> is_playable_;
    std::vector<const Motion*> motions_;      // of the current mover, by sector and plane
    Groups<SectorId, UntexturedStep> steps_;  // by the sector that moves
    std::set<std::tuple<LineId, SectorId, SectorPlane>> reported_;
};

}  // namespace

void check_moved_walls(const CheckContext& context, const MoverRules& mover_rules, Findings& findings) {
    MovedWalls(context, mover_rules).report(findings);
}

}  // namespace cleave::detail::inline check
