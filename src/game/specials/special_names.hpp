// The names of specials, and the values of their arguments that have a meaning of their own.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace cleave::detail::inline game {

struct SpecialRange {
    std::int32_t first, last = first;
};

constexpr bool in_ranges(std::span<const SpecialRange> ranges, std::int32_t special) {
    return std::ranges::any_of(ranges,
                               [&](SpecialRange range) { return special >= range.first && special <= range.last; });
}

constexpr bool is_any_of(std::int32_t special, std::initializer_list<std::int32_t> specials) {
    return std::ranges::find(specials, special) != specials.end();
}

// Hexen-style specials, by ZDoom's names.
namespace zdoom {

// clang-format off
// Of lines and things.
constexpr std::int32_t
    Polyobj_StartLine = 1, Polyobj_RotateLeft = 2, Polyobj_RotateRight = 3, Polyobj_Move = 4, Polyobj_ExplicitLine = 5,
    Polyobj_MoveTimes8 = 6, Polyobj_DoorSwing = 7, Polyobj_DoorSlide = 8, Line_Horizon = 9, Door_Close = 10,
    Door_Open = 11, Door_Raise = 12, Door_LockedRaise = 13, Door_Animated = 14, Autosave = 15, Transfer_WallLight = 16,
    Thing_Raise = 17, StartConversation = 18, Thing_Stop = 19, Floor_LowerByValue = 20, Floor_LowerToLowest = 21,
    Floor_LowerToNearest = 22, Floor_RaiseByValue = 23, Floor_RaiseToHighest = 24, Floor_RaiseToNearest = 25,
    Stairs_BuildDown = 26, Stairs_BuildUp = 27, Floor_RaiseAndCrush = 28, Pillar_Build = 29, Pillar_Open = 30,
    Stairs_BuildDownSync = 31, Stairs_BuildUpSync = 32, ForceField = 33, ClearForceField = 34,
    Floor_RaiseByValueTimes8 = 35, Floor_LowerByValueTimes8 = 36, Floor_MoveToValue = 37, Ceiling_Waggle = 38,
    Teleport_ZombieChanger = 39, Ceiling_LowerByValue = 40, Ceiling_RaiseByValue = 41, Ceiling_CrushAndRaise = 42,
    Ceiling_LowerAndCrush = 43, Ceiling_CrushStop = 44, Ceiling_CrushRaiseAndStay = 45, Floor_CrushStop = 46,
    Ceiling_MoveToValue = 47, Sector_Attach3dMidtex = 48, GlassBreak = 49, ExtraFloor_LightOnly = 50,
    Sector_SetLink = 51, Scroll_Wall = 52, Line_SetTextureOffset = 53, Sector_ChangeFlags = 54, Line_SetBlocking = 55,
    Line_SetTextureScale = 56, Sector_SetPortal = 57, Sector_CopyScroller = 58, Polyobj_OR_MoveToSpot = 59,
    Plat_PerpetualRaise = 60, Plat_Stop = 61, Plat_DownWaitUpStay = 62, Plat_DownByValue = 63, Plat_UpWaitDownStay = 64,
    Plat_UpByValue = 65, Floor_LowerInstant = 66, Floor_RaiseInstant = 67, Floor_MoveToValueTimes8 = 68,
    Ceiling_MoveToValueTimes8 = 69, Teleport = 70, Teleport_NoFog = 71, ThrustThing = 72, DamageThing = 73,
    Teleport_NewMap = 74, Teleport_EndGame = 75, TeleportOther = 76, TeleportGroup = 77, TeleportInSector = 78,
    Thing_SetConversation = 79, ACS_Execute = 80, ACS_Suspend = 81, ACS_Terminate = 82, ACS_LockedExecute = 83,
    ACS_ExecuteWithResult = 84, ACS_LockedExecuteDoor = 85, Polyobj_MoveToSpot = 86, Polyobj_Stop = 87,
    Polyobj_MoveTo = 88, Polyobj_OR_MoveTo = 89, Polyobj_OR_RotateLeft = 90, Polyobj_OR_RotateRight = 91,
    Polyobj_OR_Move = 92, Polyobj_OR_MoveTimes8 = 93, Pillar_BuildAndCrush = 94, FloorAndCeiling_LowerByValue = 95,
    FloorAndCeiling_RaiseByValue = 96, Ceiling_LowerAndCrushDist = 97, Sector_SetTranslucent = 98,
    Floor_RaiseAndCrushDoom = 99, Scroll_Texture_Left = 100, Scroll_Texture_Right = 101, Scroll_Texture_Up = 102,
    Scroll_Texture_Down = 103, Ceiling_CrushAndRaiseSilentDist = 104, Door_WaitRaise = 105, Door_WaitClose = 106,
    Line_SetPortalTarget = 107, Light_ForceLightning = 109, Light_RaiseByValue = 110, Light_LowerByValue = 111,
    Light_ChangeToValue = 112, Light_Fade = 113, Light_Glow = 114, Light_Flicker = 115, Light_Strobe = 116,
    Light_Stop = 117, Plane_Copy = 118, Thing_Damage = 119, Radius_Quake = 120, Line_SetIdentification = 121,
    Thing_Move = 125, Thing_SetSpecial = 127, ThrustThingZ = 128, UsePuzzleItem = 129, Thing_Activate = 130,
    Thing_Deactivate = 131, Thing_Remove = 132, Thing_Destroy = 133, Thing_Projectile = 134, Thing_Spawn = 135,
    Thing_ProjectileGravity = 136, Thing_SpawnNoFog = 137, Floor_Waggle = 138, Thing_SpawnFacing = 139,
    Sector_ChangeSound = 140, Player_SetTeam = 145, Line_SetHealth = 150, Sector_SetHealth = 151, Teleport_NoStop = 154,
    Line_SetPortal = 156, SetGlobalFogParameter = 157, FS_Execute = 158, Sector_SetPlaneReflection = 159,
    Sector_Set3DFloor = 160, Sector_SetContents = 161, Ceiling_CrushAndRaiseDist = 168, Generic_Crusher2 = 169,
    Sector_SetCeilingScale2 = 170, Sector_SetFloorScale2 = 171, Plat_UpNearestWaitDownStay = 172, NoiseAlert = 173,
    SendToCommunicator = 174, Thing_ProjectileIntercept = 175, Thing_ChangeTID = 176, Thing_Hate = 177,
    Thing_ProjectileAimed = 178, ChangeSkill = 179, Thing_SetTranslation = 180, Plane_Align = 181, Line_Mirror = 182,
    Line_AlignCeiling = 183, Line_AlignFloor = 184, Sector_SetRotation = 185, Sector_SetCeilingPanning = 186,
    Sector_SetFloorPanning = 187, Sector_SetCeilingScale = 188, Sector_SetFloorScale = 189, Static_Init = 190,
    SetPlayerProperty = 191, Ceiling_LowerToHighestFloor = 192, Ceiling_LowerInstant = 193, Ceiling_RaiseInstant = 194,
    Ceiling_CrushRaiseAndStayA = 195, Ceiling_CrushAndRaiseA = 196, Ceiling_CrushAndRaiseSilentA = 197,
    Ceiling_RaiseByValueTimes8 = 198, Ceiling_LowerByValueTimes8 = 199, Generic_Floor = 200, Generic_Ceiling = 201,
    Generic_Door = 202, Generic_Lift = 203, Generic_Stairs = 204, Generic_Crusher = 205, Plat_DownWaitUpStayLip = 206,
    Plat_PerpetualRaiseLip = 207, TranslucentLine = 208, Transfer_Heights = 209, Transfer_FloorLight = 210,
    Transfer_CeilingLight = 211, Sector_SetColor = 212, Sector_SetFade = 213, Sector_SetDamage = 214,
    Teleport_Line = 215, Sector_SetGravity = 216, Stairs_BuildUpDoom = 217, Sector_SetWind = 218,
    Sector_SetFriction = 219, Sector_SetCurrent = 220, Scroll_Texture_Both = 221, Scroll_Texture_Model = 222,
    Scroll_Floor = 223, Scroll_Ceiling = 224, Scroll_Texture_Offsets = 225, ACS_ExecuteAlways = 226,
    PointPush_SetForce = 227, Plat_RaiseAndStayTx0 = 228, Thing_SetGoal = 229, Plat_UpByValueStayTx = 230,
    Plat_ToggleCeiling = 231, Light_StrobeDoom = 232, Light_MinNeighbor = 233, Light_MaxNeighbor = 234,
    Floor_TransferTrigger = 235, Floor_TransferNumeric = 236, ChangeCamera = 237, Floor_RaiseToLowestCeiling = 238,
    Floor_RaiseByValueTxTy = 239, Floor_RaiseByTexture = 240, Floor_LowerToLowestTxTy = 241, Floor_LowerToHighest = 242,
    Exit_Normal = 243, Exit_Secret = 244, Elevator_RaiseToNearest = 245, Elevator_MoveToFloor = 246,
    Elevator_LowerToNearest = 247, HealThing = 248, Door_CloseWaitOpen = 249, Floor_Donut = 250,
    FloorAndCeiling_LowerRaise = 251, Ceiling_RaiseToNearest = 252, Ceiling_LowerToLowest = 253,
    Ceiling_LowerToFloor = 254, Ceiling_CrushRaiseAndStaySilA = 255, Floor_LowerToHighestEE = 256,
    Floor_RaiseToLowest = 257, Floor_LowerToLowestCeiling = 258, Floor_RaiseToCeiling = 259,
    Floor_ToCeilingInstant = 260, Floor_LowerByTexture = 261, Ceiling_RaiseToHighest = 262,
    Ceiling_ToHighestInstant = 263, Ceiling_LowerToNearest = 264, Ceiling_RaiseToLowest = 265,
    Ceiling_RaiseToHighestFloor = 266, Ceiling_ToFloorInstant = 267, Ceiling_RaiseByTexture = 268,
    Ceiling_LowerByTexture = 269, Stairs_BuildDownDoom = 270, Stairs_BuildUpDoomSync = 271,
    Stairs_BuildDownDoomSync = 272, Stairs_BuildUpDoomCrush = 273, Door_AnimatedClose = 274, Floor_Stop = 275,
    Ceiling_Stop = 276, Sector_SetFloorGlow = 277, Sector_SetCeilingGlow = 278, Floor_MoveToValueAndCrush = 279,
    Ceiling_MoveToValueAndCrush = 280, Line_SetAutomapFlags = 281, Line_SetAutomapStyle = 282, Polyobj_StopSound = 283,
    Generic_CrusherDist = 284, Line_QuickPortal = 301;

// Of sectors, in the low byte. Of a run of winds or currents, only the first and the last are named.
constexpr std::int32_t
    Light_Phased = 1, LightSequenceStart = 2, LightSequenceSpecial1 = 3, LightSequenceSpecial2 = 4,
    Stairs_Special1 = 26, Stairs_Special2 = 27, Wind_East_Weak = 40, Wind_West_Strong = 51, dLight_Flicker = 65,
    dLight_StrobeFast = 66, dLight_StrobeSlow = 67, dLight_Strobe_Hurt = 68, dDamage_Hellslime = 69,
    dDamage_Nukage = 71, dLight_Glow = 72, dSector_DoorCloseIn30 = 74, dDamage_End = 75, dLight_StrobeSlowSync = 76,
    dLight_StrobeFastSync = 77, dSector_DoorRaiseIn5Mins = 78, dDamage_SuperHellslime = 80, dLight_FireFlicker = 81,
    dDamage_LavaWimpy = 82, dDamage_LavaHefty = 83, dScroll_EastLavaDamage = 84, hDamage_Sludge = 85,
    Sector_Outside = 87, GLSector_Skybox = 90, sLight_Strobe_Hurt = 104, sDamage_Hellslime = 105,
    Damage_InstantDeath = 115, sDamage_SuperHellslime = 116, Scroll_StrifeCurrent = 118, Sector_Hidden = 195,
    Light_OutdoorLightning = 197, Light_IndoorLightning1 = 198, Scroll_North_Slow = 201, Scroll_SouthWest_Fast = 224,
    Carry_East5 = 225, Carry_West35 = 244;
// clang-format on

// The number of a line special, by its name in capitals. 0 if there is none.
std::int32_t special_named(std::string_view name);

// The parts of a sector's special.
constexpr std::int32_t sector_kind_bits = 0xFF, sector_damage_bits = 0x300, sector_light_damage = 0x100,
                       sector_secret = 0x400;
// MBF21's bits. A file holds 16 bits with a sign, so there the first implies the second.
constexpr std::int32_t sector_kills_players = 0x8000, sector_kills_monsters = 0x10000;

// Locks that are not one key's. With `card_or_skull` added, either key of a colour will do.
constexpr std::int32_t any_key_lock = 100, every_key_lock = 101, card_or_skull = 128;
// Static_Init's second argument.
constexpr std::int32_t init_colour = 1, init_damage = 2, init_sector_link = 3, init_sky = 255;
// In Sector_Set3DFloor's type: the last argument is the line's id, not the tag's high byte.
constexpr std::int32_t floor_3d_has_id = 8;
// Bits of Generic_Door's kind.
constexpr std::int32_t door_ignores_use_in_motion = 64, door_tag_is_for_light = 128;
// For FloorAndCeiling_LowerRaise: as in Boom, the floor moves only if the ceiling cannot.
constexpr std::int32_t floor_or_ceiling = 1998;
// How far above the floor Doom's crushers stop, and what a crusher does on meeting a thing.
constexpr std::int32_t dooms_gap = 8, dooms_crush = 1, hexens_crush = 2, slowing_crush = 3;

// The arguments of a Generic_CrusherDist of one speed, as those of a Ceiling_CrushAndRaiseDist.
constexpr std::array<std::int32_t, 5> as_plain_crusher(const std::array<std::int32_t, 5>& args) {
    return {args[0], dooms_gap, args[1], args[4], args[1] <= 24 ? slowing_crush : dooms_crush};
}

}  // namespace zdoom

// The Doom-style line specials that are asked for by number. Their triggers are written as editors write them.
namespace doom_line {

// clang-format off
constexpr std::int32_t
    DR_Door = 1, W1_Door_Open = 2, W1_Door_Close = 3, W1_Door_Raise = 4, S1_Exit = 11, W1_Floor_LowerToHighest = 19,
    S1_Floor_LowerToLowest = 23, DR_Door_Blue = 26, DR_Door_Yellow = 27, DR_Door_Red = 28, W1_Floor_RaiseByTexture = 30,
    W1_Teleport = 39, Scroll_Left = 48, S1_Exit_Secret = 51, W1_Exit = 52, Boom_Scroll_Right = 85,
    Heretic_Scroll_Right = 99, W1_Door_OpenFast = 109, W1_Exit_Secret = 124, G1_Exit = 197, G1_Exit_Secret = 198;
// clang-format on

constexpr std::int32_t last_of_heretic = 107, last_of_mbf = 272;
// MBF21's scrollers by a side's offsets: plain, by displacement and accelerating.
constexpr std::int32_t first_mbf21_scroller = 1024, last_mbf21_scroller = 1026;
constexpr std::int32_t first_generalized = 0x2F80, last = 0x7FFF;
// Those that start a script in Legacy, Eternity or ZDoom.
constexpr SpecialRange scripts[] = {{270}, {273, 280}};

constexpr SpecialRange zdoom_additions[] = {{270}, {273, 439}};

// Instructions to the node builder, which no engine knows.
constexpr std::int32_t Seg_AddDegrees = 1080, Seg_SetDegrees = 1081, Seg_AddAngle = 1082, Seg_SetAngle = 1083,
                       Seg_OmitBack = 1084, Seg_OmitFront = 1085, Seg_OmitBoth = 1086;

}  // namespace doom_line

constexpr std::int32_t doom_secret_sector = 9;

// The tags that the games act on when a boss dies.
constexpr std::int32_t boss_tag = 666, second_boss_tag = 667;
constexpr bool is_boss_tag(std::int32_t tag) {
    return tag == boss_tag || tag == second_boss_tag;
}

}  // namespace cleave::detail::inline game
