#include "game/specials/special_names.hpp"

#include <map>
#include <string>

#include "base/text.hpp"

namespace cleave::detail::inline game {
namespace {

// In the order of their numbers, from 1. After a gap, a number says where they go on.
constexpr std::string_view line_special_names =
    "Polyobj_StartLine Polyobj_RotateLeft Polyobj_RotateRight Polyobj_Move Polyobj_ExplicitLine Polyobj_MoveTimes8 "
    "Polyobj_DoorSwing Polyobj_DoorSlide Line_Horizon Door_Close Door_Open Door_Raise Door_LockedRaise Door_Animated "
    "Autosave Transfer_WallLight Thing_Raise StartConversation Thing_Stop Floor_LowerByValue Floor_LowerToLowest "
    "Floor_LowerToNearest Floor_RaiseByValue Floor_RaiseToHighest Floor_RaiseToNearest Stairs_BuildDown "
    "Stairs_BuildUp Floor_RaiseAndCrush Pillar_Build Pillar_Open Stairs_BuildDownSync Stairs_BuildUpSync ForceField "
    "ClearForceField Floor_RaiseByValueTimes8 Floor_LowerByValueTimes8 Floor_MoveToValue Ceiling_Waggle "
    "Teleport_ZombieChanger Ceiling_LowerByValue Ceiling_RaiseByValue Ceiling_CrushAndRaise Ceiling_LowerAndCrush "
    "Ceiling_CrushStop Ceiling_CrushRaiseAndStay Floor_CrushStop Ceiling_MoveToValue Sector_Attach3dMidtex GlassBreak "
    "ExtraFloor_LightOnly Sector_SetLink Scroll_Wall Line_SetTextureOffset Sector_ChangeFlags Line_SetBlocking "
    "Line_SetTextureScale Sector_SetPortal Sector_CopyScroller Polyobj_OR_MoveToSpot Plat_PerpetualRaise Plat_Stop "
    "Plat_DownWaitUpStay Plat_DownByValue Plat_UpWaitDownStay Plat_UpByValue Floor_LowerInstant Floor_RaiseInstant "
    "Floor_MoveToValueTimes8 Ceiling_MoveToValueTimes8 Teleport Teleport_NoFog ThrustThing DamageThing "
    "Teleport_NewMap Teleport_EndGame TeleportOther TeleportGroup TeleportInSector Thing_SetConversation ACS_Execute "
    "ACS_Suspend ACS_Terminate ACS_LockedExecute ACS_ExecuteWithResult ACS_LockedExecuteDoor Polyobj_MoveToSpot "
    "Polyobj_Stop Polyobj_MoveTo Polyobj_OR_MoveTo Polyobj_OR_RotateLeft Polyobj_OR_RotateRight Polyobj_OR_Move "
    "Polyobj_OR_MoveTimes8 Pillar_BuildAndCrush FloorAndCeiling_LowerByValue FloorAndCeiling_RaiseByValue "
    "Ceiling_LowerAndCrushDist Sector_SetTranslucent Floor_RaiseAndCrushDoom Scroll_Texture_Left Scroll_Texture_Right "
    "Scroll_Texture_Up Scroll_Texture_Down Ceiling_CrushAndRaiseSilentDist Door_WaitRaise Door_WaitClose "
    "Line_SetPortalTarget 109 Light_ForceLightning Light_RaiseByValue Light_LowerByValue Light_ChangeToValue "
    "Light_Fade Light_Glow Light_Flicker Light_Strobe Light_Stop Plane_Copy Thing_Damage Radius_Quake "
    "Line_SetIdentification 125 Thing_Move 127 Thing_SetSpecial ThrustThingZ UsePuzzleItem Thing_Activate "
    "Thing_Deactivate Thing_Remove Thing_Destroy Thing_Projectile Thing_Spawn Thing_ProjectileGravity "
    "Thing_SpawnNoFog Floor_Waggle Thing_SpawnFacing Sector_ChangeSound 145 Player_SetTeam 150 Line_SetHealth "
    "Sector_SetHealth 154 Teleport_NoStop 156 Line_SetPortal SetGlobalFogParameter FS_Execute "
    "Sector_SetPlaneReflection Sector_Set3DFloor Sector_SetContents 168 Ceiling_CrushAndRaiseDist Generic_Crusher2 "
    "Sector_SetCeilingScale2 Sector_SetFloorScale2 Plat_UpNearestWaitDownStay NoiseAlert SendToCommunicator "
    "Thing_ProjectileIntercept Thing_ChangeTID Thing_Hate Thing_ProjectileAimed ChangeSkill Thing_SetTranslation "
    "Plane_Align Line_Mirror Line_AlignCeiling Line_AlignFloor Sector_SetRotation Sector_SetCeilingPanning "
    "Sector_SetFloorPanning Sector_SetCeilingScale Sector_SetFloorScale Static_Init SetPlayerProperty "
    "Ceiling_LowerToHighestFloor Ceiling_LowerInstant Ceiling_RaiseInstant Ceiling_CrushRaiseAndStayA "
    "Ceiling_CrushAndRaiseA Ceiling_CrushAndRaiseSilentA Ceiling_RaiseByValueTimes8 Ceiling_LowerByValueTimes8 "
    "Generic_Floor Generic_Ceiling Generic_Door Generic_Lift Generic_Stairs Generic_Crusher Plat_DownWaitUpStayLip "
    "Plat_PerpetualRaiseLip TranslucentLine Transfer_Heights Transfer_FloorLight Transfer_CeilingLight "
    "Sector_SetColor Sector_SetFade Sector_SetDamage Teleport_Line Sector_SetGravity Stairs_BuildUpDoom "
    "Sector_SetWind Sector_SetFriction Sector_SetCurrent Scroll_Texture_Both Scroll_Texture_Model Scroll_Floor "
    "Scroll_Ceiling Scroll_Texture_Offsets ACS_ExecuteAlways PointPush_SetForce Plat_RaiseAndStayTx0 Thing_SetGoal "
    "Plat_UpByValueStayTx Plat_ToggleCeiling Light_StrobeDoom Light_MinNeighbor Light_MaxNeighbor "
    "Floor_TransferTrigger Floor_TransferNumeric ChangeCamera Floor_RaiseToLowestCeiling Floor_RaiseByValueTxTy "
    "Floor_RaiseByTexture Floor_LowerToLowestTxTy Floor_LowerToHighest Exit_Normal Exit_Secret "
    "Elevator_RaiseToNearest Elevator_MoveToFloor Elevator_LowerToNearest HealThing Door_CloseWaitOpen Floor_Donut "
    "FloorAndCeiling_LowerRaise Ceiling_RaiseToNearest Ceiling_LowerToLowest Ceiling_LowerToFloor "
    "Ceiling_CrushRaiseAndStaySilA Floor_LowerToHighestEE Floor_RaiseToLowest Floor_LowerToLowestCeiling "
    "Floor_RaiseToCeiling Floor_ToCeilingInstant Floor_LowerByTexture Ceiling_RaiseToHighest Ceiling_ToHighestInstant "
    "Ceiling_LowerToNearest Ceiling_RaiseToLowest Ceiling_RaiseToHighestFloor Ceiling_ToFloorInstant "
    "Ceiling_RaiseByTexture Ceiling_LowerByTexture Stairs_BuildDownDoom Stairs_BuildUpDoomSync "
    "Stairs_BuildDownDoomSync Stairs_BuildUpDoomCrush Door_AnimatedClose Floor_Stop Ceiling_Stop Sector_SetFloorGlow "
    "Sector_SetCeilingGlow Floor_MoveToValueAndCrush Ceiling_MoveToValueAndCrush Line_SetAutomapFlags "
    "Line_SetAutomapStyle Polyobj_StopSound Generic_CrusherDist 301 Line_QuickPortal";

std::map<std::string, std::int32_t, std::less<>> line_specials_by_name() {
    std::map<std::string, std::int32_t, std::less<>> specials;
    std::int32_t next = 1;
    for (const std::string_view word : split_list(line_special_names, ' ')) {
        if (is_digit(word.front())) {
            next = std::stoi(std::string(word));
        } else {
            specials[upper_case(word)] = next++;
        }
    }
    return specials;
}

}  // namespace

std::int32_t zdoom::special_named(std::string_view name) {
    static const auto specials = line_specials_by_name();
    const auto found = specials.find(name);
    return found != specials.end() ? found->second : 0;
}

}  // namespace cleave::detail::inline game
