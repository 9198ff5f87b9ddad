#include <algorithm>
#include <array>

#include "game/things/thing_tables.hpp"

namespace cleave::detail::inline game::thing_tables {
namespace {

using enum ThingCategory;
using namespace thing_traits;

constexpr auto common_rows = std::to_array<ThingType>({
    invisible_range(1, 4, "player start", start),
    invisible_range(11, 11, "deathmatch start", start),
    invisible(14, "TeleportDest", "teleport destination", destination),
});
static_assert(is_in_order(common_rows));

constexpr auto doom_rows = std::to_array<ThingType>({
    thing(5, "BlueCard", "blue keycard", key, 20, 16, "BKEYA"),
    thing(6, "YellowCard", "yellow keycard", key, 20, 16, "YKEYA"),
    with_speed(thing(7, "SpiderMastermind", "spiderdemon", monster, 128, 100, "SPIDA", solid), 12),
    thing(8, "Backpack", "backpack", power_up, 20, 16, "BPAKA"),
    thing(9, "ShotgunGuy", "shotgun guy", monster, 20, 56, "SPOSA", solid),
    thing(10, "GibbedMarine", "gibs", decoration, 20, 16, "PLAYW"),
    thing(12, "GibbedMarineExtra", "gibs", decoration, 20, 16, "PLAYW"),
    thing(13, "RedCard", "red keycard", key, 20, 16, "RKEYA"),
    thing(15, "DeadMarine", "dead player", decoration, 20, 16, "PLAYN"),
    with_speed(thing(16, "Cyberdemon", "cyberdemon", monster, 40, 110, "CYBRA", solid), 16),
    thing(17, "CellPack", "cell pack", ammunition, 20, 16, "CELPA"),
    thing(18, "DeadZombieMan", "dead zombieman", decoration, 20, 16, "POSSL"),
    thing(19, "DeadShotgunGuy", "dead shotgun guy", decoration, 20, 16, "SPOSL"),
    thing(20, "DeadDoomImp", "dead imp", decoration, 20, 16, "TROOM"),
    thing(21, "DeadDemon", "dead demon", decoration, 20, 16, "SARGN"),
    thing(22, "DeadCacodemon", "dead cacodemon", decoration, 20, 16, "HEADL"),
    thing(23, "DeadLostSoul", "dead lost soul", decoration, 20, 16, "SKULK"),
    thing(24, "Gibs", "pool of blood", decoration, 20, 16, "POL5A"),
    thing(25, "DeadStick", "impaled body", decoration, 16, 16, "POL1A", solid),
    thing(26, "LiveStick", "impaled body", decoration, 16, 16, "POL6A", solid),
    thing(27, "HeadOnAStick", "skull on a pole", decoration, 16, 16, "POL4A", solid),
    thing(28, "HeadsOnAStick", "skulls on a pole", decoration, 16, 16, "POL2A", solid),
    thing(29, "HeadCandles", "pile of skulls", decoration, 16, 16, "POL3A", solid | bright),
    thing(30, "TallGreenColumn", "tall green pillar", decoration, 16, 16, "COL1A", solid),
    thing(31, "ShortGreenColumn", "short green pillar", decoration, 16, 16, "COL2A", solid),
    thing(32, "TallRedColumn", "tall red pillar", decoration, 16, 16, "COL3A", solid),
    thing(33, "ShortRedColumn", "short red pillar", decoration, 16, 16, "COL4A", solid),
    thing(34, "Candlestick", "candle", decoration, 20, 16, "CANDA", bright),
    thing(35, "Candelabra", "candelabra", decoration, 16, 16, "CBRAA", solid | bright),
    thing(36, "HeartColumn", "pillar with a heart", decoration, 16, 16, "COL5A", solid),
    thing(37, "SkullColumn", "pillar with a skull", decoration, 16, 16, "COL6A", solid),
    thing(38, "RedSkull", "red skull key", key, 20, 16, "RSKUA"),
    thing(39, "YellowSkull", "yellow skull key", key, 20, 16, "YSKUA"),
    thing(40, "BlueSkull", "blue skull key", key, 20, 16, "BSKUA"),
    thing(41, "EvilEye", "evil eye", decoration, 16, 16, "CEYEA", solid | bright),
    thing(42, "FloatingSkull", "floating skulls", decoration, 16, 16, "FSKUA", solid | bright),
    thing(43, "TorchTree", "burnt tree", decoration, 16, 16, "TRE1A", solid),
    thing(44, "BlueTorch", "tall blue torch", decoration, 16, 16, "TBLUA", solid | bright),
    thing(45, "GreenTorch", "tall green torch", decoration, 16, 16, "TGRNA", solid | bright),
    thing(46, "RedTorch", "tall red torch", decoration, 16, 16, "TREDA", solid | bright),
    thing(47, "Stalagtite", "stalagmite", decoration, 16, 16, "SMITA", solid),
    thing(48, "TechPillar", "tall column", decoration, 16, 16, "ELECA", solid),
    thing(49, "BloodyTwitch", "hanging body", decoration, 16, 68, "GOR1A", solid | hanging),
    thing(50, "Meat2", "hanging body", decoration, 16, 84, "GOR2A", solid | hanging),
    thing(51, "Meat3", "hanging body", decoration, 16, 84, "GOR3A", solid | hanging),
    thing(52, "Meat4", "hanging body", decoration, 16, 68, "GOR4A", solid | hanging),
    thing(53, "Meat5", "hanging body", decoration, 16, 52, "GOR5A", solid | hanging),
    thing(54, "BigTree", "large tree", decoration, 32, 16, "TRE2A", solid),
    thing(55, "ShortBlueTorch", "short blue torch", decoration, 16, 16, "SMBTA", solid | bright),
    thing(56, "ShortGreenTorch", "short green torch", decoration, 16, 16, "SMGTA", solid | bright),
    thing(57, "ShortRedTorch", "short red torch", decoration, 16, 16, "SMRTA", solid | bright),
    with_speed(thing(58, "Spectre", "spectre", monster, 30, 56, "SARGA", solid | fuzzy), 10),
    thing(59, "NonsolidMeat2", "hanging body", decoration, 20, 84, "GOR2A", hanging),
    thing(60, "NonsolidMeat4", "hanging body", decoration, 20, 68, "GOR4A", hanging),
    thing(61, "NonsolidMeat3", "hanging body", decoration, 20, 52, "GOR3A", hanging),
    thing(62, "NonsolidMeat5", "hanging body", decoration, 20, 52, "GOR5A", hanging),
    thing(63, "NonsolidTwitch", "hanging body", decoration, 20, 68, "GOR1A", hanging),
    with_speed(thing(64, "Archvile", "arch-vile", monster, 20, 56, "VILEA", solid | doom2_only), 15),
    thing(65, "ChaingunGuy", "chaingunner", monster, 20, 56, "CPOSA", solid | doom2_only),
    with_speed(thing(66, "Revenant", "revenant", monster, 20, 56, "SKELA", solid | doom2_only), 10),
    thing(67, "Fatso", "mancubus", monster, 48, 64, "FATTA", solid | doom2_only),
    with_speed(thing(68, "Arachnotron", "arachnotron", monster, 64, 64, "BSPIA", solid | doom2_only), 12),
    thing(69, "HellKnight", "hell knight", monster, 24, 64, "BOS2A", solid | doom2_only),
    thing(70, "BurningBarrel", "burning barrel", decoration, 16, 16, "FCANA", solid | bright | doom2_only),
    thing(71, "PainElemental", "pain elemental", monster, 31, 56, "PAINA", solid | doom2_only | takes_any_step),
    thing(72, "CommanderKeen", "Commander Keen", character, 16, 72, "KEENA", solid | hanging | doom2_only),
    thing(73, "HangNoGuts", "hanging body", decoration, 16, 88, "HDB1A", solid | hanging | doom2_only),
    thing(74, "HangBNoBrain", "hanging body", decoration, 16, 88, "HDB2A", solid | hanging | doom2_only),
    thing(75, "HangTLookingDown", "hanging body", decoration, 16, 64, "HDB3A", solid | hanging | doom2_only),
    thing(76, "HangTSkull", "hanging body", decoration, 16, 64, "HDB4A", solid | hanging | doom2_only),
    thing(77, "HangTLookingUp", "hanging body", decoration, 16, 64, "HDB5A", solid | hanging | doom2_only),
    thing(78, "HangTNoBrain", "hanging body", decoration, 16, 64, "HDB6A", solid | hanging | doom2_only),
    thing(79, "ColonGibs", "pool of blood", decoration, 20, 16, "POB1A", doom2_only),
    thing(80, "SmallBloodPool", "pool of blood", decoration, 20, 16, "POB2A", doom2_only),
    thing(81, "BrainStem", "pool of brains", decoration, 20, 16, "BRS1A", doom2_only),
    thing(82, "SuperShotgun", "super shotgun", weapon, 20, 16, "SGN2A", doom2_only),
    thing(83, "Megasphere", "megasphere", health, 20, 16, "MEGAA", bright | doom2_only),
    thing(84, "WolfensteinSS", "SS guard", monster, 20, 56, "SSWVA", solid | doom2_only),
    thing(85, "TechLamp", "tall lamp", decoration, 16, 16, "TLMPA", solid | bright | doom2_only),
    thing(86, "TechLamp2", "short lamp", decoration, 16, 16, "TLP2A", solid | bright | doom2_only),
    thing(87, "BossTarget", "cube target", marker, 20, 32, "", doom2_only),
    thing(88, "BossBrain", "boss brain", character, 16, 16, "BBRNA", solid | doom2_only | not_counted),
    thing(89, "BossEye", "cube spitter", marker, 20, 32, "", doom2_only),
    thing(2001, "Shotgun", "shotgun", weapon, 20, 16, "SHOTA"),
    thing(2002, "Chaingun", "chaingun", weapon, 20, 16, "MGUNA"),
    thing(2003, "RocketLauncher", "rocket launcher", weapon, 20, 16, "LAUNA"),
    thing(2004, "PlasmaRifle", "plasma rifle", weapon, 20, 16, "PLASA"),
    thing(2005, "Chainsaw", "chainsaw", weapon, 20, 16, "CSAWA"),
    thing(2006, "BFG9000", "BFG 9000", weapon, 20, 16, "BFUGA"),
    thing(2007, "Clip", "clip", ammunition, 20, 16, "CLIPA"),
    thing(2008, "Shell", "shells", ammunition, 20, 16, "SHELA"),
    thing(2010, "RocketAmmo", "rocket", ammunition, 20, 16, "ROCKA"),
    thing(2011, "Stimpack", "stimpack", health, 20, 16, "STIMA"),
    thing(2012, "Medikit", "medikit", health, 20, 16, "MEDIA"),
    thing(2013, "Soulsphere", "soulsphere", health, 20, 16, "SOULA", bright),
    thing(2014, "HealthBonus", "health bonus", health, 20, 16, "BON1A"),
    thing(2015, "ArmorBonus", "armour bonus", health, 20, 16, "BON2A"),
    thing(2018, "GreenArmor", "green armour", health, 20, 16, "ARM1A"),
    thing(2019, "BlueArmor", "blue armour", health, 20, 16, "ARM2A"),
    thing(2022, "InvulnerabilitySphere", "invulnerability", power_up, 20, 16, "PINVA", bright),
    thing(2023, "Berserk", "berserk", power_up, 20, 16, "PSTRA", bright),
    thing(2024, "BlurSphere", "partial invisibility", power_up, 20, 16, "PINSA", bright),
    thing(2025, "RadSuit", "radiation suit", power_up, 20, 16, "SUITA", bright),
    thing(2026, "Allmap", "computer map", power_up, 20, 16, "PMAPA", bright),
    thing(2028, "Column", "lamp", decoration, 16, 16, "COLUA", solid | bright),
    thing(2035, "ExplosiveBarrel", "barrel", decoration, 10, 42, "BAR1A", solid | destructible),
    thing(2045, "Infrared", "light goggles", power_up, 20, 16, "PVISA", bright),
    thing(2046, "RocketBox", "box of rockets", ammunition, 20, 16, "BROKA"),
    thing(2047, "Cell", "energy cell", ammunition, 20, 16, "CELLA"),
    thing(2048, "ClipBox", "box of bullets", ammunition, 20, 16, "AMMOA"),
    thing(2049, "ShellBox", "box of shells", ammunition, 20, 16, "SBOXA"),
    thing(3001, "DoomImp", "imp", monster, 20, 56, "TROOA", solid),
    with_speed(thing(3002, "Demon", "demon", monster, 30, 56, "SARGA", solid), 10),
    thing(3003, "BaronOfHell", "baron of hell", monster, 24, 64, "BOSSA", solid),
    thing(3004, "ZombieMan", "zombieman", monster, 20, 56, "POSSA", solid),
    thing(3005, "Cacodemon", "cacodemon", monster, 31, 56, "HEADA", solid | takes_any_step),
    thing(3006, "LostSoul", "lost soul", monster, 16, 56, "SKULA", solid | bright | takes_any_step | not_counted),
});
static_assert(is_in_order(doom_rows));

struct Height {
    std::int32_t number, height;
};

// Doom's things block at any height, so its pillars are all 16 high. ZDoom's can be passed over, and have their own.
// clang-format off
constexpr auto zdoom_heights = std::to_array<Height>({
    {25, 64}, {26, 64}, {27, 56}, {28, 64}, {29, 42}, {30, 52}, {31, 40}, {32, 52}, {33, 40}, {35, 60},
    {36, 40}, {37, 40}, {41, 54}, {42, 26}, {43, 56}, {44, 68}, {45, 68}, {46, 68}, {47, 40}, {48, 128},
    {54, 108}, {55, 37}, {56, 37}, {57, 37}, {70, 32}, {85, 80}, {86, 60}, {2028, 48},
});
// clang-format on

constexpr auto doom_in_zdoom_rows = [] {
    std::array<ThingType, zdoom_heights.size()> rows;
    std::ranges::transform(zdoom_heights, rows.begin(), [](Height taller) {
        ThingType type = *std::ranges::find(doom_rows, taller.number, &ThingType::number);
        type.height = taller.height;
        return type;
    });
    return rows;
}();

}  // namespace

constinit const std::span<const ThingType> common = common_rows;
constinit const std::span<const ThingType> doom = doom_rows;
constinit const std::span<const ThingType> doom_in_zdoom = doom_in_zdoom_rows;

}  // namespace cleave::detail::inline game::thing_tables
