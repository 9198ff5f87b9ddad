// What the special of a line or a thing does, in the same terms for every game and format.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "game/specials/line_flags.hpp"

namespace cleave::detail::inline game {

// Each knows all that those before it know, but `id24` builds on `mbf21`. `original` is the game's own program.
enum class Engine : std::uint8_t { original, boom, mbf, mbf21, zdoom, id24 };

enum class Effect : std::uint8_t {
    door,
    lift,
    floor,
    ceiling,
    crusher,
    stairs,
    donut,
    pillar,
    elevator,
    stop,  // halts a lift or a crusher
    light,
    teleport,
    exit,
    secret_exit,
    script,
    polyobject,
    setup,  // acts from the start of the level with no trigger: scrollers, slopes, transfers
    other,
};

// What a special acts on, and so what its `tag` names.
enum class TargetKind : std::uint8_t { nothing, sectors, back_sector, lines, things, script, polyobject };

// The height that a plane moves to. The lowest, highest and next are among the neighbours.
enum class MoveDestination : std::uint8_t {
    zero,
    own_floor,
    own_ceiling,
    lowest_floor,
    highest_floor,
    next_floor,
    lowest_ceiling,
    lowest_ceiling_or_own,
    highest_ceiling,
    next_ceiling,
    by_texture,   // by the height of the shortest lower or upper texture round the sector
    front_floor,  // of the line that was activated
};

enum class MoveDirection : std::int8_t { down = -1, either = 0, up = 1 };
enum class Cycle : std::uint8_t { stays, returns, repeats };
// Which sector is a staircase's next step.
enum class StairRule : std::uint8_t { same_flat, any_flat, marked };

constexpr double instant_speed = std::numeric_limits<double>::infinity();

// The rule for one plane. movers.hpp turns it into heights.
struct PlaneMove {
    MoveDirection direction = MoveDirection::either;
    MoveDestination destination = MoveDestination::zero;
    double offset = 0;  // from the destination; for stairs, one step
    double speed = 0;   // units a tic
    Cycle cycle = Cycle::stays;
    std::int32_t wait = 0;  // tics, before it turns back
    bool operator==(const PlaneMove&) const = default;
};

struct LineSpecial {
    Effect effect = Effect::other;
    Engine engine = Engine::original;  // the first that knows it
    std::uint32_t trigger = 0;         // LineFlags, from `repeats` on
    std::int32_t lock = 0;             // by ZDoom's numbers; 0 needs no key
    TargetKind target = TargetKind::nothing;
    std::int32_t tag = 0;
    std::int32_t thing_id = 0;  // where a teleport leads; 0 is any destination in the tagged sectors
    std::optional<PlaneMove> floor, ceiling;
    StairRule stair_rule = StairRule::same_flat;
    bool is_synchronized = false;  // all the steps arrive together

    [[nodiscard]] bool has(LineFlag flag) const { return (trigger & number(flag)) != 0; }
    [[nodiscard]] bool moves() const { return floor || ceiling; }
    // Whether activating it swaps the line's switch texture. The original engine's manual doors do not.
    bool is_switch = false;
    bool operator==(const LineSpecial&) const = default;
};

// A Doom-style special, translated to a Hexen-style one.
struct Action {
    // In `args`, this stands for the Doom-style line's tag.
    static constexpr std::int32_t tag = -1;

    std::int32_t special = 0;
    SpecialArgs args{};
    std::uint32_t trigger = 0;  // LineFlags; none for a special that acts from the start of the level
    auto operator<=>(const Action&) const = default;
};

}  // namespace cleave::detail::inline game
