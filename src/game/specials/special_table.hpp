// Every line special that a game knows. A Doom-style one is translated to a Hexen-style one, so only those are
// described.
#pragma once

#include <map>
#include <optional>

#include "game/game.hpp"
#include "game/specials/line_special.hpp"
#include "game/specials/special_names.hpp"

namespace cleave::detail::inline game {

// A number that a special's arguments give: args[argument] * times + plus.
struct ArgumentValue {
    std::size_t argument = 0;
    double times = 0, plus = 0;

    [[nodiscard]] constexpr double of(const SpecialArgs& args) const { return args[argument] * times + plus; }
};

// A PlaneMove in terms of the arguments.
struct MoveFormula {
    Effect effect{};
    MoveDirection direction{};
    MoveDestination destination{};
    ArgumentValue offset{};
    Cycle cycle = Cycle::stays;
    ArgumentValue wait{};
    ArgumentValue speed = {1, 1.0 / 8};
};

struct NamedSpecial {
    Engine engine = Engine::zdoom;  // the first that knows it
    Effect effect = Effect::other;
    TargetKind target = TargetKind::nothing;
    // The Generic_ specials have none, since their arguments choose the formula.
    std::optional<MoveFormula> floor, ceiling;
};

struct DoomStyleSpecial {
    Action action;
    Engine engine = Engine::original;  // the first that knows it
    bool is_zdoom_addition = false;    // other ports may give the number another meaning
    bool is_zdoom_script = false;      // ZDoom has no translation, but runs a script
};

struct SpecialTable {
    std::map<std::int32_t, NamedSpecial> named;  // by the numbers of special_names.hpp
    std::map<std::int32_t, DoomStyleSpecial> doom_style;
    // The first engine that gives this game Boom's specials. Nothing if none does.
    std::optional<Engine> boom_engine;

    [[nodiscard]] bool has_id24() const { return boom_engine == Engine::boom; }

    // Of Doom's, Boom's (generalized ones too), MBF's, Heretic's and Strife's line specials. Those that run Strife's
    // quests have no match: they give their trigger, and the special 0.
    [[nodiscard]] std::optional<Action> action_of(std::int32_t doom_special) const;
    // Just what ZDoom makes of a special: its own additions too, and nothing where it runs a script for Strife.
    [[nodiscard]] std::optional<Action> zdoom_action_of(std::int32_t doom_special) const;

    // Each gives nothing for a special that no engine knows. With `in_hexen` it is as Hexen's own program runs it.
    [[nodiscard]] std::optional<LineSpecial> hexen_style_meaning(const Action& action, bool in_hexen) const;
    [[nodiscard]] std::optional<LineSpecial> doom_style_meaning(std::int32_t special, std::int32_t tag) const;
};

SpecialTable built_in_specials(Game game);

}  // namespace cleave::detail::inline game
