// Hexen-style line specials by ZDoom's names, and the values of their arguments that have a meaning of their own.
#pragma once

#include <array>
#include <cstdint>

namespace cleave::detail::inline game::zdoom {

// clang-format off
constexpr std::int32_t
    Door_Open = 11, Door_Raise = 12, Door_LockedRaise = 13,
    Sector_SetLink = 51, Plat_DownWaitUpStay = 62, Teleport = 70, Teleport_NoFog = 71,
    Ceiling_CrushAndRaiseSilentDist = 104, Line_SetIdentification = 121,
    Sector_SetPlaneReflection = 159, Sector_Set3DFloor = 160, Ceiling_CrushAndRaiseDist = 168,
    Plane_Align = 181, Static_Init = 190, Ceiling_CrushAndRaiseA = 196, Ceiling_CrushAndRaiseSilentA = 197,
    Generic_Floor = 200, Generic_Ceiling = 201, Generic_Door = 202, Generic_Lift = 203, Generic_Crusher = 205,
    Plat_DownWaitUpStayLip = 206, TranslucentLine = 208, Teleport_Line = 215, Stairs_BuildUpDoom = 217,
    Scroll_Texture_Model = 222, Scroll_Texture_Offsets = 225, Exit_Normal = 243, Exit_Secret = 244,
    FloorAndCeiling_LowerRaise = 251, Stairs_BuildUpDoomCrush = 273, Generic_CrusherDist = 284;
// clang-format on

constexpr std::int32_t any_key_lock = 100;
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

}  // namespace cleave::detail::inline game::zdoom
