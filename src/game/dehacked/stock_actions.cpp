#include "game/dehacked/stock_actions.hpp"

#include <algorithm>
#include <utility>

namespace cleave::detail::inline game {
namespace {

struct StockPointer {
    std::string_view name;
    std::array<std::int32_t, 5> frames{};
    std::int32_t spawns = 0;
};

// clang-format off
constexpr auto stock_pointers = std::to_array<StockPointer>({
    {"BOSSDEATH", {397, 548, 631, 659, 700}}, {"KEENDIE", {774}}, {"BRAINDIE", {783}},
    {"EXPLODE", {127, 811}}, {"DIE", {968}}, {"DETONATE", {970}}, {"MUSHROOM", {1075}, 10},
    {"FIREMISSILE", {61}, 34}, {"FIREPLASMA", {77}, 35}, {"FIREBFG", {86}, 36}, {"BFGSPRAY", {119}, 43},
    {"VILETARGET", {257}, 5}, {"TRACER", {316, 317}, 8}, {"SKELMISSILE", {341}, 7},
    {"FATATTACK1", {377}, 10}, {"FATATTACK2", {380}, 10}, {"FATATTACK3", {383}, 10},
    {"TROOPATTACK", {454}, 32}, {"HEADATTACK", {506}, 33}, {"BRUISATTACK", {539, 568}, 17},
    {"BSPIATTACK", {648}, 37}, {"CYBERATTACK", {685, 687, 689}, 34},
    {"PAINATTACK", {711}, 19}, {"PAINDIE", {718}, 19},
    {"BRAINSCREAM", {780}, 34}, {"BRAINEXPLODE", {801}, 34}, {"BRAINSPIT", {786}, 29},
    {"SPAWNSOUND", {787}}, {"SPAWNFLY", {788, 789, 790}},
});

constexpr auto thing_frame_rows = std::to_array<std::pair<std::int32_t, ThingFrames>>({
    {1, {150, 156, 0, 154, 0, 158, 165}},      {2, {176, 187, 0, 184, 203, 189, 194}},
    {3, {209, 220, 0, 217, 236, 222, 227}},    {4, {243, 269, 0, 255, 0, 271}},
    {6, {323, 343, 335, 339, 351, 345}},       {7, {0, 0, 0, 0, 0, 318}},
    {9, {364, 386, 0, 376, 398, 388}},         {10, {0, 0, 0, 0, 0, 359}},
    {11, {408, 420, 0, 416, 435, 422, 429}},   {12, {444, 455, 452, 452, 470, 457, 462}},
    {13, {477, 488, 485, 0, 496, 490}},        {14, {477, 488, 485, 0, 496, 490}},
    {15, {503, 507, 0, 504, 516, 510}},        {16, {529, 540, 537, 537, 549, 542}},
    {17, {0, 0, 0, 0, 0, 524}},                {18, {558, 569, 566, 566, 578, 571}},
    {19, {587, 593, 0, 589, 0, 595}},          {20, {603, 619, 0, 615, 0, 621}},
    {21, {634, 651, 0, 647, 660, 653}},        {22, {676, 690, 0, 684, 0, 691}},
    {23, {702, 712, 0, 708, 720, 714}},        {24, {728, 742, 0, 736, 758, 744, 749}},
    {25, {0, 776, 0, 0, 0, 764}},              {26, {0, 779, 0, 0, 0, 780}},
    {27, {785}},                               {31, {0, 0, 0, 0, 0, 808}},
    {32, {0, 0, 0, 0, 0, 99}},                 {33, {0, 0, 0, 0, 0, 104}},
    {34, {0, 0, 0, 0, 0, 127}},                {35, {0, 0, 0, 0, 0, 109}},
    {36, {0, 0, 0, 0, 0, 117}},                {37, {0, 0, 0, 0, 0, 669}},
    {140, {974, 985, 982, 0, 993, 987}},       {141, {0, 0, 0, 0, 0, 1044}},
    {142, {0, 0, 0, 0, 0, 1051}},
});
// clang-format on

}  // namespace

ThingFrames stock_thing_frames(std::int32_t thing_index) {
    const auto found = std::ranges::find(thing_frame_rows, thing_index, [](const auto& row) { return row.first; });
    return found != thing_frame_rows.end() ? found->second : ThingFrames{};
}

std::string_view stock_pointer(std::int32_t frame) {
    const auto has_frame = [&](const StockPointer& row) { return std::ranges::count(row.frames, frame) > 0; };
    const auto found = std::ranges::find_if(stock_pointers, has_frame);
    return frame != 0 && found != stock_pointers.end() ? found->name : "";
}

std::vector<std::int32_t> things_spawned_by(std::string_view pointer) {
    // The fire, and a cube's eleven monsters.
    if (pointer == "SPAWNFLY" || pointer == "SPAWNSOUND") return {30, 4, 6, 9, 12, 13, 14, 15, 16, 18, 21, 23};
    if (pointer == "FIREOLDBFG") return {141, 142};
    const auto found = std::ranges::find(stock_pointers, pointer, &StockPointer::name);
    if (found == stock_pointers.end() || found->spawns == 0) return {};
    return {found->spawns};
}

}  // namespace cleave::detail::inline game
