#include "level/surfaces/flat_alignment.hpp"

#include <cmath>

#include "game/specials/id24_specials.hpp"
#include "geom/trigonometry.hpp"
#include "level/lines.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline level {

FlatAlignments::FlatAlignments(const Level& level) : level_(level) {
    if (!has_id24_specials(level)) return;
    for (const Line& line : level.lines) {
        const std::optional<id24::FlatAlignment> rule = id24::flat_alignment(line.special);
        if (!rule) continue;
        const Vec2 run = line_vector(level, line);
        for (const SectorPlane plane : {SectorPlane::floor, SectorPlane::ceiling}) {
            if (!(plane == SectorPlane::floor ? rule->floor : rule->ceiling)) continue;
            Change& change = by_tag_[doom_tag(line)][number(plane)];
            if (rule->offsets) change.pan = change.pan + Vec2{-run.x, run.y};
            if (rule->rotates) change.turn -= trig::atan2(run.y, run.x);
        }
    }
}

FlatMapping FlatAlignments::mapping(SectorId sector, SectorPlane plane) const {
    FlatMapping made = flat_mapping(level_, sector, plane);
    const auto found = by_tag_.find(level_.sectors[sector].tag);
    if (found == by_tag_.end()) return made;
    const Change& change = found->second[number(plane)];
    const double turn = trig::atan2(made.sin, made.cos) + change.turn;
    made.cos = trig::cos(turn);
    made.sin = trig::sin(turn);
    made.pan_x += change.pan.x;
    made.pan_y += change.pan.y;
    return made;
}

}  // namespace cleave::detail::inline level
