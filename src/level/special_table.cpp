#include "level/special_table.hpp"

#include <algorithm>
#include <span>

#include "game/specials/special_names.hpp"

namespace cleave::detail::inline level {
namespace {

using namespace zdoom;
constexpr std::int32_t tag = Action::tag;

// One action, and the special that sets it off by each of W1, WR, S1, SR, G1, GR, D1 and DR: walk, switch, gun and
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

constexpr std::int32_t any_red = 129, any_blue = 130, any_yellow = 131;

// Speeds are in eighths of a unit a tic.
// clang-format off
constexpr Row doom_rows[] = {
    {12, {tag, 16, 150}, {4, 90, 29, 63, 0, 0, 0, 1}},           // Door_Raise
    {12, {tag, 64, 150}, {108, 105, 111, 114, 0, 0, 0, 117}},
    {11, {tag, 16}, {2, 86, 103, 61, 0, 46, 31}},                // Door_Open
    {11, {tag, 64}, {109, 106, 112, 115, 0, 0, 118}},
    {13, {tag, 16, 150, any_blue}, {0, 0, 0, 0, 0, 0, 0, 26}},   // Door_LockedRaise
    {13, {tag, 16, 150, any_yellow}, {0, 0, 0, 0, 0, 0, 0, 27}},
    {13, {tag, 16, 150, any_red}, {0, 0, 0, 0, 0, 0, 0, 28}},
    {13, {tag, 16, 0, any_blue}, {0, 0, 0, 0, 0, 0, 32}},
    {13, {tag, 16, 0, any_yellow}, {0, 0, 0, 0, 0, 0, 34}},
    {13, {tag, 16, 0, any_red}, {0, 0, 0, 0, 0, 0, 33}},
    {13, {tag, 64, 0, any_blue}, {0, 0, 133, 99}},
    {13, {tag, 64, 0, any_yellow}, {0, 0, 137, 136}},
    {13, {tag, 64, 0, any_red}, {0, 0, 135, 134}},
    {10, {tag, 16}, {3, 75, 50, 42}},                            // Door_Close
    {10, {tag, 64}, {110, 107, 113, 116}},
    {249, {tag, 16, 240}, {16, 76, 175, 196}},                   // Door_CloseWaitOpen
    {206, {tag, 32, 105}, {10, 88, 21, 62}},                     // Plat_DownWaitUpStayLip
    {206, {tag, 64, 105}, {121, 120, 122, 123}},
    {207, {tag, 8, 105}, {53, 87, 162, 181}},                    // Plat_PerpetualRaiseLip
    {61, {tag}, {54, 89, 163, 182}},                             // Plat_Stop
    {228, {tag, 4}, {22, 95, 20, 68, 47}},                       // Plat_RaiseAndStayTx0
    {230, {tag, 4, 3}, {143, 148, 15, 66}},                      // Plat_UpByValueStayTx
    {230, {tag, 4, 4}, {144, 149, 14, 67}},
    {231, {tag}, {0, 212, 0, 211}},                              // Plat_ToggleCeiling
    {242, {tag, 8, 128}, {19, 83, 102, 45}},                     // Floor_LowerToHighest
    {242, {tag, 32, 136}, {36, 98, 71, 70}},
    {21, {tag, 8}, {38, 82, 23, 60}},                            // Floor_LowerToLowest
    {241, {tag, 8}, {37, 84, 159, 177}},                         // Floor_LowerToLowestTxTy
    {22, {tag, 8}, {219, 220, 221, 222}},                        // Floor_LowerToNearest
    {238, {tag, 8}, {5, 91, 101, 64, 24}},                       // Floor_RaiseToLowestCeiling
    {99, {tag, 8, 10, 2}, {56, 94, 55, 65}},                     // Floor_RaiseAndCrushDoom
    {25, {tag, 8}, {119, 128, 18, 69}},                          // Floor_RaiseToNearest
    {25, {tag, 32}, {130, 129, 131, 132}},
    {23, {tag, 8, 24}, {58, 92, 161, 180}},                      // Floor_RaiseByValue
    {239, {tag, 8, 24}, {59, 93, 160, 179}},                     // Floor_RaiseByValueTxTy
    {35, {tag, 8, 64}, {142, 147, 140, 178}},                    // Floor_RaiseByValueTimes8
    {240, {tag, 8}, {30, 96, 158, 176}},                         // Floor_RaiseByTexture
    {235, {tag}, {153, 154, 189, 190}},                          // Floor_TransferTrigger
    {236, {tag}, {239, 240, 241, 78}},                           // Floor_TransferNumeric
    {250, {tag, 4, 4}, {146, 155, 9, 191}},                      // Floor_Donut
    {245, {tag, 32}, {227, 228, 229, 230}},                      // Elevator_RaiseToNearest
    {247, {tag, 32}, {231, 232, 233, 234}},                      // Elevator_LowerToNearest
    {246, {tag, 32}, {235, 236, 237, 238}},                      // Elevator_MoveToFloor
    {254, {tag, 8}, {145, 152, 41, 43}},                         // Ceiling_LowerToFloor
    {43, {tag, 8, 0, 2}, {44, 72, 167, 187}},                    // Ceiling_LowerAndCrush
    {201, {tag, 8, 0, 1, 8}, {40}},                              // Generic_Ceiling
    {251, {tag, 8, 8}, {0, 151}},                                // FloorAndCeiling_LowerRaise
    {251, {tag, 8, 8, floor_or_ceiling}, {0, 0, 166, 186}},
    {253, {tag, 8}, {199, 201, 203, 205}},                       // Ceiling_LowerToLowest
    {192, {tag, 8}, {200, 202, 204, 206}},                       // Ceiling_LowerToHighestFloor
    {168, {tag, 8, 8, 10}, {25, 73, 49, 184}},                   // Ceiling_CrushAndRaiseDist: 8 above the floor
    {168, {tag, 8, 16, 10}, {6, 77, 164, 183}},
    {104, {tag, 8, 8, 10}, {141, 150, 165, 185}},                // Ceiling_CrushAndRaiseSilentDist
    {44, {tag}, {57, 74, 168, 188}},                             // Ceiling_CrushStop
    {217, {tag, 2, 8}, {8, 256, 7, 258}},                        // Stairs_BuildUpDoom
    {273, {tag, 32, 16}, {100, 257, 127, 259}},                  // Stairs_BuildUpDoomCrush
    {70, {0, tag}, {39, 97, 174, 195}},                          // Teleport
    {71, {0, 2, tag, 1}, {207, 208, 209, 210}},                  // Teleport_NoFog
    {215, {tag, tag}, {243, 244}},                               // Teleport_Line
    {215, {tag, tag, 1}, {262, 263}},
    {243, {}, {52, 0, 11, 0, 197}},                              // Exit_Normal
    {244, {}, {124, 0, 51, 0, 198}},                             // Exit_Secret
    {112, {tag, 35}, {35, 79, 170, 139}},                        // Light_ChangeToValue
    {112, {tag, 255}, {13, 81, 171, 138}},
    {234, {tag}, {12, 80, 169, 192}},                            // Light_MaxNeighbor
    {233, {tag}, {104, 157, 173, 194}},                          // Light_MinNeighbor
    {232, {tag, 5, 35}, {17, 156, 172, 193}},                    // Light_StrobeDoom
};

constexpr Row monster_rows[] = {
    {70, {0, tag}, {125, 126}},
    {71, {0, 2, tag, 1}, {268, 269}},
    {215, {tag, tag}, {266, 267}},
    {215, {tag, tag, 1}, {264, 265}},
};

// Where Heretic differs. It has no other special past 98, but ports give it Boom's.
constexpr Row heretic_rows[] = {
    {217, {tag, 8, 8}, {8, 0, 7}},
    {217, {tag, 8, 16}, {106, 0, 107}},
    {43, {tag, 8, 0, 2}, {0, 0, 49}},
    {242, {tag, 32, 136, 1}, {36, 98, 71, 70}},  // stops 8 higher even if it is level with its neighbour
    {12, {tag, 48, 150}, {0, 100}},
    {244, {}, {105}},
};
constexpr std::int32_t boom_scroll_right = 85;
constexpr std::int32_t heretic_player_lifts[] = {10, 88};

// Where Strife differs; it has none of Boom's. Its locks are numbered as ZDoom numbers its keys.
constexpr Row strife_rows[] = {
    {242, {tag, 32, 128}, {36, 98, 71, 70}},
    {23, {tag, 8, 64}, {58, 92}},
    {168, {tag, 8, 8}, {25, 73}},
    {168, {tag, 8, 8, 0, 2}, {0, 0, 49}},
    {168, {tag, 8, 32, 10}, {6, 77}},
    {97, {tag, 8, 10}, {44, 72}},
    {35, {tag, 8, 64}, {0, 0, 140}},
    {254, {tag, 8}, {179}},
    {204, {tag, 16, 16}, {178, 0, 146}},
    {172, {tag, 16, 105}, {0, 0, 0, 155}},
    {206, {tag, 8, 1050, 0, 1}, {0, 0, 0, 214}},
    {14, {tag, 4, 105}, {0, 0, 0, 207, 0, 0, 0, 144}},
    {71, {0, 1, tag}, {0, 185}},
    {39, {0, tag}, {0, 195}},
    {70, {0, tag, 1}, {0, 231}},
    {75, {}, {124, 0, 51}},
    {34, {tag}, {0, 0, 147}},
    {33, {}, {0, 0, 0, 0, 0, 0, 0, 148}},
    {49, {}, {0, 0, 0, 0, 182}},
    {173, {}, {0, 150}},
    {13, {tag, 16, 150, 4}, {0, 0, 0, 0, 0, 0, 0, 26}},    {13, {tag, 16, 0, 4}, {0, 0, 0, 0, 0, 0, 32}},
    {13, {tag, 16, 150, 3}, {0, 0, 0, 0, 0, 0, 0, 27}},    {13, {tag, 16, 0, 3}, {0, 0, 0, 0, 0, 0, 34}},
    {13, {tag, 16, 150, 10}, {0, 0, 0, 0, 0, 0, 0, 28}},   {13, {tag, 16, 0, 10}, {0, 0, 0, 0, 0, 0, 33}},
    {13, {tag, 16, 150, 10}, {0, 0, 0, 0, 0, 0, 0, 159}},  {13, {tag, 16, 0, 10}, {0, 0, 0, 0, 0, 0, 158}},
    {13, {tag, 16, 150, 12}, {0, 0, 0, 0, 0, 0, 0, 160}},  {13, {tag, 16, 0, 12}, {0, 0, 0, 0, 0, 0, 157}},
    {13, {tag, 16, 150, 17}, {0, 0, 0, 0, 0, 0, 0, 161}},  {13, {tag, 16, 0, 17}, {0, 0, 0, 0, 0, 0, 156}},
    {13, {tag, 16, 150, 6}, {0, 0, 0, 0, 0, 0, 0, 166}},   {13, {tag, 16, 0, 23}, {0, 0, 0, 0, 0, 0, 217}},
    {13, {tag, 16, 150, 1}, {0, 0, 0, 0, 0, 0, 0, 169}},   {13, {tag, 16, 0, 24}, {0, 0, 0, 0, 0, 0, 221}},
    {13, {tag, 16, 150, 2}, {0, 0, 0, 0, 0, 0, 0, 170}},   {13, {tag, 16, 0, 20}, {0, 0, 0, 0, 0, 0, 224}},
    {13, {tag, 16, 150, 15}, {0, 0, 0, 0, 0, 0, 0, 190}},  {13, {tag, 16, 0, 21}, {0, 0, 0, 0, 0, 0, 225}},
    {13, {tag, 64, 0, 4}, {0, 0, 133}},    {13, {tag, 64, 150, 4}, {0, 0, 0, 99}},
    {13, {tag, 64, 0, 11}, {0, 0, 135}},   {13, {tag, 64, 150, 11}, {0, 0, 0, 134}},
    {13, {tag, 64, 0, 3}, {0, 0, 137}},    {13, {tag, 64, 150, 3}, {0, 0, 0, 136}},
    {13, {tag, 64, 0, 17}, {0, 0, 162}},   {13, {tag, 64, 150, 17}, {0, 0, 0, 152}},
    {13, {tag, 64, 0, 12}, {0, 0, 163}},   {13, {tag, 64, 150, 12}, {0, 0, 0, 153}},
    {13, {tag, 64, 0, 10}, {0, 0, 164}},   {13, {tag, 64, 150, 10}, {0, 0, 0, 151}},
    {13, {tag, 64, 0, 6}, {0, 0, 167}},    {13, {tag, 64, 150, 6}, {0, 0, 0, 168}},
    {13, {tag, 16, 0, 5}, {0, 0, 171}},    {13, {tag, 16, 150, 7}, {0, 0, 0, 172}},
    {13, {tag, 16, 150, 8}, {0, 0, 0, 173}},   {13, {tag, 16, 150, 9}, {0, 0, 0, 176}},
    {13, {tag, 16, 150, 14}, {0, 0, 0, 191}},  {13, {tag, 16, 150, 16}, {0, 0, 0, 192}},
    {13, {tag, 16, 150, 26}, {0, 0, 0, 223}},
};
// What ZDoom does for these is a script of its own, which amounts to this.
constexpr Row strife_exits[] = {{74, {}, {0, 52, 0, 11}}, {74, {}, {0, 145}}, {74, {}, {0, 186}}};
constexpr StaticRow strife_scrollers[] = {{142, 102, {64}}, {143, 103, {192}}, {149, 101, {64}}};
constexpr std::int32_t strife_walk_quests[] = {174, 175, 183, 184, 187, 188, 193, 196, 197, 198, 200, 201,
                                               202, 203, 204, 206, 208, 210, 212, 215, 216, 227, 228, 230};
constexpr std::int32_t strife_use_quests[] = {40, 154, 165, 177, 181, 189, 194, 199, 205, 209, 211,
                                              213, 219, 220, 226, 229, 232, 233, 234, 235, 666};
constexpr std::int32_t strife_shot_quest = 180, last_shared_with_strife = 141;
constexpr std::int32_t strife_monsters_too[] = {1, 4, 10, 31, 39, 46, 88, 97, 144, 182, 185, 195, 231};

constexpr StaticRow static_rows[] = {
    {48, 100, {64}}, {85, 101, {64}}, {255, 225, {}},                        // Scroll_Texture_Left, _Right, _Offsets
    {254, 222, {tag}}, {249, 222, {tag, 1}}, {218, 222, {tag, 2}},           // Scroll_Texture_Model
    {250, 224, {tag, 4}}, {245, 224, {tag, 5}}, {214, 224, {tag, 6}},        // Scroll_Ceiling
    {251, 223, {tag, 4}}, {246, 223, {tag, 5}}, {215, 223, {tag, 6}},        // Scroll_Floor: the flat,
    {252, 223, {tag, 4, 1}}, {247, 223, {tag, 5, 1}}, {216, 223, {tag, 6, 1}},  // the things on it,
    {253, 223, {tag, 4, 2}}, {248, 223, {tag, 5, 2}}, {217, 223, {tag, 6, 2}},  // or both
    {223, 219, {tag}},                                                       // Sector_SetFriction
    {224, 218, {tag, 0, 0, 1}}, {225, 220, {tag, 0, 0, 1}},                  // Sector_SetWind, _SetCurrent
    {226, 227, {tag, 0, 0, 1}},                                              // PointPush_SetForce
    {242, 209, {tag}}, {213, 210, {tag}}, {261, 211, {tag}},                 // Transfer_Heights, and of light
    {260, 208, {tag, 168}},                                                  // TranslucentLine
    {271, 190, {tag, 255}}, {272, 190, {tag, 255, 1}},                       // Static_Init: the sky
};

constexpr std::int32_t doom_monsters_too[] = {1, 4, 10, 32, 33, 34, 39, 46, 88, 97, 174, 195, 207, 208, 209, 210, 243, 244,
                                              262, 263};

// What ZDoom adds to Doom format: its own, and what it took from Legacy, EDGE and MBF21.
constexpr Row zdoom_rows[] = {
    {158, {tag}, {274, 270, 277, 276, 279, 278}},                // FS_Execute
    {158, {tag, 1}, {275, 273}},
    {138, {tag, 24, 32}, {338}},                                 // Floor_Waggle
    {138, {tag, 12, 32}, {339}},
    {15, {}, {348, 0, 349}},                                     // Autosave
    {23, {tag, 8, 2}, {436, 437, 434, 435, 438, 439}},           // Floor_RaiseByValue
};
constexpr Row heretic_massacre[] = {{133, {}, {515}}};           // Thing_Destroy
constexpr StaticRow zdoom_static_rows[] = {
    {280, 209, {tag, 12}}, {350, 209, {tag, 2}}, {351, 209, {tag, 6}},       // Transfer_Heights
    {333, 190, {tag}}, {282, 190, {tag, 1}}, {334, 190, {tag, 1}}, {335, 190, {tag, 2}},  // gravity, colour, damage
    {336, 182, {}}, {337, 9, {}},                                            // Line_Mirror, Line_Horizon
    {340, 181, {1, 0}}, {341, 181, {0, 1}}, {342, 181, {1, 1}}, {343, 181, {2, 0}},       // Plane_Align
    {344, 181, {0, 2}}, {345, 181, {2, 2}}, {346, 181, {2, 1}}, {347, 181, {1, 2}},
    {352, 58, {tag, 1}}, {353, 58, {tag, 2}}, {354, 58, {tag, 6}},           // Sector_CopyScroller
    {284, 208, {tag, 128}}, {285, 208, {tag, 192}}, {286, 208, {tag, 48}},   // TranslucentLine
    {287, 208, {tag, 128, 1}}, {288, 208, {tag, 255}},
    {409, 208, {tag, 204}}, {410, 208, {tag, 153}}, {411, 208, {tag, 101}}, {412, 208, {tag, 50}},
    {281, 160, {tag, 1, 0, 255}}, {289, 160, {tag, 1, 1, 255}}, {300, 160, {tag, 1, 1, 127}},  // Sector_Set3DFloor
    {301, 160, {tag, 2, 2, 127}}, {302, 160, {tag, 3, 6, 127}}, {303, 160, {tag, 3}},
    {304, 160, {tag, 2, 2, 255}}, {305, 160, {tag, 3, 2}}, {306, 160, {tag, 1}}, {332, 160, {tag, 4}},
    {400, 160, {tag, 1, 0, 255}}, {401, 160, {tag, 1, 16, 255}}, {402, 160, {tag, 1, 32, 255}},
    {403, 160, {tag, 2, 2, 255}}, {404, 160, {tag, 2, 2, 204}}, {405, 160, {tag, 2, 2, 153}},
    {406, 160, {tag, 2, 2, 102}}, {407, 160, {tag, 2, 2, 51}}, {408, 160, {tag, 2, 2}},
    {413, 160, {tag, 1, 8, 255}}, {414, 160, {tag, 1, 8, 204}}, {415, 160, {tag, 1, 8, 153}},
    {416, 160, {tag, 1, 8, 102}}, {417, 160, {tag, 1, 8, 51}},
    {422, 101, {64}}, {423, 102, {64}}, {424, 103, {64}},                    // Scroll_Texture_Right, _Up, _Down
    {425, 221, {0, 64, 0, 0, 64}}, {426, 221, {0, 64, 0, 64}},               // Scroll_Texture_Both
    {427, 221, {0, 0, 64, 0, 64}}, {428, 221, {0, 0, 64, 64}},
    {1024, 225, {0, tag, 0, 8}}, {1025, 225, {0, tag, 1, 8}}, {1026, 225, {0, tag, 2, 8}},  // Scroll_Texture_Offsets
};
// clang-format on

// A door that opens by hand has no use for the tag, so Boom lets it name sectors whose light follows the door.
void aim_at_back_sector(Action& action) {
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
    if (trigger >= 6) aim_at_back_sector(action);
    return action;
}

std::optional<Action> from_rows(std::span<const Row> rows, std::int32_t special,
                                std::span<const std::int32_t> monsters_too = {}) {
    for (const Row& row : rows) {
        const auto* found = std::ranges::find(row.by_trigger, special);
        if (found == row.by_trigger.end()) continue;
        return triggered(row.special, row.args, static_cast<std::size_t>(found - row.by_trigger.begin()),
                         std::ranges::count(monsters_too, special) > 0);
    }
    return std::nullopt;
}

std::optional<Action> from_rows(std::span<const StaticRow> rows, std::int32_t special) {
    const auto row = std::ranges::find(rows, special, &StaticRow::doom_special);
    return row == rows.end() ? std::nullopt : std::optional(Action{row->special, row->args});
}

std::optional<Action> doom_action(std::int32_t special, std::span<const std::int32_t> monsters_too) {
    if (const std::optional<Action> action = from_rows(doom_rows, special, monsters_too)) return action;
    if (std::optional<Action> action = from_rows(monster_rows, special)) {
        action->trigger ^= mask(LineFlag::player_crosses, LineFlag::monster_crosses);
        return action;
    }
    return from_rows(static_rows, special);
}

std::optional<Action> heretic_action(std::int32_t special) {
    if (special == heretic_scroll_right) return doom_action(boom_scroll_right, {});
    if (const std::optional<Action> action = from_rows(heretic_rows, special)) return action;
    if (std::ranges::count(heretic_player_lifts, special) > 0) return doom_action(special, {});
    return doom_action(special, doom_monsters_too);
}

std::optional<Action> strife_quest(std::int32_t special) {
    using enum LineFlag;
    if (std::ranges::count(strife_walk_quests, special) > 0) return Action{.trigger = mask(player_crosses)};
    if (std::ranges::count(strife_use_quests, special) > 0) return Action{.trigger = mask(player_uses)};
    if (special == strife_shot_quest) return Action{.trigger = mask(shot_hits)};
    return from_rows(strife_exits, special);
}

std::optional<Action> strife_action(std::int32_t special) {
    if (const std::optional<Action> action = strife_quest(special)) return action;
    if (const std::optional<Action> action = from_rows(strife_rows, special, strife_monsters_too)) return action;
    if (special > last_shared_with_strife) return from_rows(strife_scrollers, special);
    return special == 78 || special == boom_scroll_right ? std::nullopt : doom_action(special, strife_monsters_too);
}

// Boom's generalized specials are bit fields. ZDoom has a Generic_ special for each kind, whose waits are in eighths
// of a second.
constexpr std::int32_t first_stairs = 0x3000, first_lift = 0x3400, first_locked_door = 0x3800, first_door = 0x3C00,
                       first_ceiling = 0x4000, first_floor = 0x6000;

Action generalized(std::int32_t special) {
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
        return triggered(special >= first_floor ? 200 : 201, args, trigger, change == 0 && bit5);
    }
    if (special >= first_door) {
        const SpecialArgs args = {tag, 2 * speed, field(5, 2) | door_ignores_use_in_motion, pick(8, {8, 34, 69, 240})};
        return triggered(Generic_Door, args, trigger, field(7, 1) != 0);
    }
    if (special >= first_locked_door) {
        const std::int32_t key = field(6, 3), card_is_skull = field(9, 1) << 7;
        const std::int32_t lock = (key == 0 ? any_key_lock : key == 7 ? any_key_lock + 1 : key) | card_is_skull;
        return triggered(Generic_Door, {tag, 2 * speed, field(5, 1), bit5 ? 0 : 34, lock}, trigger, false);
    }
    if (special >= first_lift)
        return triggered(203, {tag, 2 * speed, pick(6, {8, 24, 40, 80}), field(8, 2) + 1}, trigger, bit5);
    if (special >= first_stairs)
        return triggered(204, {tag, pick(3, {2, 4, 16, 32}), pick(6, {4, 8, 16, 24}), field(8, 2)}, trigger, bit5);
    return triggered(Generic_CrusherDist, {tag, speed, speed, field(6, 1), 10}, trigger, bit5);
}

}  // namespace

std::optional<Action> action_of(std::int32_t doom_special, Game game) {
    if (doom_special <= 0 || doom_special > last_doom_special) return std::nullopt;
    if (game == Game::strife) return strife_action(doom_special);
    if (doom_special >= first_generalized_special) return generalized(doom_special);
    return is_raven(game) ? heretic_action(doom_special) : doom_action(doom_special, doom_monsters_too);
}

std::optional<Action> zdoom_action_of(std::int32_t doom_special, Game game) {
    if (doom_special <= 0) return std::nullopt;
    if (game == Game::strife) return strife_quest(doom_special) ? std::nullopt : action_of(doom_special, game);
    if (const std::optional<Action> action = action_of(doom_special, game)) return action;
    if (const std::optional<Action> action = from_rows(zdoom_rows, doom_special)) return action;
    if (const std::optional<Action> action = from_rows(zdoom_static_rows, doom_special)) return action;
    return is_raven(game) ? from_rows(heretic_massacre, doom_special) : std::nullopt;
}

HexenStyleSpecial hexen_style_special(const Level& level, const Line& line) {
    if (line.special == 0) return {};
    if (level.specials == SpecialStyle::hexen) return {line.special, line.args};
    std::optional<Action> action = action_of(line.special, level.game);
    if (!action) return {};
    std::ranges::replace(action->args, Action::tag, doom_tag(line));
    return {action->special, action->args};
}

}  // namespace cleave::detail::inline level
