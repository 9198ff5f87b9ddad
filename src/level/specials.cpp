// A Doom-style special is first said as a Hexen-style one, by special_table.hpp, so only those are described here.
#include "level/specials.hpp"

#include <algorithm>
#include <span>

#include "game/measures.hpp"
#include "game/special_numbers.hpp"
#include "game/specials/special_names.hpp"
#include "level/line_ids.hpp"
#include "level/special_table.hpp"

namespace cleave::detail::inline level {
namespace {

// A number that a special's arguments give: args[argument] * times + plus.
struct Amount {
    std::size_t argument = 0;
    double times = 0, plus = 0;
    [[nodiscard]] constexpr double of(const SpecialArgs& args) const { return args[argument] * times + plus; }
};
constexpr Amount arg(std::size_t argument, double times = 1, double plus = 0) {
    return {argument, times, plus};
}
constexpr Amount fixed(double value) {
    return {.plus = value};
}
constexpr double eighths = 1.0 / 8, eighths_of_second = tics_per_second / 8.0;

struct TravelRow {
    std::int32_t special;
    Effect effect;
    MoveDirection direction;
    MoveDestination destination;
    Amount offset{};
    Cycle cycle = Cycle::stays;
    Amount wait{};
    Amount speed = arg(1, eighths);
};

using enum MoveDestination;
using enum MoveDirection;
using enum Cycle;
constexpr Effect door = Effect::door, lift = Effect::lift, floor = Effect::floor, ceiling = Effect::ceiling,
                 crusher = Effect::crusher, stairs = Effect::stairs, elevator = Effect::elevator;
constexpr Amount instant = fixed(at_once), under_lintel = fixed(-4);

// clang-format off
constexpr TravelRow floor_rows[] = {
    {20, floor, down, own_floor, arg(2, -1)},       {23, floor, up, own_floor, arg(2)},
    {36, floor, down, own_floor, arg(2, -8)},       {35, floor, up, own_floor, arg(2, 8)},
    {66, floor, down, own_floor, arg(2, -8), stays, {}, instant},
    {67, floor, up, own_floor, arg(2, 8), stays, {}, instant},
    {21, floor, down, lowest_floor},                {241, floor, down, lowest_floor},
    {22, floor, down, next_floor},                  {25, floor, up, next_floor},
    {24, floor, up, highest_floor},                 {242, floor, down, highest_floor, arg(2, 1, -128)},
    {28, floor, up, own_ceiling, fixed(-8)},        {99, floor, up, lowest_ceiling_or_own, fixed(-8)},
    {37, floor, either, zero, arg(2)},              {68, floor, either, zero, arg(2, 8)},
    {228, floor, up, next_floor},                   {230, floor, up, own_floor, arg(2, 8)},
    {238, floor, up, lowest_ceiling_or_own, arg(4, -1)},
    {239, floor, up, own_floor, arg(2)},            {279, floor, either, zero, arg(2)},
    {240, floor, up, by_texture},                   {261, floor, down, by_texture},
    {256, floor, down, highest_floor},              {257, floor, up, lowest_floor, {}, stays, {}, instant},
    {258, floor, down, lowest_ceiling},             {259, floor, up, own_ceiling, arg(4, -1)},
    {260, floor, up, own_ceiling, arg(3, -1), stays, {}, instant},
    {251, floor, down, lowest_floor},
    {60, lift, down, lowest_floor, fixed(8), repeats, arg(2)},
    {207, lift, down, lowest_floor, arg(3), repeats, arg(2)},
    {62, lift, down, lowest_floor, fixed(8), returns, arg(2)},
    {206, lift, down, lowest_floor, arg(3), returns, arg(2)},
    {63, lift, down, own_floor, arg(3, -8), returns, arg(2)},
    {65, lift, up, own_floor, arg(3, 8), returns, arg(2)},
    {64, lift, up, highest_floor, {}, returns, arg(2)},
    {172, lift, up, next_floor, {}, returns, arg(2)},
    {231, lift, up, own_ceiling, {}, stays, {}, instant},
    {26, stairs, down, own_floor, arg(2, -1)},      {27, stairs, up, own_floor, arg(2)},
    {31, stairs, down, own_floor, arg(2, -1)},      {32, stairs, up, own_floor, arg(2)},
    {270, stairs, down, own_floor, arg(2, -1)},     {217, stairs, up, own_floor, arg(2)},
    {272, stairs, down, own_floor, arg(2, -1)},     {271, stairs, up, own_floor, arg(2)},
    {273, stairs, up, own_floor, arg(2)},
    {95, elevator, down, own_floor, arg(2, -1)},    {96, elevator, up, own_floor, arg(2)},
    {247, elevator, down, next_floor},              {245, elevator, up, next_floor},
    {246, elevator, either, front_floor},
    {29, Effect::pillar, up, own_floor, arg(2)},    {94, Effect::pillar, up, own_floor, arg(2)},
    {30, Effect::pillar, down, own_floor, arg(2, -1)},
    {250, Effect::donut, down, own_floor},
};

constexpr TravelRow ceiling_rows[] = {
    {10, door, down, own_floor},                    {106, door, down, own_floor},
    {11, door, up, lowest_ceiling, under_lintel},
    {12, door, up, lowest_ceiling, under_lintel, returns, arg(2)},
    {13, door, up, lowest_ceiling, under_lintel, returns, arg(2)},
    {105, door, up, lowest_ceiling, under_lintel, returns, arg(2)},
    {14, door, up, lowest_ceiling, under_lintel, returns, arg(2), instant},
    {249, door, down, own_floor, {}, returns, arg(2, eighths_of_second)},
    {40, ceiling, down, own_ceiling, arg(2, -1)},   {41, ceiling, up, own_ceiling, arg(2)},
    {199, ceiling, down, own_ceiling, arg(2, -8)},  {198, ceiling, up, own_ceiling, arg(2, 8)},
    {193, ceiling, down, own_ceiling, arg(2, -8), stays, {}, instant},
    {194, ceiling, up, own_ceiling, arg(2, 8), stays, {}, instant},
    {47, ceiling, either, zero, arg(2)},            {69, ceiling, either, zero, arg(2, 8)},
    {43, ceiling, down, own_floor, fixed(8)},       {97, ceiling, down, own_floor, arg(3)},
    {192, ceiling, down, highest_floor, arg(4)},    {266, ceiling, up, highest_floor},
    {264, ceiling, down, next_ceiling},             {252, ceiling, up, next_ceiling},
    {253, ceiling, down, lowest_ceiling},           {265, ceiling, up, lowest_ceiling},
    {254, ceiling, down, own_floor, arg(4)},        {267, ceiling, down, own_floor, arg(3), stays, {}, instant},
    {262, ceiling, up, highest_ceiling},            {263, ceiling, either, highest_ceiling, {}, stays, {}, instant},
    {269, ceiling, down, by_texture},               {268, ceiling, up, by_texture},
    {280, ceiling, either, zero, arg(2)},
    {251, floor, up, highest_ceiling, {}, stays, {}, arg(2, eighths)},
    {42, crusher, down, own_floor, fixed(8), repeats},  {45, crusher, down, own_floor, fixed(8), returns},
    {196, crusher, down, own_floor, {}, repeats},       {195, crusher, down, own_floor, {}, returns},
    {197, crusher, down, own_floor, {}, repeats},       {255, crusher, down, own_floor, {}, returns},
    {169, crusher, down, own_floor, fixed(8), repeats}, {205, crusher, down, own_floor, fixed(8), repeats},
    {284, crusher, down, own_floor, fixed(8), repeats},
    {104, crusher, down, own_floor, arg(1), repeats, {}, arg(2, eighths)},
    {168, crusher, down, own_floor, arg(1), repeats, {}, arg(2, eighths)},
    {30, Effect::pillar, up, own_ceiling, arg(3)},
};

// The specials that move no plane by a rule. What they act on is in their first argument.
struct OtherRow {
    Effect effect;
    TargetKind target;
    std::array<SpecialRange, 12> specials;
};
constexpr OtherRow other_rows[] = {
    {Effect::stop, TargetKind::sectors, {{{44}, {46}, {61}, {275, 276}}}},
    {Effect::light, TargetKind::sectors, {{{110, 117}, {232, 234}}}},
    {Effect::teleport, TargetKind::things, {{{39}, {70, 71}, {154}}}},
    {Effect::teleport, TargetKind::lines, {{{215}}}},
    {Effect::exit, TargetKind::nothing, {{{74, 75}, {243}}}},
    {Effect::secret_exit, TargetKind::nothing, {{{244}}}},
    {Effect::script, TargetKind::script, {{{80, 85}, {226}}}},
    {Effect::polyobject, TargetKind::polyobject, {{{2, 4}, {6, 8}, {59}, {86, 93}, {283}}}},
    {Effect::setup, TargetKind::sectors, {{{50}, {160}, {209, 211}, {218, 220}, {223, 224}}}},
    {Effect::setup, TargetKind::nothing, {{{1}, {5}, {9}, {16}, {48}, {51}, {57, 58}, {100, 103}, {118}, {121}, {156}}}},
    {Effect::setup, TargetKind::nothing, {{{159}, {161}, {181, 182}, {190}, {208}, {221, 222}, {225}, {227}, {301}}}},
    {Effect::other, TargetKind::sectors, {{{34}, {38}, {138}, {235, 236}, {274}}}},
};

constexpr SpecialRange known_to_hexen[] = {{1, 8}, {10, 13}, {20, 32}, {35, 36}, {40, 46}, {60, 75}, {80, 83}, {90, 96},
                                  {100, 103}, {109, 116}, {120, 121}, {129, 138}, {140}};
constexpr SpecialRange known_to_zdoom[] = {{1, 107}, {109, 121}, {125}, {127, 140}, {145}, {150, 151}, {154}, {156, 161},
                                  {168, 284}, {301}};
constexpr SpecialRange known_to_doom[] = {{1, 77}, {79, 84}, {86, 141}};
constexpr SpecialRange known_to_heretic[] = {{1, 77}, {79, 84}, {86, 107}};
constexpr SpecialRange mbf_skies[] = {{271, 272}}, mbf21_scrollers[] = {{1024, 1026}};
// clang-format on

PlaneMove travel_by(const TravelRow& row, const SpecialArgs& args) {
    const double wait = std::clamp(row.wait.of(args), 0.0, 1e9);
    return {row.direction,      row.destination, row.offset.of(args),
            row.speed.of(args), row.cycle,       static_cast<std::int32_t>(wait)};
}

// Generic_Floor and Generic_Ceiling: goal 0 is a distance.
TravelRow generic_plane(Effect effect, const SpecialArgs& args) {
    constexpr std::array of_floor = {own_floor,      highest_floor, lowest_floor, next_floor,
                                     lowest_ceiling, own_ceiling,   by_texture};
    constexpr std::array of_ceiling = {own_ceiling,   highest_ceiling, lowest_ceiling, next_ceiling,
                                       highest_floor, own_floor,       by_texture};
    const auto destination = static_cast<std::size_t>(args[3] >= 0 && args[3] <= 6 ? args[3] : 0);
    const bool rises = (args[4] & 8) != 0;
    return {0, effect, rises ? up : down, (effect == floor ? of_floor : of_ceiling)[destination],
            destination == 0 ? arg(2, rises ? 1 : -1) : Amount{}};
}

TravelRow generic_door(const SpecialArgs& args) {
    const Cycle cycle = (args[2] & 1) == 0 ? returns : stays;
    const Amount wait = cycle == returns ? arg(3, eighths_of_second) : Amount{};
    if ((args[2] & 2) != 0) return {0, door, down, own_floor, {}, cycle, wait};
    return {0, door, up, lowest_ceiling, under_lintel, cycle, wait};
}

TravelRow generic_lift(const SpecialArgs& args) {
    const Amount wait = arg(2, eighths_of_second);
    if (args[3] < 1 || args[3] > 4) return {0, lift, up, own_floor, arg(4, 8), returns, wait};
    const MoveDestination destination = args[3] == 2 ? next_floor : args[3] == 3 ? lowest_ceiling : lowest_floor;
    return {0, lift, down, destination, {}, args[3] == 4 ? repeats : returns, wait};
}

std::optional<TravelRow> row_in(std::span<const TravelRow> rows, std::int32_t special) {
    const auto row = std::ranges::find(rows, special, &TravelRow::special);
    return row == rows.end() ? std::nullopt : std::optional(*row);
}

std::optional<TravelRow> floor_row(const Action& action, bool in_hexen) {
    const SpecialArgs& args = action.args;
    if (action.special == 200) return generic_plane(floor, args);
    if (action.special == 203) return generic_lift(args);
    if (action.special == 204)
        return TravelRow{0, stairs, (args[3] & 1) != 0 ? up : down, own_floor, arg(2, (args[3] & 1) != 0 ? 1 : -1)};
    // Hexen's own program does not do what the names of these two say.
    if (in_hexen && action.special == 22) return TravelRow{0, floor, down, highest_floor};
    if (in_hexen && action.special == 24) return TravelRow{0, floor, up, lowest_ceiling_or_own};
    // A pillar that opens by no distance goes as far as its neighbours.
    if (action.special == 30 && args[2] == 0) return TravelRow{0, Effect::pillar, down, lowest_floor};
    return row_in(floor_rows, action.special);
}

std::optional<TravelRow> ceiling_row(const Action& action) {
    if (action.special == 201) return generic_plane(ceiling, action.args);
    if (action.special == 202) return generic_door(action.args);
    if (action.special == 30 && action.args[3] == 0) return TravelRow{0, Effect::pillar, up, highest_ceiling};
    return row_in(ceiling_rows, action.special);
}

void add_travels(LineSpecial& meaning, const Action& action, bool in_hexen) {
    const std::int32_t special = action.special;
    const auto add = [&](std::optional<PlaneMove>& travel, const std::optional<TravelRow>& row) {
        if (!row) return;
        meaning.effect = row->effect;
        meaning.target = TargetKind::sectors;
        travel = travel_by(*row, action.args);
        constexpr SpecialRange negatable[] = {{37}, {47}, {68, 69}};
        if (in_ranges(negatable, special) && action.args[3] != 0) travel->offset = -travel->offset;
        if (special == 13 && travel->wait == 0) travel->cycle = stays;
    };
    add(meaning.floor, floor_row(action, in_hexen));
    add(meaning.ceiling, ceiling_row(action));
    constexpr SpecialRange marked[] = {{26, 27}, {31, 32}}, in_unison[] = {{31, 32}, {271, 272}};
    if (in_ranges(marked, special)) meaning.stair_rule = StairRule::marked;
    if (special == 204 && (action.args[3] & 2) != 0) meaning.stair_rule = StairRule::any_flat;
    meaning.in_unison = in_ranges(in_unison, special);
}

void aim_teleport(LineSpecial& meaning, const Action& action) {
    meaning.tag = action.args[action.special == 71 ? 2 : 1];
    if (meaning.target == TargetKind::lines) return;
    meaning.thing_id = action.args[0];
    if (meaning.thing_id == 0) meaning.target = TargetKind::sectors;
}

std::int32_t lock_of(const Action& action) {
    if (action.special == 13 || action.special == 14) return action.args[3];
    if (action.special != 83 && action.special != 85 && action.special != 202) return 0;
    // Where any key will do, it is no matter whether cards and skulls count alike.
    return action.args[4] == (zdoom::any_key_lock | 128) ? zdoom::any_key_lock : action.args[4];
}

LineSpecial meaning_of(const Action& action, bool in_hexen) {
    LineSpecial meaning{.trigger = action.trigger, .lock = lock_of(action), .tag = action.args[0]};
    add_travels(meaning, action, in_hexen);
    for (const OtherRow& row : other_rows) {
        if (action.special == 0 || !in_ranges(row.specials, action.special)) continue;
        meaning.effect = row.effect;
        meaning.target = row.target;
    }
    if (meaning.effect == Effect::teleport) aim_teleport(meaning, action);
    if (meaning.effect == Effect::setup) meaning.trigger = 0;
    if (meaning.target == TargetKind::nothing) meaning.tag = 0;
    meaning.is_switch = meaning.has(LineFlag::player_uses) || meaning.has(LineFlag::shot_hits);
    return meaning;
}

Engine first_to_know(std::int32_t doom_special, Game game) {
    if (game == Game::strife) return Engine::original;
    if (game == Game::heretic) return in_ranges(known_to_heretic, doom_special) ? Engine::original : Engine::zdoom;
    if (in_ranges(known_to_doom, doom_special)) return Engine::original;
    return in_ranges(mbf_skies, doom_special) ? Engine::mbf : Engine::boom;
}

std::optional<LineSpecial> hexen_style(const Level& level, const Line& line) {
    if (!in_ranges(known_to_zdoom, line.special)) return std::nullopt;
    const bool in_hexen = level.game == Game::hexen && level.format == MapFormat::hexen;
    LineSpecial meaning = meaning_of({line.special, line.args, line.flags & trigger_flags}, in_hexen);
    meaning.engine = in_ranges(known_to_hexen, line.special) ? Engine::original : Engine::zdoom;
    const bool tag_is_for_light = line.special == 202 && (line.args[2] & 128) != 0;
    if (meaning.moves() && (meaning.tag == 0 || tag_is_for_light)) meaning.target = TargetKind::back_sector;
    if (line.special == 160 && level.format == MapFormat::hexen && (line.args[1] & 8) == 0)
        meaning.tag = with_high_byte(meaning.tag, line.args[4]);
    // A script of another map is no part of this one.
    if (meaning.target == TargetKind::script && line.special != 84 && line.args[1] != 0)
        meaning.target = TargetKind::nothing;
    return meaning;
}

}  // namespace

std::optional<LineSpecial> doom_special(std::int32_t special, std::int32_t tag, Game game) {
    if (game != Game::strife && in_ranges(mbf21_scrollers, special))
        return LineSpecial{.effect = Effect::setup, .engine = Engine::mbf21, .target = TargetKind::lines, .tag = tag};
    std::optional<Action> action = action_of(special, game);
    // ZDoom's own additions, for slopes, 3D floors and the like.
    constexpr SpecialRange zdoom_extras[] = {{270}, {273, 439}};
    if (!action && game != Game::strife && in_ranges(zdoom_extras, special))
        return LineSpecial{.engine = Engine::zdoom};
    if (!action) return std::nullopt;

    if (action->special == zdoom::Generic_Door && (action->args[2] & zdoom::door_tag_is_for_light) != 0)
        action->args[0] = 0;
    const bool by_hand = action->args[0] == 0;
    std::ranges::replace(action->args, Action::tag, tag);
    LineSpecial meaning = meaning_of(*action, false);
    meaning.engine = first_to_know(special, game);
    if (by_hand && meaning.moves()) {
        meaning.target = TargetKind::back_sector;
        meaning.is_switch = false;
    }
    // Boom's waits are multiples of five tics, which eighths of a second only come near.
    for (std::optional<PlaneMove>* travel : {&meaning.floor, &meaning.ceiling}) {
        if (*travel) (*travel)->wait = ((*travel)->wait + 2) / 5 * 5;
    }
    return meaning;
}

std::optional<LineSpecial> special_of(const Level& level, const Line& line) {
    if (line.special == 0) return std::nullopt;
    if (level.specials == SpecialStyle::hexen) return hexen_style(level, line);
    return doom_special(line.special, doom_tag(line), level.game);
}

}  // namespace cleave::detail::inline level
