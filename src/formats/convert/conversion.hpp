// What the steps of convert_level share. Between its steps a level means what it would in UDMF: ids and flags are in
// fields of their own, and numbers have any size.
#pragma once

#include <algorithm>
#include <string>

#include "formats/convert/losses.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline formats {

constexpr std::string_view no_match_loss = "cleared specials that it has no match for",
                           nearest_match_loss = "took the nearest special that it has",
                           trigger_loss = "changed what sets off a special, or whether it repeats",
                           wide_special_loss = "cleared specials whose number or arguments do not fit",
                           ignored_by_hexen_loss = "dropped flags and arguments that the game Hexen does not read";

// Those that ZDoom adds to Hexen format.
constexpr std::uint32_t zdoom_thing_flags =
    mask(ThingFlag::translucent, ThingFlag::invisible, ThingFlag::friendly, ThingFlag::stands);

constexpr bool is_byte(std::int32_t value) {
    return value >= 0 && value <= 255;
}

// As a special and its arguments must in Hexen format.
inline bool fits_in_bytes(std::int32_t special, const SpecialArgs& args) {
    return is_byte(special) && std::ranges::all_of(args, is_byte);
}

struct LevelConversion {
    Level level;
    Losses& losses;
    SpecialStyle source_style{};
    Table<LineId, std::int32_t> source_specials{};  // the numbers that the mapper knows
    // Whether monsters need no flag for some specials: in Hexen format, and in the other two.
    bool lax_in_hexen = false, lax_elsewhere = false;
    // In Hexen format, ZDoom then ignores what it has added to special 121 and to a thing's flags.
    bool is_for_hexen_engine = false;

    void lose(std::string_view what, LineId id) const {
        losses.add(what, "line", number(id), "special " + std::to_string(source_specials[id]));
    }
};

// Each restates the specials of a level that has the other style, and clears those that it cannot. `numbering` is the
// game whose numbers the Doom-style specials have now; afterwards they have those of the level's game.
void to_hexen_style(LevelConversion& conversion, Game numbering);
void to_doom_style(LevelConversion& conversion);
// Reports the rules of play that Doom-style maps have and Hexen-style ones lack. The level must be Hexen-style.
void report_style_rules(LevelConversion& conversion);

// Between Hexen's binary format, where arguments carry a line's id and some of its flags and a line has one trigger,
// and UDMF, which has keys.
void unpack_hexen_lines(LevelConversion& conversion);
void pack_hexen_lines(LevelConversion& conversion);

// Rounds, cuts and drops until the records of the level's format hold it.
void fit_records(LevelConversion& conversion);

}  // namespace cleave::detail::inline formats
