// The UDMF keys that a Level has fields for.
#pragma once

#include <string_view>

#include "base/text.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline formats {

struct FlagKey {
    std::string_view key;
    std::uint32_t flag;
    bool when_false = false;  // the Level's flag says the opposite
};

constexpr FlagKey line_flag_keys[] = {
    {"blocking", mask(LineFlag::blocks)},
    {"blockmonsters", mask(LineFlag::blocks_monsters)},
    {"twosided", mask(LineFlag::two_sided)},
    {"dontpegtop", mask(LineFlag::upper_unpegged)},
    {"dontpegbottom", mask(LineFlag::lower_unpegged)},
    {"secret", mask(LineFlag::secret)},
    {"blocksound", mask(LineFlag::blocks_sound)},
    {"dontdraw", mask(LineFlag::hidden_on_map)},
    {"mapped", mask(LineFlag::shown_on_map)},
    {"passuse", mask(LineFlag::passes_use)},
    {"blocklandmonsters", mask(LineFlag::blocks_land_monsters)},
    {"blockplayers", mask(LineFlag::blocks_players)},
    {"blockeverything", mask(LineFlag::blocks_everything)},
    {"blockfloaters", mask(LineFlag::blocks_floaters)},
    {"jumpover", mask(LineFlag::railing)},
    {"translucent", mask(LineFlag::translucent)},
    {"transparent", mask(LineFlag::transparent)},
    {"repeatspecial", mask(LineFlag::repeats)},
    {"playercross", mask(LineFlag::player_crosses)},
    {"playeruse", mask(LineFlag::player_uses)},
    {"playerpush", mask(LineFlag::player_pushes)},
    {"monstercross", mask(LineFlag::monster_crosses)},
    {"monsteruse", mask(LineFlag::monster_uses)},
    {"monsterpush", mask(LineFlag::monster_pushes)},
    {"impact", mask(LineFlag::shot_hits)},
    {"missilecross", mask(LineFlag::missile_crosses)},
    {"monsteractivate", mask(LineFlag::monsters_activate)},
};

constexpr FlagKey thing_flag_keys[] = {
    {"skill1", mask(ThingFlag::skill1)},           {"skill2", mask(ThingFlag::skill2)},
    {"skill3", mask(ThingFlag::skill3)},           {"skill4", mask(ThingFlag::skill4)},
    {"skill5", mask(ThingFlag::skill5)},           {"ambush", mask(ThingFlag::ambush)},
    {"single", mask(ThingFlag::not_single), true}, {"coop", mask(ThingFlag::not_coop), true},
    {"dm", mask(ThingFlag::not_deathmatch), true}, {"class1", mask(ThingFlag::not_fighter), true},
    {"class2", mask(ThingFlag::not_cleric), true}, {"class3", mask(ThingFlag::not_mage), true},
    {"friend", mask(ThingFlag::friendly)},         {"dormant", mask(ThingFlag::dormant)},
    {"standing", mask(ThingFlag::stands)},         {"strifeally", mask(ThingFlag::ally)},
    {"translucent", mask(ThingFlag::translucent)}, {"invisible", mask(ThingFlag::invisible)},
};

constexpr std::uint32_t class_flags = mask(ThingFlag::not_fighter, ThingFlag::not_cleric, ThingFlag::not_mage);

// A Doom-style line has one of these as a property if the TEXTMAP gave only the other, which the Level uses for both.
constexpr std::string_view absent_id_key = "id", absent_tag_key = "arg0";

// Things stay on the sector's floor however fast it sinks, as they do everywhere in Doom format.
constexpr std::string_view drops_things_key = "dropactors";

}  // namespace cleave::detail::inline formats
