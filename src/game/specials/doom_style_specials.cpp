// The translation of each game's Doom-style line specials, as ZDoom makes it.
#include <algorithm>
#include <array>
#include <span>

#include "game/specials/built_in_tables.hpp"

namespace cleave::detail::inline game {
namespace {

using namespace zdoom;
constexpr std::int32_t tag = Action::tag;

// One action, and the special that activates it by each of W1, WR, S1, SR, G1, GR, D1 and DR: walk, switch, gun and
// door, once or repeatedly.
struct Row {
    std::int32_t special;
    SpecialArgs args;
    std::array<std::int32_t, 8> by_trigger;
};

struct StaticRow {
    std::int32_t doom_special, special;
    SpecialArgs args;
};

constexpr std::int32_t any_red = card_or_skull + 1, any_blue = card_or_skull + 2, any_yellow = card_or_skull + 3;

// Speeds are in eighths of a unit a tic.
// clang-format off
constexpr Row doom_rows[] = {
    {Door_Raise, {tag, 16, 150}, {4, 90, 29, 63, 0, 0, 0, 1}},
    {Door_Raise, {tag, 64, 150}, {108, 105, 111, 114, 0, 0, 0, 117}},
    {Door_Open, {tag, 16}, {2, 86, 103, 61, 0, 46, 31}},
    {Door_Open, {tag, 64}, {109, 106, 112, 115, 0, 0, 118}},
    {Door_LockedRaise, {tag, 16, 150, any_blue}, {0, 0, 0, 0, 0, 0, 0, 26}},
    {Door_LockedRaise, {tag, 16, 150, any_yellow}, {0, 0, 0, 0, 0, 0, 0, 27}},
    {Door_LockedRaise, {tag, 16, 150, any_red}, {0, 0, 0, 0, 0, 0, 0, 28}},
    {Door_LockedRaise, {tag, 16, 0, any_blue}, {0, 0, 0, 0, 0, 0, 32}},
    {Door_LockedRaise, {tag, 16, 0, any_yellow}, {0, 0, 0, 0, 0, 0, 34}},
    {Door_LockedRaise, {tag, 16, 0, any_red}, {0, 0, 0, 0, 0, 0, 33}},
    {Door_LockedRaise, {tag, 64, 0, any_blue}, {0, 0, 133, 99}},
    {Door_LockedRaise, {tag, 64, 0, any_yellow}, {0, 0, 137, 136}},
    {Door_LockedRaise, {tag, 64, 0, any_red}, {0, 0, 135, 134}},
    {Door_Close, {tag, 16}, {3, 75, 50, 42}},
    {Door_Close, {tag, 64}, {110, 107, 113, 116}},
    {Door_CloseWaitOpen, {tag, 16, 240}, {16, 76, 175, 196}},
    {Plat_DownWaitUpStayLip, {tag, 32, 105}, {10, 88, 21, 62}},
    {Plat_DownWaitUpStayLip, {tag, 64, 105}, {121, 120, 122, 123}},
    {Plat_PerpetualRaiseLip, {tag, 8, 105}, {53, 87, 162, 181}},
    {Plat_Stop, {tag}, {54, 89, 163, 182}},
    {Plat_RaiseAndStayTx0, {tag, 4}, {22, 95, 20, 68, 47}},
    {Plat_UpByValueStayTx, {tag, 4, 3}, {143, 148, 15, 66}},
    {Plat_UpByValueStayTx, {tag, 4, 4}, {144, 149, 14, 67}},
    {Plat_ToggleCeiling, {tag}, {0, 212, 0, 211}},
    {Floor_LowerToHighest, {tag, 8, 128}, {19, 83, 102, 45}},
    {Floor_LowerToHighest, {tag, 32, 136}, {36, 98, 71, 70}},
    {Floor_LowerToLowest, {tag, 8}, {38, 82, 23, 60}},
    {Floor_LowerToLowestTxTy, {tag, 8}, {37, 84, 159, 177}},
    {Floor_LowerToNearest, {tag, 8}, {219, 220, 221, 222}},
    {Floor_RaiseToLowestCeiling, {tag, 8}, {5, 91, 101, 64, 24}},
    {Floor_RaiseAndCrushDoom, {tag, 8, 10, 2}, {56, 94, 55, 65}},
    {Floor_RaiseToNearest, {tag, 8}, {119, 128, 18, 69}},
    {Floor_RaiseToNearest, {tag, 32}, {130, 129, 131, 132}},
    {Floor_RaiseByValue, {tag, 8, 24}, {58, 92, 161, 180}},
    {Floor_RaiseByValueTxTy, {tag, 8, 24}, {59, 93, 160, 179}},
    {Floor_RaiseByValueTimes8, {tag, 8, 64}, {142, 147, 140, 178}},
    {Floor_RaiseByTexture, {tag, 8}, {30, 96, 158, 176}},
    {Floor_TransferTrigger, {tag}, {153, 154, 189, 190}},
    {Floor_TransferNumeric, {tag}, {239, 240, 241, 78}},
    {Floor_Donut, {tag, 4, 4}, {146, 155, 9, 191}},
    {Elevator_RaiseToNearest, {tag, 32}, {227, 228, 229, 230}},
    {Elevator_LowerToNearest, {tag, 32}, {231, 232, 233, 234}},
    {Elevator_MoveToFloor, {tag, 32}, {235, 236, 237, 238}},
    {Ceiling_LowerToFloor, {tag, 8}, {145, 152, 41, 43}},
    {Ceiling_LowerAndCrush, {tag, 8, 0, 2}, {44, 72, 167, 187}},
    {Generic_Ceiling, {tag, 8, 0, 1, 8}, {40}},
    {FloorAndCeiling_LowerRaise, {tag, 8, 8}, {0, 151}},
    {FloorAndCeiling_LowerRaise, {tag, 8, 8, floor_or_ceiling}, {0, 0, 166, 186}},
    {Ceiling_LowerToLowest, {tag, 8}, {199, 201, 203, 205}},
    {Ceiling_LowerToHighestFloor, {tag, 8}, {200, 202, 204, 206}},
    {Ceiling_CrushAndRaiseDist, {tag, 8, 8, 10}, {25, 73, 49, 184}},
    {Ceiling_CrushAndRaiseDist, {tag, 8, 16, 10}, {6, 77, 164, 183}},
    {Ceiling_CrushAndRaiseSilentDist, {tag, 8, 8, 10}, {141, 150, 165, 185}},
    {Ceiling_CrushStop, {tag}, {57, 74, 168, 188}},
    {Stairs_BuildUpDoom, {tag, 2, 8}, {8, 256, 7, 258}},
    {Stairs_BuildUpDoomCrush, {tag, 32, 16}, {100, 257, 127, 259}},
    {Teleport, {0, tag}, {39, 97, 174, 195}},
    {Teleport_NoFog, {0, 2, tag, 1}, {207, 208, 209, 210}},
    {Teleport_Line, {tag, tag}, {243, 244}},
    {Teleport_Line, {tag, tag, 1}, {262, 263}},
    {Exit_Normal, {}, {52, 0, 11, 0, 197}},
    {Exit_Secret, {}, {124, 0, 51, 0, 198}},
    {Light_ChangeToValue, {tag, 35}, {35, 79, 170, 139}},
    {Light_ChangeToValue, {tag, 255}, {13, 81, 171, 138}},
    {Light_MaxNeighbor, {tag}, {12, 80, 169, 192}},
    {Light_MinNeighbor, {tag}, {104, 157, 173, 194}},
    {Light_StrobeDoom, {tag, 5, 35}, {17, 156, 172, 193}},
};

constexpr Row monster_rows[] = {
    {Teleport, {0, tag}, {125, 126}},
    {Teleport_NoFog, {0, 2, tag, 1}, {268, 269}},
    {Teleport_Line, {tag, tag}, {266, 267}},
    {Teleport_Line, {tag, tag, 1}, {264, 265}},
};

// Where Heretic differs. It has no other special past 98, but ports give it Boom's.
constexpr Row heretic_rows[] = {
    {Stairs_BuildUpDoom, {tag, 8, 8}, {8, 0, 7}},
    {Stairs_BuildUpDoom, {tag, 8, 16}, {106, 0, 107}},
    {Ceiling_LowerAndCrush, {tag, 8, 0, 2}, {0, 0, 49}},
    {Floor_LowerToHighest, {tag, 32, 136, 1}, {36, 98, 71, 70}},  // 8 higher, even from the same level
    {Door_Raise, {tag, 48, 150}, {0, 100}},
    {Exit_Secret, {}, {105}},
};
constexpr std::int32_t heretic_player_lifts[] = {10, 88};

// Where Strife differs; it has none of Boom's. Its locks are numbered as ZDoom numbers its keys.
constexpr Row strife_rows[] = {
    {Floor_LowerToHighest, {tag, 32, 128}, {36, 98, 71, 70}}, {Floor_RaiseByValue, {tag, 8, 64}, {58, 92}},
    {Ceiling_CrushAndRaiseDist, {tag, 8, 8}, {25, 73}}, {Ceiling_CrushAndRaiseDist, {tag, 8, 8, 0, 2}, {0, 0, 49}},
    {Ceiling_CrushAndRaiseDist, {tag, 8, 32, 10}, {6, 77}}, {Ceiling_LowerAndCrushDist, {tag, 8, 10}, {44, 72}},
    {Floor_RaiseByValueTimes8, {tag, 8, 64}, {0, 0, 140}}, {Ceiling_LowerToFloor, {tag, 8}, {179}},
    {Generic_Stairs, {tag, 16, 16}, {178, 0, 146}}, {Plat_UpNearestWaitDownStay, {tag, 16, 105}, {0, 0, 0, 155}},
    {Plat_DownWaitUpStayLip, {tag, 8, 1050, 0, 1}, {0, 0, 0, 214}},
    {Door_Animated, {tag, 4, 105}, {0, 0, 0, 207, 0, 0, 0, 144}}, {Teleport_NoFog, {0, 1, tag}, {0, 185}},
    {Teleport_ZombieChanger, {0, tag}, {0, 195}}, {Teleport, {0, tag, 1}, {0, 231}},
    {Teleport_EndGame, {}, {124, 0, 51}}, {ClearForceField, {tag}, {0, 0, 147}},
    {ForceField, {}, {0, 0, 0, 0, 0, 0, 0, 148}}, {GlassBreak, {}, {0, 0, 0, 0, 182}}, {NoiseAlert, {}, {0, 150}},
    {Door_LockedRaise, {tag, 16, 150, 4}, {0, 0, 0, 0, 0, 0, 0, 26}},
    {Door_LockedRaise, {tag, 16, 0, 4}, {0, 0, 0, 0, 0, 0, 32}},
    {Door_LockedRaise, {tag, 16, 150, 3}, {0, 0, 0, 0, 0, 0, 0, 27}},
    {Door_LockedRaise, {tag, 16, 0, 3}, {0, 0, 0, 0, 0, 0, 34}},
    {Door_LockedRaise, {tag, 16, 150, 10}, {0, 0, 0, 0, 0, 0, 0, 28}},
    {Door_LockedRaise, {tag, 16, 0, 10}, {0, 0, 0, 0, 0, 0, 33}},
    {Door_LockedRaise, {tag, 16, 150, 10}, {0, 0, 0, 0, 0, 0, 0, 159}},
    {Door_LockedRaise, {tag, 16, 0, 10}, {0, 0, 0, 0, 0, 0, 158}},
    {Door_LockedRaise, {tag, 16, 150, 12}, {0, 0, 0, 0, 0, 0, 0, 160}},
    {Door_LockedRaise, {tag, 16, 0, 12}, {0, 0, 0, 0, 0, 0, 157}},
    {Door_LockedRaise, {tag, 16, 150, 17}, {0, 0, 0, 0, 0, 0, 0, 161}},
    {Door_LockedRaise, {tag, 16, 0, 17}, {0, 0, 0, 0, 0, 0, 156}},
    {Door_LockedRaise, {tag, 16, 150, 6}, {0, 0, 0, 0, 0, 0, 0, 166}},
    {Door_LockedRaise, {tag, 16, 0, 23}, {0, 0, 0, 0, 0, 0, 217}},
    {Door_LockedRaise, {tag, 16, 150, 1}, {0, 0, 0, 0, 0, 0, 0, 169}},
    {Door_LockedRaise, {tag, 16, 0, 24}, {0, 0, 0, 0, 0, 0, 221}},
    {Door_LockedRaise, {tag, 16, 150, 2}, {0, 0, 0, 0, 0, 0, 0, 170}},
    {Door_LockedRaise, {tag, 16, 0, 20}, {0, 0, 0, 0, 0, 0, 224}},
    {Door_LockedRaise, {tag, 16, 150, 15}, {0, 0, 0, 0, 0, 0, 0, 190}},
    {Door_LockedRaise, {tag, 16, 0, 21}, {0, 0, 0, 0, 0, 0, 225}}, {Door_LockedRaise, {tag, 64, 0, 4}, {0, 0, 133}},
    {Door_LockedRaise, {tag, 64, 150, 4}, {0, 0, 0, 99}}, {Door_LockedRaise, {tag, 64, 0, 11}, {0, 0, 135}},
    {Door_LockedRaise, {tag, 64, 150, 11}, {0, 0, 0, 134}}, {Door_LockedRaise, {tag, 64, 0, 3}, {0, 0, 137}},
    {Door_LockedRaise, {tag, 64, 150, 3}, {0, 0, 0, 136}}, {Door_LockedRaise, {tag, 64, 0, 17}, {0, 0, 162}},
    {Door_LockedRaise, {tag, 64, 150, 17}, {0, 0, 0, 152}}, {Door_LockedRaise, {tag, 64, 0, 12}, {0, 0, 163}},
    {Door_LockedRaise, {tag, 64, 150, 12}, {0, 0, 0, 153}}, {Door_LockedRaise, {tag, 64, 0, 10}, {0, 0, 164}},
    {Door_LockedRaise, {tag, 64, 150, 10}, {0, 0, 0, 151}}, {Door_LockedRaise, {tag, 64, 0, 6}, {0, 0, 167}},
    {Door_LockedRaise, {tag, 64, 150, 6}, {0, 0, 0, 168}}, {Door_LockedRaise, {tag, 16, 0, 5}, {0, 0, 171}},
    {Door_LockedRaise, {tag, 16, 150, 7}, {0, 0, 0, 172}}, {Door_LockedRaise, {tag, 16, 150, 8}, {0, 0, 0, 173}},
    {Door_LockedRaise, {tag, 16, 150, 9}, {0, 0, 0, 176}}, {Door_LockedRaise, {tag, 16, 150, 14}, {0, 0, 0, 191}},
    {Door_LockedRaise, {tag, 16, 150, 16}, {0, 0, 0, 192}}, {Door_LockedRaise, {tag, 16, 150, 26}, {0, 0, 0, 223}},
};
// What ZDoom does for these is a script of its own, which amounts to this.
constexpr Row strife_exits[] = {
    {Teleport_NewMap, {}, {0, 52, 0, 11}},
    {Teleport_NewMap, {}, {0, 145}},
    {Teleport_NewMap, {}, {0, 186}},
};
constexpr StaticRow strife_scrollers[] = {
    {142, Scroll_Texture_Up, {64}}, {143, Scroll_Texture_Down, {192}}, {149, Scroll_Texture_Right, {64}},
};
constexpr std::int32_t strife_walk_quests[] = {174, 175, 183, 184, 187, 188, 193, 196, 197, 198, 200, 201,
                                               202, 203, 204, 206, 208, 210, 212, 215, 216, 227, 228, 230};
constexpr std::int32_t strife_use_quests[] = {40, 154, 165, 177, 181, 189, 194, 199, 205, 209, 211,
                                              213, 219, 220, 226, 229, 232, 233, 234, 235, 666};
constexpr std::int32_t strife_shot_quests[] = {180};
constexpr std::int32_t strife_monsters_too[] = {1, 4, 10, 31, 39, 46, 88, 97, 144, 182, 185, 195, 231};

constexpr StaticRow static_rows[] = {
    {48, Scroll_Texture_Left, {64}}, {85, Scroll_Texture_Right, {64}}, {255, Scroll_Texture_Offsets, {}},
    {254, Scroll_Texture_Model, {tag}}, {249, Scroll_Texture_Model, {tag, 1}}, {218, Scroll_Texture_Model, {tag, 2}},
    {250, Scroll_Ceiling, {tag, 4}}, {245, Scroll_Ceiling, {tag, 5}}, {214, Scroll_Ceiling, {tag, 6}},
    {251, Scroll_Floor, {tag, 4}}, {246, Scroll_Floor, {tag, 5}}, {215, Scroll_Floor, {tag, 6}},
    {252, Scroll_Floor, {tag, 4, 1}}, {247, Scroll_Floor, {tag, 5, 1}}, {216, Scroll_Floor, {tag, 6, 1}},
    {253, Scroll_Floor, {tag, 4, 2}}, {248, Scroll_Floor, {tag, 5, 2}}, {217, Scroll_Floor, {tag, 6, 2}},
    {223, Sector_SetFriction, {tag}}, {224, Sector_SetWind, {tag, 0, 0, 1}}, {225, Sector_SetCurrent, {tag, 0, 0, 1}},
    {226, PointPush_SetForce, {tag, 0, 0, 1}}, {242, Transfer_Heights, {tag}}, {213, Transfer_FloorLight, {tag}},
    {261, Transfer_CeilingLight, {tag}}, {260, TranslucentLine, {tag, 168}}, {271, Static_Init, {tag, 255}},
    {272, Static_Init, {tag, 255, 1}},
};

constexpr std::int32_t doom_monsters_too[] = {1, 4, 10, 32, 33, 34, 39, 46, 88, 97, 174, 195, 207, 208, 209, 210,
                                              243, 244, 262, 263};

// What ZDoom adds to Doom format: its own, and what it took from Legacy, EDGE and MBF21.
constexpr Row zdoom_rows[] = {
    {FS_Execute, {tag}, {274, 270, 277, 276, 279, 278}},
    {FS_Execute, {tag, 1}, {275, 273}},
    {Floor_Waggle, {tag, 24, 32}, {338}},
    {Floor_Waggle, {tag, 12, 32}, {339}},
    {Autosave, {}, {348, 0, 349}},
    {Floor_RaiseByValue, {tag, 8, 2}, {436, 437, 434, 435, 438, 439}},
};
constexpr Row heretic_massacre[] = {
    {Thing_Destroy, {}, {515}},
};
constexpr StaticRow zdoom_static_rows[] = {
    {280, Transfer_Heights, {tag, 12}}, {350, Transfer_Heights, {tag, 2}}, {351, Transfer_Heights, {tag, 6}},
    {333, Static_Init, {tag}}, {282, Static_Init, {tag, 1}}, {334, Static_Init, {tag, 1}}, {335, Static_Init, {tag, 2}},
    {336, Line_Mirror, {}}, {337, Line_Horizon, {}}, {340, Plane_Align, {1, 0}}, {341, Plane_Align, {0, 1}},
    {342, Plane_Align, {1, 1}}, {343, Plane_Align, {2, 0}}, {344, Plane_Align, {0, 2}}, {345, Plane_Align, {2, 2}},
    {346, Plane_Align, {2, 1}}, {347, Plane_Align, {1, 2}}, {352, Sector_CopyScroller, {tag, 1}},
    {353, Sector_CopyScroller, {tag, 2}}, {354, Sector_CopyScroller, {tag, 6}}, {284, TranslucentLine, {tag, 128}},
    {285, TranslucentLine, {tag, 192}}, {286, TranslucentLine, {tag, 48}}, {287, TranslucentLine, {tag, 128, 1}},
    {288, TranslucentLine, {tag, 255}}, {409, TranslucentLine, {tag, 204}}, {410, TranslucentLine, {tag, 153}},
    {411, TranslucentLine, {tag, 101}}, {412, TranslucentLine, {tag, 50}}, {281, Sector_Set3DFloor, {tag, 1, 0, 255}},
    {289, Sector_Set3DFloor, {tag, 1, 1, 255}}, {300, Sector_Set3DFloor, {tag, 1, 1, 127}},
    {301, Sector_Set3DFloor, {tag, 2, 2, 127}}, {302, Sector_Set3DFloor, {tag, 3, 6, 127}},
    {303, Sector_Set3DFloor, {tag, 3}}, {304, Sector_Set3DFloor, {tag, 2, 2, 255}},
    {305, Sector_Set3DFloor, {tag, 3, 2}}, {306, Sector_Set3DFloor, {tag, 1}}, {332, Sector_Set3DFloor, {tag, 4}},
    {400, Sector_Set3DFloor, {tag, 1, 0, 255}}, {401, Sector_Set3DFloor, {tag, 1, 16, 255}},
    {402, Sector_Set3DFloor, {tag, 1, 32, 255}}, {403, Sector_Set3DFloor, {tag, 2, 2, 255}},
    {404, Sector_Set3DFloor, {tag, 2, 2, 204}}, {405, Sector_Set3DFloor, {tag, 2, 2, 153}},
    {406, Sector_Set3DFloor, {tag, 2, 2, 102}}, {407, Sector_Set3DFloor, {tag, 2, 2, 51}},
    {408, Sector_Set3DFloor, {tag, 2, 2}}, {413, Sector_Set3DFloor, {tag, 1, 8, 255}},
    {414, Sector_Set3DFloor, {tag, 1, 8, 204}}, {415, Sector_Set3DFloor, {tag, 1, 8, 153}},
    {416, Sector_Set3DFloor, {tag, 1, 8, 102}}, {417, Sector_Set3DFloor, {tag, 1, 8, 51}},
    {422, Scroll_Texture_Right, {64}}, {423, Scroll_Texture_Up, {64}}, {424, Scroll_Texture_Down, {64}},
    {425, Scroll_Texture_Both, {0, 64, 0, 0, 64}}, {426, Scroll_Texture_Both, {0, 64, 0, 64}},
    {427, Scroll_Texture_Both, {0, 0, 64, 0, 64}}, {428, Scroll_Texture_Both, {0, 0, 64, 64}},
    {1024, Scroll_Texture_Offsets, {0, tag, 0, 8}}, {1025, Scroll_Texture_Offsets, {0, tag, 1, 8}},
    {1026, Scroll_Texture_Offsets, {0, tag, 2, 8}},
};

constexpr SpecialRange known_to_doom[] = {{1, 77}, {79, 84}, {86, 141}};
constexpr SpecialRange known_to_heretic[] = {{1, 77}, {79, 84}, {86, 107}};
constexpr SpecialRange mbf_skies[] = {{271, 272}};
// clang-format on

// A manual door has no use for the tag, so Boom lets it name sectors whose light follows the door.
void target_back_sector(Action& action) {
    if (action.special == Generic_Door) {
        action.args[2] |= door_tag_is_for_light;
        return;
    }
    action.args[0] = 0;
    if (action.special == Door_Open) action.args[2] = tag;
    if (action.special == Door_Raise) action.args[3] = tag;
    if (action.special == Door_LockedRaise) action.args[4] = tag;
}

// `trigger` is a place in Row::by_trigger, which is Boom's order too.
Action triggered(std::int32_t special, SpecialArgs args, std::size_t trigger, bool by_monsters_too) {
    using enum LineFlag;
    const LineFlag how = std::array{player_crosses, player_uses, shot_hits, player_uses}[trigger / 2];
    Action action{special, args,
                  mask(how) | (trigger % 2 == 1 ? mask(repeats) : 0) | (by_monsters_too ? mask(monsters_activate) : 0)};
    if (trigger >= 6) target_back_sector(action);
    return action;
}

// Of two entries for one number, the first stays.
class TranslationBuilder {
public:
    explicit TranslationBuilder(Game game) : game_(game) {}

    std::map<std::int32_t, DoomStyleSpecial> build() && {
        if (game_ == Game::strife) {
            add_strife();
            return std::move(table_);
        }
        if (is_raven(game_)) add(heretic_rows);
        add(doom_rows, doom_monsters_too);
        add_monster_rows();
        add(static_rows);
        if (is_raven(game_)) adjust_for_heretic();

        next_.is_zdoom_addition = true;
        add(zdoom_rows);
        add(zdoom_static_rows);
        if (is_raven(game_)) add(heretic_massacre);
        return std::move(table_);
    }

private:
    [[nodiscard]] Engine first_engine(std::int32_t special) const {
        if (game_ == Game::strife) return Engine::original;
        if (game_ == Game::heretic) return in_ranges(known_to_heretic, special) ? Engine::original : Engine::zdoom;
        if (in_ranges(known_to_doom, special)) return Engine::original;
        return in_ranges(mbf_skies, special) ? Engine::mbf : Engine::boom;
    }

    void add(std::int32_t special, const Action& action) {
        if (special == 0 || (only_doom_ && !in_ranges(known_to_doom, special))) return;
        next_.action = action;
        next_.engine = next_.is_zdoom_addition ? Engine::zdoom : first_engine(special);
        table_.try_emplace(special, next_);
    }

    void add(std::span<const Row> rows, std::span<const std::int32_t> monsters_too = {}, std::uint32_t toggled = 0) {
        for (const Row& row : rows) {
            for (std::size_t trigger = 0; trigger < row.by_trigger.size(); ++trigger) {
                const std::int32_t special = row.by_trigger[trigger];
                Action action =
                    triggered(row.special, row.args, trigger, std::ranges::count(monsters_too, special) > 0);
                action.trigger ^= toggled;
                add(special, action);
            }
        }
    }

    void add(std::span<const StaticRow> rows) {
        for (const StaticRow& row : rows) add(row.doom_special, {row.special, row.args});
    }

    void add_monster_rows() { add(monster_rows, {}, mask(LineFlag::player_crosses, LineFlag::monster_crosses)); }

    void adjust_for_heretic() {
        table_.at(doom_line::Heretic_Scroll_Right).action = table_.at(doom_line::Boom_Scroll_Right).action;
        for (const std::int32_t lift : heretic_player_lifts)
            table_.at(lift).action.trigger &= ~mask(LineFlag::monsters_activate);
    }

    void add_strife() {
        next_.is_zdoom_script = true;
        for (const std::int32_t special : strife_walk_quests) add(special, {.trigger = mask(LineFlag::player_crosses)});
        for (const std::int32_t special : strife_use_quests) add(special, {.trigger = mask(LineFlag::player_uses)});
        for (const std::int32_t special : strife_shot_quests) add(special, {.trigger = mask(LineFlag::shot_hits)});
        add(strife_exits);
        next_.is_zdoom_script = false;
        add(strife_rows, strife_monsters_too);
        add(strife_scrollers);

        only_doom_ = true;
        add(doom_rows, strife_monsters_too);
        add_monster_rows();
        add(static_rows);
    }

    Game game_;
    std::map<std::int32_t, DoomStyleSpecial> table_;
    DoomStyleSpecial next_;   // has the flags of the entries being added
    bool only_doom_ = false;  // Boom's are skipped
};

}  // namespace

std::map<std::int32_t, DoomStyleSpecial> doom_style_specials(Game game) {
    return TranslationBuilder(game).build();
}

// ZDoom has a Generic_ special for each kind, whose waits are in eighths of a second.
Action generalized_action(std::int32_t special) {
    constexpr std::int32_t first_stairs = 0x3000, first_lift = 0x3400, first_locked_door = 0x3800, first_door = 0x3C00,
                           first_ceiling = 0x4000, first_floor = 0x6000;
    const auto field = [&](int shift, int width) { return (special >> shift) & ((1 << width) - 1); };
    const auto pick = [&](int shift, const std::array<std::int32_t, 4>& values) {
        return values[static_cast<std::size_t>(field(shift, 2))];
    };
    const auto trigger = static_cast<std::size_t>(field(0, 3));
    const std::int32_t speed = 8 << field(3, 2);
    const bool bit5 = field(5, 1) != 0;
    if (special >= first_ceiling) {
        const std::int32_t target = field(7, 3), change = field(10, 2);
        const std::int32_t flags = change | field(5, 2) << 2 | field(12, 1) << 4;
        const SpecialArgs args = target < 6 ? SpecialArgs{tag, speed, 0, target + 1, flags}
                                            : SpecialArgs{tag, speed, 24 + 8 * (target - 6), 0, flags};
        return triggered(special >= first_floor ? Generic_Floor : Generic_Ceiling, args, trigger, change == 0 && bit5);
    }
    if (special >= first_door) {
        const SpecialArgs args = {tag, 2 * speed, field(5, 2) | door_ignores_use_in_motion, pick(8, {8, 34, 69, 240})};
        return triggered(Generic_Door, args, trigger, field(7, 1) != 0);
    }
    if (special >= first_locked_door) {
        const std::int32_t key = field(6, 3), card_is_skull = field(9, 1) * card_or_skull;
        const std::int32_t lock = (key == 0 ? any_key_lock : key == 7 ? every_key_lock : key) | card_is_skull;
        return triggered(Generic_Door, {tag, 2 * speed, field(5, 1), bit5 ? 0 : 34, lock}, trigger, false);
    }
    if (special >= first_lift)
        return triggered(Generic_Lift, {tag, 2 * speed, pick(6, {8, 24, 40, 80}), field(8, 2) + 1}, trigger, bit5);
    if (special >= first_stairs)
        return triggered(Generic_Stairs, {tag, pick(3, {2, 4, 16, 32}), pick(6, {4, 8, 16, 24}), field(8, 2)}, trigger,
                         bit5);
    return triggered(Generic_CrusherDist, {tag, speed, speed, field(6, 1), 10}, trigger, bit5);
}

}  // namespace cleave::detail::inline game
