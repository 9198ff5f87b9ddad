#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "level/things.hpp"
#include "plot/plans.hpp"

namespace cleave {
namespace {

struct Ink {
    Rgb colour;
    const char* meaning;
};

// Doom's automap colours, with the lines that it shows only to a cheat. Later ones are drawn on top.
enum class AutomapLine : std::uint8_t { level, ceiling, floor, teleport, wall };
constexpr std::array<Ink, 5> automap_inks = {{{{0x83, 0x83, 0x83}, "no change of height"},
                                              {{0xFF, 0xFF, 0x00}, "change of ceiling"},
                                              {{0xBF, 0x7B, 0x4B}, "change of floor"},
                                              {{0x9B, 0x00, 0x00}, "teleporter"},
                                              {{0xFF, 0x00, 0x00}, "wall or secret"}}};

AutomapLine automap_kind(const Level& level, const Line& line) {
    constexpr std::int32_t walk_once_teleport = 39;  // the only one that the game marks
    const std::optional<SectorId> front = level.sector(line, Facing::front);
    const std::optional<SectorId> back = level.sector(line, Facing::back);
    if (!front || !back) return AutomapLine::wall;
    if (level.specials == SpecialStyle::doom && line.special == walk_once_teleport) return AutomapLine::teleport;
    if (line.has(LineFlag::secret)) return AutomapLine::wall;
    if (level.sectors[*front].floor != level.sectors[*back].floor) return AutomapLine::floor;
    return level.sectors[*front].ceiling != level.sectors[*back].ceiling ? AutomapLine::ceiling : AutomapLine::level;
}

constexpr std::array<Ink, 5> thing_inks = {{{{150, 150, 165}, "other thing"},
                                            {{90, 170, 255}, "item"},
                                            {{255, 140, 60}, "monster"},
                                            {{255, 110, 255}, "key"},
                                            {{110, 255, 110}, "start"}}};

std::size_t thing_ink(const ThingType* type) {
    if (type == nullptr) return 0;
    if (type->category == ThingCategory::start) return 4;
    if (type->category == ThingCategory::key) return 3;
    if (type->category == ThingCategory::monster) return 2;
    return type->is_pickup() ? 1 : 0;
}

}  // namespace

void draw_automap(Page& page, const Level& level) {
    std::array<std::vector<Trace>, automap_inks.size()> traces;
    for (const Line& line : level.lines) {
        if (!line.has(LineFlag::hidden_on_map))
            traces.at(number(automap_kind(level, line))).push_back(page.trace(level, line));
    }
    for (std::size_t kind = 0; kind < traces.size(); ++kind) {
        page.add(
            {.traces = traces.at(kind), .colour = automap_inks.at(kind).colour, .line_width = kind == 0 ? 0.7 : 1.3});
        page.explain(automap_inks.at(kind).colour, automap_inks.at(kind).meaning);
    }
}

// A dart that points the way that the thing faces.
void draw_things(Page& page, const Level& level) {
    for (std::size_t kind = 0; kind < thing_inks.size(); ++kind) {
        for (const ThingId id : level.things.ids()) {
            const Thing& thing = level.things[id];
            const ThingType* type = find_thing_type(thing.type, level.game);
            if (thing_ink(type) != kind) continue;
            const double radius =
                std::max((kind >= 3 ? 7 : 3) / page.pixels_per_unit(), kind == 2 ? type->radius : 14.0);
            Trace dart;
            for (const double degrees : {0, 140, 220}) {
                const double turn = (thing.angle + degrees) * std::numbers::pi / 180;
                dart.push_back(page.at(to_units(thing.at.x) + radius * std::cos(turn),
                                       to_units(thing.at.y) + radius * std::sin(turn)));
            }
            page.add({.traces = {dart},
                      .colour = thing_inks.at(kind).colour,
                      .note = fmt::format("thing {}: {} (type {})", number(id),
                                          type != nullptr ? type->name : "unknown", thing.type)});
        }
        page.explain(thing_inks.at(kind).colour, thing_inks.at(kind).meaning);
    }
}

void draw_lines(Page& page, const Level& level, Rgb two_sided) {
    Figure steps{.colour = two_sided, .line_width = 0.6};
    Figure walls{.colour = ink::bright, .line_width = 1.2};
    for (const Line& line : level.lines)
        (line.front && line.back ? steps : walls).traces.push_back(page.trace(level, line));
    page.add(std::move(steps));
    page.add(std::move(walls));
    page.explain(ink::bright, "solid wall");
}

}  // namespace cleave
