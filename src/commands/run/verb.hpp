// What the library knows of each command.
#pragma once

#include <variant>
#include <vector>

#include "commands/run/option_list.hpp"
#include "commands/run/run.hpp"

namespace cleave::detail::inline commands {

struct Verb {
    CommandInfo info;
    void (*declare)(OptionList&, Command&, OpenOptions&) = nullptr;
    void (*execute)(Run&, const Command&) = nullptr;
};

constexpr std::string_view any_input = "A WAD, a PK3 or ZIP, a folder, or tile maps (GAMEMAPS or MAPTEMP)";

template <class Options, void (*Declare)(OptionList&, Options&, OpenOptions&), void (*Execute)(Run&, const Options&)>
Verb make_verb(CommandInfo info) {
    info.defaults = Options{};
    if (info.input.empty()) info.input = any_input;
    return {
        std::move(info),
        [](OptionList& list, Command& command, OpenOptions& open) { Declare(list, std::get<Options>(command), open); },
        [](Run& run, const Command& command) { Execute(run, std::get<Options>(command)); }};
}

// In the order of the help. A build may leave some out.
std::vector<Verb> all_verbs();

// Throws if this build lacks it.
Verb verb_of(const Command& command);

// Checks the command as `validated` does.
GivenOptions validate(Command& command, OpenOptions open);

}  // namespace cleave::detail::inline commands
