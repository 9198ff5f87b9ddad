// What Zandronum, Odamex and Eternity add, on the numbers that GZDoom leaves free.
#include <array>

#include "game/things/thing_tables.hpp"

namespace cleave::detail::inline game::thing_tables {
namespace {

using enum ThingCategory;
using namespace thing_traits;

constexpr std::uint32_t zandronum_only = from_zdoom | from_zandronum;
constexpr std::uint32_t team_play = zandronum_only | from_odamex;

constexpr auto zandronum_rows = std::to_array<ThingType>({
    thing(5005, "SuperShotgunGuy", "super shotgun guy", monster, 20, 56, "GPOSA", solid | zandronum_only),
    thing(5008, "Belphegor", "belphegor", monster, 24, 64, "BOS3A", solid | zandronum_only),
    thing(5009, "FloatingBobbingSkull", "floating skulls", decoration, 16, 26, "FSKUA",
          solid | bright | zandronum_only),
    thing(5011, "GrenadeLauncher", "grenade launcher", weapon, 20, 16, "GLAUA", zandronum_only),
    thing(5012, "RailGun", "railgun", weapon, 20, 16, "RAILA", zandronum_only),
    thing(5013, "BFG10K", "BFG 10K", weapon, 20, 20, "BFG2A", zandronum_only),
    thing(5014, "Minigun", "minigun", weapon, 20, 16, "MNGNA", zandronum_only),
    thing(5015, "Abaddon", "abaddon", monster, 31, 56, "HED3A", solid | zandronum_only | takes_any_step),
    thing(5020, "HellScorePillar", "score pillar", decoration, 16, 40, "HLSPA", solid | zandronum_only),
    thing(5025, "HereticRedSkull", "red skull", key, 20, 16, "RSKUA", zandronum_only),
    thing(5026, "HereticBlueSkull", "blue skull", key, 20, 16, "BSKUA", zandronum_only),
    thing(5030, "Turbosphere", "turbosphere", power_up, 20, 16, "TURBA", bright | zandronum_only),
    thing(5032, "TimeFreezeSphere", "time freeze sphere", power_up, 20, 16, "TIMEA", bright | zandronum_only),
    thing(5035, "InvisibilitySphere", "invisibility sphere", power_up, 20, 16, "SINVA", bright | zandronum_only),
    thing(5036, "Doomsphere", "doomsphere", power_up, 20, 16, "DOOMA", bright | zandronum_only),
    thing(5037, "Guardsphere", "guardsphere", power_up, 20, 16, "GARDA", bright | zandronum_only),
    thing(5039, "RandomPowerup", "random power-up", power_up, 20, 16, "MEGAA", bright | zandronum_only),
    thing(5040, "RedArmor", "red armour", health, 20, 16, "ARM3A", zandronum_only),
    thing(5051, "GreyColumn", "grey column", decoration, 16, 40, "COL8A", solid | zandronum_only),
    thing(5052, "TallGreyColumn", "tall grey column", decoration, 16, 52, "COL7A", solid | zandronum_only),
    thing(5053, "GreyHeartColumn", "grey heart column", decoration, 16, 40, "COL9A", solid | zandronum_only),
    thing(5054, "TallGothicColumn", "tall gothic column", decoration, 16, 52, "GCOLA", solid | zandronum_only),
    thing(5055, "RevenantHand", "revenant hand", decoration, 16, 16, "SGRBA", solid | zandronum_only),
    thing(5056, "ImpHead", "imp head", decoration, 8, 32, "IHEDA", solid | zandronum_only),
    thing(5057, "Hissy", "Hissy", decoration, 20, 26, "HISYB", solid | zandronum_only),
    thing(5058, "Impse", "Impse", decoration, 20, 48, "IMPSA", solid | zandronum_only),
    thing(5059, "RedEvilEye", "red evil eye", decoration, 16, 54, "CEYRA", solid | bright | zandronum_only),
    thing(5060, "BlueEvilEye", "blue evil eye", decoration, 16, 54, "CEYBA", solid | bright | zandronum_only),
    invisible(5067, "ReturnZone", "return zone", marker, zandronum_only),
    invisible(5068, "SpringPadZone", "spring pad zone", marker, zandronum_only),
    thing(5070, "DeadCyberdemon", "dead cyberdemon", decoration, 20, 16, "CYBRP", zandronum_only),
    invisible_range(5080, 5081, "team start", start, team_play),
    invisible_range(5082, 5082, "team start", start, zandronum_only),
    invisible_range(5083, 5083, "team start", start, team_play),
    invisible_range(5084, 5084, "team start", start, zandronum_only),
    thing(5090, "MaxHealthBonus", "max health bonus", health, 20, 16, "BON3A", zandronum_only),
    thing(5091, "MaxArmorBonus", "max armour bonus", health, 20, 16, "BON4A", zandronum_only),
    thing(5100, "StrengthRune", "strength rune", power_up, 20, 16, "STRRA", zandronum_only),
    thing(5101, "RageRune", "rage rune", power_up, 20, 16, "RAGRA", zandronum_only),
    thing(5102, "DrainRune", "drain rune", power_up, 20, 16, "DRARA", zandronum_only),
    thing(5103, "SpreadRune", "spread rune", power_up, 20, 16, "SPRRA", zandronum_only),
    thing(5104, "ResistanceRune", "resistance rune", power_up, 20, 16, "RESRA", zandronum_only),
    thing(5105, "RegenerationRune", "regeneration rune", power_up, 20, 16, "REGRA", zandronum_only),
    thing(5106, "ProsperityRune", "prosperity rune", power_up, 20, 16, "PRSRA", zandronum_only),
    thing(5107, "ReflectionRune", "reflection rune", power_up, 20, 16, "REFRB", zandronum_only),
    thing(5108, "HighJumpRune", "high jump rune", power_up, 20, 16, "HIJRA", zandronum_only),
    thing(5109, "HasteRune", "haste rune", power_up, 20, 16, "HASRA", zandronum_only),
    thing(5110, "ImpStatue", "imp statue", decoration, 20, 56, "STA1A", solid | zandronum_only),
    thing(5111, "DemonStatue", "demon statue", decoration, 30, 56, "STA2A", solid | zandronum_only),
    thing(5112, "ArchvileStatue", "arch-vile statue", decoration, 20, 56, "STA3A", solid | zandronum_only),
    thing(5113, "BaronStatue", "baron statue", decoration, 24, 64, "STA4A", solid | zandronum_only),
    thing(5114, "CyberdemonStatue", "cyberdemon statue", decoration, 40, 110, "STA5A", solid | zandronum_only),
    scaled(thing(5115, "MassmouthStatue", "Massmouth statue", decoration, 24, 64, "STA6A", solid | zandronum_only),
           0.5F),
    thing(5120, "ImpalingSpike", "impaling spike", decoration, 16, 64, "POL7A", solid | zandronum_only),
    thing(5121, "ImpalingSpike2", "impaling spike", decoration, 16, 56, "POL8A", solid | zandronum_only),
    thing(5122, "ImpalingSpike3", "impaling spike", decoration, 16, 56, "POL9A", solid | zandronum_only),
    thing(5130, "BlueFlag", "blue flag", key, 20, 48, "BFLAA", team_play),
    thing(5131, "RedFlag", "red flag", key, 20, 48, "RFLAA", team_play),
    thing(5132, "WhiteFlag", "white flag", key, 20, 48, "WFLAA", zandronum_only),
    thing(5133, "GreenFlag", "green flag", key, 20, 48, "GFLAA", team_play),
    thing(5134, "GoldFlag", "gold flag", key, 20, 48, "YFLAA", zandronum_only),
    thing(5150, "WhiteTorch", "white torch", decoration, 16, 68, "TWHIA", solid | bright | zandronum_only),
    thing(5151, "ShortWhiteTorch", "short white torch", decoration, 16, 37, "SMWTA", solid | bright | zandronum_only),
    thing(5152, "YellowTorch", "yellow torch", decoration, 16, 68, "TYELA", solid | bright | zandronum_only),
    thing(5153, "ShortYellowTorch", "short yellow torch", decoration, 16, 37, "SMYTA", solid | bright | zandronum_only),
    thing(5154, "RedTechLamp", "red tech lamp", decoration, 16, 80, "TLP3A", solid | bright | zandronum_only),
    thing(5155, "RedTechLamp2", "red tech lamp", decoration, 16, 60, "TLP4A", solid | bright | zandronum_only),
    thing(5156, "RedCandleStick", "red candle", decoration, 20, 14, "CANRA", bright | zandronum_only),
    thing(5157, "BlueCandleStick", "blue candle", decoration, 20, 14, "CANBA", bright | zandronum_only),
    thing(5158, "RedColumn", "red column", decoration, 16, 48, "RCOLA", solid | zandronum_only),
    thing(5159, "BlueColumn", "blue column", decoration, 16, 48, "BCOLA", solid | zandronum_only),
    invisible_range(5201, 5281, "invasion spot", marker, zandronum_only),
    thing(5320, "ImpalingSpike4", "impaling spike", decoration, 16, 56, "POLAA", solid | zandronum_only),
    thing(5321, "ImpalingSpike5", "impaling spike", decoration, 16, 64, "POLBA", solid | zandronum_only),
    thing(5322, "ImpalingSpike6", "impaling spike", decoration, 16, 45, "POLCA", solid | zandronum_only),
    thing(5323, "ImpalingSpike7", "impaling spike", decoration, 16, 54, "POLDA", solid | zandronum_only),
    thing(5324, "ImpalingSpike8", "impaling spike", decoration, 16, 54, "POLEA", solid | zandronum_only),
    thing(5325, "ImpalingSpike9", "impaling spike", decoration, 16, 64, "POLFA", solid | zandronum_only),
    thing(5326, "ImpalingSpike10", "impaling spike", decoration, 16, 64, "POLGA", solid | zandronum_only),
    thing(5327, "ImpalingSpike11", "impaling spike", decoration, 16, 64, "POLHA", solid | zandronum_only),
    thing(5328, "MarineHelmetGibs", "marine helmet gibs", decoration, 16, 64, "GIB1A", zandronum_only),
    invisible_range(5400, 5454, "invasion spot", marker, zandronum_only),
    invisible_range(5500, 5571, "invasion spot", marker, zandronum_only),
    invisible_range(5600, 5676, "invasion spot", marker, zandronum_only),
});
static_assert(is_in_order(zandronum_rows));

constexpr auto eternity_and_odamex_rows = std::to_array<ThingType>({
    invisible_range(786, 786, "bot node", marker, from_odamex),
    thing(889, "", "nightmare spectre", monster, 30, 56, "SARGA", solid | translucent | from_eternity),
    with_speed(thing(890, "", "spectre", monster, 30, 56, "SARGA", solid | translucent | from_eternity), 10),
    thing(891, "", "bloody chain", decoration, 8, 99, "BLCHA", hanging | from_eternity),
    invisible_range(1200, 1300, "ambient sound", marker, from_eternity),
    invisible_range(1410, 1410, "sound sequence", marker, from_eternity),
    invisible_range(1412, 1499, "sound sequence", marker, from_eternity),
    invisible_range(5003, 5003, "camera", camera, from_eternity),
    invisible_range(5007, 5007, "dripping particles", marker, from_eternity),
    invisible_range(5300, 5308, "horde spot", marker, from_odamex),
});
static_assert(is_in_order(eternity_and_odamex_rows));

}  // namespace

constinit const std::span<const ThingType> zandronum = zandronum_rows;
constinit const std::span<const ThingType> eternity_and_odamex = eternity_and_odamex_rows;

}  // namespace cleave::detail::inline game::thing_tables
