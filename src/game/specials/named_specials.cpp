// What each Hexen-style line special does.
#include <array>

#include "game/specials/built_in_tables.hpp"

namespace cleave::detail::inline game {
namespace {

using namespace zdoom;
using enum MoveDestination;
using enum MoveDirection;
using enum Cycle;

constexpr ArgumentValue arg(std::size_t argument, double times = 1, double plus = 0) {
    return {argument, times, plus};
}
constexpr ArgumentValue constant(double value) {
    return {.plus = value};
}
constexpr double eighths = 1.0 / 8;
constexpr ArgumentValue instant = constant(instant_speed);
constexpr Effect door = Effect::door, lift = Effect::lift, floor = Effect::floor, ceiling = Effect::ceiling,
                 crusher = Effect::crusher, stairs = Effect::stairs, elevator = Effect::elevator;

struct MoveRow {
    std::int32_t special;
    MoveFormula formula;
};

// The specials that move no plane by a formula. What they act on is in their first argument.
struct OtherRow {
    Effect effect;
    TargetKind target;
    std::array<SpecialRange, 12> specials;
};

// clang-format off
constexpr MoveRow floor_rows[] = {
    {Floor_LowerByValue, {floor, down, own_floor, arg(2, -1)}},
    {Floor_RaiseByValue, {floor, up, own_floor, arg(2)}},
    {Floor_LowerByValueTimes8, {floor, down, own_floor, arg(2, -8)}},
    {Floor_RaiseByValueTimes8, {floor, up, own_floor, arg(2, 8)}},
    {Floor_LowerInstant, {floor, down, own_floor, arg(2, -8), stays, {}, instant}},
    {Floor_RaiseInstant, {floor, up, own_floor, arg(2, 8), stays, {}, instant}},
    {Floor_LowerToLowest, {floor, down, lowest_floor}},
    {Floor_LowerToLowestTxTy, {floor, down, lowest_floor}},
    {Floor_LowerToNearest, {floor, down, next_floor}},
    {Floor_RaiseToNearest, {floor, up, next_floor}},
    {Floor_RaiseToHighest, {floor, up, highest_floor}},
    {Floor_LowerToHighest, {floor, down, highest_floor, arg(2, 1, -128)}},
    {Floor_RaiseAndCrush, {floor, up, own_ceiling, constant(-8)}},
    {Floor_RaiseAndCrushDoom, {floor, up, lowest_ceiling_or_own, constant(-8)}},
    {Floor_MoveToValue, {floor, either, zero, arg(2)}},
    {Floor_MoveToValueTimes8, {floor, either, zero, arg(2, 8)}},
    {Plat_RaiseAndStayTx0, {floor, up, next_floor}},
    {Plat_UpByValueStayTx, {floor, up, own_floor, arg(2, 8)}},
    {Floor_RaiseToLowestCeiling, {floor, up, lowest_ceiling_or_own, arg(4, -1)}},
    {Floor_RaiseByValueTxTy, {floor, up, own_floor, arg(2)}},
    {Floor_MoveToValueAndCrush, {floor, either, zero, arg(2)}},
    {Floor_RaiseByTexture, {floor, up, by_texture}},
    {Floor_LowerByTexture, {floor, down, by_texture}},
    {Floor_LowerToHighestEE, {floor, down, highest_floor}},
    {Floor_RaiseToLowest, {floor, up, lowest_floor, {}, stays, {}, instant}},
    {Floor_LowerToLowestCeiling, {floor, down, lowest_ceiling}},
    {Floor_RaiseToCeiling, {floor, up, own_ceiling, arg(4, -1)}},
    {Floor_ToCeilingInstant, {floor, up, own_ceiling, arg(3, -1), stays, {}, instant}},
    {FloorAndCeiling_LowerRaise, {floor, down, lowest_floor}},
    {Plat_PerpetualRaise, {lift, down, lowest_floor, constant(8), repeats, arg(2)}},
    {Plat_PerpetualRaiseLip, {lift, down, lowest_floor, arg(3), repeats, arg(2)}},
    {Plat_DownWaitUpStay, {lift, down, lowest_floor, constant(8), returns, arg(2)}},
    {Plat_DownWaitUpStayLip, {lift, down, lowest_floor, arg(3), returns, arg(2)}},
    {Plat_DownByValue, {lift, down, own_floor, arg(3, -8), returns, arg(2)}},
    {Plat_UpByValue, {lift, up, own_floor, arg(3, 8), returns, arg(2)}},
    {Plat_UpWaitDownStay, {lift, up, highest_floor, {}, returns, arg(2)}},
    {Plat_UpNearestWaitDownStay, {lift, up, next_floor, {}, returns, arg(2)}},
    {Plat_ToggleCeiling, {lift, up, own_ceiling, {}, stays, {}, instant}},
    {Stairs_BuildDown, {stairs, down, own_floor, arg(2, -1)}},
    {Stairs_BuildUp, {stairs, up, own_floor, arg(2)}},
    {Stairs_BuildDownSync, {stairs, down, own_floor, arg(2, -1)}},
    {Stairs_BuildUpSync, {stairs, up, own_floor, arg(2)}},
    {Stairs_BuildDownDoom, {stairs, down, own_floor, arg(2, -1)}},
    {Stairs_BuildUpDoom, {stairs, up, own_floor, arg(2)}},
    {Stairs_BuildDownDoomSync, {stairs, down, own_floor, arg(2, -1)}},
    {Stairs_BuildUpDoomSync, {stairs, up, own_floor, arg(2)}},
    {Stairs_BuildUpDoomCrush, {stairs, up, own_floor, arg(2)}},
    {FloorAndCeiling_LowerByValue, {elevator, down, own_floor, arg(2, -1)}},
    {FloorAndCeiling_RaiseByValue, {elevator, up, own_floor, arg(2)}},
    {Elevator_LowerToNearest, {elevator, down, next_floor}},
    {Elevator_RaiseToNearest, {elevator, up, next_floor}},
    {Elevator_MoveToFloor, {elevator, either, front_floor}},
    {Pillar_Build, {Effect::pillar, up, own_floor, arg(2)}},
    {Pillar_BuildAndCrush, {Effect::pillar, up, own_floor, arg(2)}},
    {Pillar_Open, {Effect::pillar, down, own_floor, arg(2, -1)}},
    {Floor_Donut, {Effect::donut, down, own_floor}},
};

constexpr MoveRow ceiling_rows[] = {
    {Door_Close, {door, down, own_floor}},
    {Door_WaitClose, {door, down, own_floor}},
    {Door_Open, {door, up, lowest_ceiling, below_lintel}},
    {Door_Raise, {door, up, lowest_ceiling, below_lintel, returns, arg(2)}},
    {Door_LockedRaise, {door, up, lowest_ceiling, below_lintel, returns, arg(2)}},
    {Door_WaitRaise, {door, up, lowest_ceiling, below_lintel, returns, arg(2)}},
    {Door_Animated, {door, up, lowest_ceiling, below_lintel, returns, arg(2), instant}},
    {Door_CloseWaitOpen, {door, down, own_floor, {}, returns, arg(2, eighth_of_second)}},
    {Ceiling_LowerByValue, {ceiling, down, own_ceiling, arg(2, -1)}},
    {Ceiling_RaiseByValue, {ceiling, up, own_ceiling, arg(2)}},
    {Ceiling_LowerByValueTimes8, {ceiling, down, own_ceiling, arg(2, -8)}},
    {Ceiling_RaiseByValueTimes8, {ceiling, up, own_ceiling, arg(2, 8)}},
    {Ceiling_LowerInstant, {ceiling, down, own_ceiling, arg(2, -8), stays, {}, instant}},
    {Ceiling_RaiseInstant, {ceiling, up, own_ceiling, arg(2, 8), stays, {}, instant}},
    {Ceiling_MoveToValue, {ceiling, either, zero, arg(2)}},
    {Ceiling_MoveToValueTimes8, {ceiling, either, zero, arg(2, 8)}},
    {Ceiling_LowerAndCrush, {ceiling, down, own_floor, constant(8)}},
    {Ceiling_LowerAndCrushDist, {ceiling, down, own_floor, arg(3)}},
    {Ceiling_LowerToHighestFloor, {ceiling, down, highest_floor, arg(4)}},
    {Ceiling_RaiseToHighestFloor, {ceiling, up, highest_floor}},
    {Ceiling_LowerToNearest, {ceiling, down, next_ceiling}},
    {Ceiling_RaiseToNearest, {ceiling, up, next_ceiling}},
    {Ceiling_LowerToLowest, {ceiling, down, lowest_ceiling}},
    {Ceiling_RaiseToLowest, {ceiling, up, lowest_ceiling}},
    {Ceiling_LowerToFloor, {ceiling, down, own_floor, arg(4)}},
    {Ceiling_ToFloorInstant, {ceiling, down, own_floor, arg(3), stays, {}, instant}},
    {Ceiling_RaiseToHighest, {ceiling, up, highest_ceiling}},
    {Ceiling_ToHighestInstant, {ceiling, either, highest_ceiling, {}, stays, {}, instant}},
    {Ceiling_LowerByTexture, {ceiling, down, by_texture}},
    {Ceiling_RaiseByTexture, {ceiling, up, by_texture}},
    {Ceiling_MoveToValueAndCrush, {ceiling, either, zero, arg(2)}},
    {FloorAndCeiling_LowerRaise, {floor, up, highest_ceiling, {}, stays, {}, arg(2, eighths)}},
    {Ceiling_CrushAndRaise, {crusher, down, own_floor, constant(8), repeats}},
    {Ceiling_CrushRaiseAndStay, {crusher, down, own_floor, constant(8), returns}},
    {Ceiling_CrushAndRaiseA, {crusher, down, own_floor, {}, repeats}},
    {Ceiling_CrushRaiseAndStayA, {crusher, down, own_floor, {}, returns}},
    {Ceiling_CrushAndRaiseSilentA, {crusher, down, own_floor, {}, repeats}},
    {Ceiling_CrushRaiseAndStaySilA, {crusher, down, own_floor, {}, returns}},
    {Generic_Crusher2, {crusher, down, own_floor, constant(8), repeats}},
    {Generic_Crusher, {crusher, down, own_floor, constant(8), repeats}},
    {Generic_CrusherDist, {crusher, down, own_floor, constant(8), repeats}},
    {Ceiling_CrushAndRaiseSilentDist, {crusher, down, own_floor, arg(1), repeats, {}, arg(2, eighths)}},
    {Ceiling_CrushAndRaiseDist, {crusher, down, own_floor, arg(1), repeats, {}, arg(2, eighths)}},
    {Pillar_Open, {Effect::pillar, up, own_ceiling, arg(3)}},
};

constexpr OtherRow other_rows[] = {
    {Effect::stop, TargetKind::sectors, {{
        {Ceiling_CrushStop}, {Floor_CrushStop}, {Plat_Stop}, {Floor_Stop, Ceiling_Stop},
    }}},
    {Effect::light, TargetKind::sectors, {{
        {Light_RaiseByValue, Light_Stop}, {Light_StrobeDoom, Light_MaxNeighbor},
    }}},
    {Effect::teleport, TargetKind::things, {{
        {Teleport_ZombieChanger}, {Teleport, Teleport_NoFog}, {Teleport_NoStop},
    }}},
    {Effect::teleport, TargetKind::lines, {{
        {Teleport_Line},
    }}},
    {Effect::exit, TargetKind::nothing, {{
        {Teleport_NewMap, Teleport_EndGame}, {Exit_Normal},
    }}},
    {Effect::secret_exit, TargetKind::nothing, {{
        {Exit_Secret},
    }}},
    {Effect::script, TargetKind::script, {{
        {ACS_Execute, ACS_LockedExecuteDoor}, {ACS_ExecuteAlways},
    }}},
    {Effect::polyobject, TargetKind::polyobject, {{
        {Polyobj_RotateLeft, Polyobj_Move}, {Polyobj_MoveTimes8, Polyobj_DoorSlide}, {Polyobj_OR_MoveToSpot},
        {Polyobj_MoveToSpot, Polyobj_OR_MoveTimes8}, {Polyobj_StopSound},
    }}},
    {Effect::setup, TargetKind::sectors, {{
        {ExtraFloor_LightOnly}, {Sector_Set3DFloor}, {Transfer_Heights, Transfer_CeilingLight},
        {Sector_SetWind, Sector_SetCurrent}, {Scroll_Floor, Scroll_Ceiling},
    }}},
    {Effect::setup, TargetKind::nothing, {{
        {Polyobj_StartLine}, {Polyobj_ExplicitLine}, {Line_Horizon}, {Transfer_WallLight}, {Sector_Attach3dMidtex},
        {Sector_SetLink}, {Sector_SetPortal, Sector_CopyScroller}, {Scroll_Texture_Left, Scroll_Texture_Down},
        {Plane_Copy}, {Line_SetIdentification}, {Line_SetPortal},
    }}},
    {Effect::setup, TargetKind::nothing, {{
        {Sector_SetPlaneReflection}, {Sector_SetContents}, {Plane_Align, Line_Mirror}, {Static_Init}, {TranslucentLine},
        {Scroll_Texture_Both, Scroll_Texture_Model}, {Scroll_Texture_Offsets}, {PointPush_SetForce}, {Line_QuickPortal},
    }}},
    {Effect::other, TargetKind::sectors, {{
        {ClearForceField}, {Ceiling_Waggle}, {Floor_Waggle}, {Floor_TransferTrigger, Floor_TransferNumeric},
        {Door_AnimatedClose},
    }}},
};

constexpr SpecialRange known_to_hexen[] = {
    {Polyobj_StartLine, Polyobj_DoorSlide}, {Door_Close, Door_LockedRaise}, {Floor_LowerByValue, Stairs_BuildUpSync},
    {Floor_RaiseByValueTimes8, Floor_LowerByValueTimes8}, {Ceiling_LowerByValue, Floor_CrushStop},
    {Plat_PerpetualRaise, Teleport_EndGame}, {ACS_Execute, ACS_LockedExecute},
    {Polyobj_OR_RotateLeft, FloorAndCeiling_RaiseByValue}, {Scroll_Texture_Left, Scroll_Texture_Down},
    {Light_ForceLightning, Light_Strobe}, {Radius_Quake, Line_SetIdentification}, {UsePuzzleItem, Floor_Waggle},
    {Sector_ChangeSound},
};
constexpr SpecialRange known_to_zdoom[] = {
    {Polyobj_StartLine, Line_SetPortalTarget}, {Light_ForceLightning, Line_SetIdentification}, {Thing_Move},
    {Thing_SetSpecial, Sector_ChangeSound}, {Player_SetTeam}, {Line_SetHealth, Sector_SetHealth}, {Teleport_NoStop},
    {Line_SetPortal, Sector_SetContents}, {Ceiling_CrushAndRaiseDist, Generic_CrusherDist}, {Line_QuickPortal},
};
// clang-format on

}  // namespace

std::map<std::int32_t, NamedSpecial> named_specials() {
    std::map<std::int32_t, NamedSpecial> table;
    for (const SpecialRange range : known_to_zdoom) {
        for (std::int32_t special = range.first; special <= range.last; ++special) {
            NamedSpecial& entry = table[special];
            if (in_ranges(known_to_hexen, special)) entry.engine = Engine::original;
            for (const OtherRow& row : other_rows) {
                if (!in_ranges(row.specials, special)) continue;
                entry.effect = row.effect;
                entry.target = row.target;
            }
        }
    }
    for (const MoveRow& row : floor_rows) table.at(row.special).floor = row.formula;
    for (const MoveRow& row : ceiling_rows) table.at(row.special).ceiling = row.formula;
    return table;
}

}  // namespace cleave::detail::inline game
