#include "analysis/movers/timelines.hpp"

#include <algorithm>
#include <cmath>

#include "game/measures.hpp"

namespace cleave::detail::inline analysis {
namespace {

double opening_of(const Sector& sector) {
    return sector.ceiling - sector.floor;
}

Sector after(Sector sector, const Motion& motion) {
    (motion.plane == SectorPlane::floor ? sector.floor : sector.ceiling) = motion.to;
    return sector;
}

// A lift that fills its shaft bars the way as a door does, but an open one is a way up and must stay.
bool opens(const Sector& sector, const Motion& motion) {
    if (motion.kind == Effect::door) return true;
    return opening_of(sector) < player_height && motion.cycle != Cycle::repeats && motion.kind != Effect::elevator;
}

}  // namespace

std::vector<Keyframe> timeline_of(const Motion& motion) {
    std::vector<Keyframe> timeline = {{0, motion.from}};
    const auto wait = [&](double tics) {
        if (tics > 0) timeline.push_back({timeline.back().tic + tics, timeline.back().height});
    };
    const auto go = [&](double height) {
        const Keyframe last = timeline.back();
        if (height == last.height) return;
        timeline.push_back({last.tic + std::max(1.0, std::abs(height - last.height) / motion.speed), height});
    };
    wait(motion.delay);
    go(motion.to);
    if (motion.cycle == Cycle::stays) return timeline;
    wait(motion.wait);
    go(motion.back);
    if (motion.cycle == Cycle::returns) return timeline;
    wait(motion.wait);
    go(motion.from);
    return timeline;
}

double height_at(std::span<const Keyframe> timeline, double tic) {
    const auto next = std::ranges::upper_bound(timeline, tic, {}, &Keyframe::tic);
    if (next == timeline.begin()) return timeline.front().height;
    if (next == timeline.end()) return timeline.back().height;
    const Keyframe& last = *(next - 1);
    return std::lerp(last.height, next->height, (tic - last.tic) / (next->tic - last.tic));
}

RestHeights::RestHeights(const Level& level, const std::vector<Mover>& movers) {
    std::vector<Groups<Slot, double>::Member> all;
    for (const SectorId id : level.sectors.ids()) {
        all.emplace_back(slot({id, SectorPlane::floor}), level.sectors[id].floor);
        all.emplace_back(slot({id, SectorPlane::ceiling}), level.sectors[id].ceiling);
    }
    for (const Mover& mover : movers) {
        for (const Motion& motion : mover.motions) {
            for (const double height : {motion.to, motion.back})
                all.emplace_back(slot({motion.sector, motion.plane}), height);
        }
    }
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    heights_ = {2 * level.sectors.size(), all};
}

Level with_doors_open(Level level, const std::vector<Mover>& movers) {
    const Groups<SectorId, SectorMotion> motions = motions_by_sector(level, movers);
    for (const SectorId id : level.sectors.ids()) {
        const Sector shut = level.sectors[id];
        Sector open = shut;
        bool is_door = false;
        for (const SectorMotion& each : motions[id]) {
            const Motion& motion = *each.motion;
            if (!opens(shut, motion)) continue;
            const Sector moved = after(open, motion);
            if (opening_of(moved) <= opening_of(open)) continue;
            open = moved;
            is_door = is_door || motion.kind == Effect::door;
        }
        if (is_door || opening_of(open) >= player_height) level.sectors[id] = open;
    }
    return level;
}

}  // namespace cleave::detail::inline analysis
