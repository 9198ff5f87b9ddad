// The colours of lines and things on an automap.
#pragma once

#include <array>
#include <optional>

#include "art/picture.hpp"
#include "game/specials/special_names.hpp"
#include "level/things.hpp"

namespace cleave::detail::inline plot {

struct LegendColour {
    Rgb colour;
    const char* meaning;
};

// Doom's automap colours, with the lines that it shows only to a cheat. Later ones are drawn on top.
enum class AutomapLine : std::uint8_t { level, ceiling, floor, teleport, wall };
constexpr std::array<LegendColour, 5> automap_colours = {{{{0x83, 0x83, 0x83}, "no change of height"},
                                                          {{0xFF, 0xFF, 0x00}, "change of ceiling"},
                                                          {{0xBF, 0x7B, 0x4B}, "change of floor"},
                                                          {{0x9B, 0x00, 0x00}, "teleporter"},
                                                          {{0xFF, 0x00, 0x00}, "wall or secret"}}};

// Of an ordinary line between two sectors, as they are in the file or at some moment.
template <class Heights>
AutomapLine automap_step(const Heights& front, const Heights& back) {
    if (front.floor != back.floor) return AutomapLine::floor;
    return front.ceiling != back.ceiling ? AutomapLine::ceiling : AutomapLine::level;
}

inline AutomapLine automap_kind(const Level& level, const Line& line) {
    const std::optional<SectorId> front = level.sector(line, Facing::front);
    const std::optional<SectorId> back = level.sector(line, Facing::back);
    if (!front || !back) return AutomapLine::wall;
    // This is the only teleport that the game marks.
    if (level.specials == SpecialStyle::doom && line.special == doom_line::W1_Teleport) return AutomapLine::teleport;
    if (line.has(LineFlag::secret)) return AutomapLine::wall;
    return automap_step(level.sectors[*front], level.sectors[*back]);
}

constexpr std::array<LegendColour, 5> thing_colours = {{{{150, 150, 165}, "other thing"},
                                                        {{90, 170, 255}, "item"},
                                                        {{255, 140, 60}, "monster"},
                                                        {{255, 110, 255}, "key"},
                                                        {{110, 255, 110}, "start"}}};

inline std::size_t thing_colour_index(const ThingType* type) {
    if (type == nullptr) return 0;
    if (type->category == ThingCategory::start) return 4;
    if (type->category == ThingCategory::key) return 3;
    if (type->category == ThingCategory::monster) return 2;
    return type->is_pickup() ? 1 : 0;
}

}  // namespace cleave::detail::inline plot
