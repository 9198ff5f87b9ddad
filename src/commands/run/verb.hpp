// What the library knows of each command.
#pragma once

#include <variant>
#include <vector>

#include "commands/run/input_loop.hpp"
#include "commands/run/option_list.hpp"

namespace cleave::detail::inline commands {

struct Verb {
    CommandInfo info;
    void (*declare)(OptionList&, Command&, OpenOptions&) = nullptr;
    void (*execute)(InputLoop&) = nullptr;
};

constexpr std::string_view any_input = "A WAD, a PK3 or ZIP, a folder, or tile maps (GAMEMAPS or MAPTEMP)";

template <class Options, void (*Declare)(OptionList&, Options&, OpenOptions&)>
Verb verb_with(CommandInfo info, void (*execute)(InputLoop&)) {
    info.defaults = Options{};
    if (info.input.empty()) info.input = any_input;
    return {
        std::move(info),
        [](OptionList& list, Command& command, OpenOptions& open) { Declare(list, std::get<Options>(command), open); },
        execute};
}

template <class Options, void (*Declare)(OptionList&, Options&, OpenOptions&), void (*Execute)(Run&, const Options&)>
Verb make_verb(CommandInfo info) {
    return verb_with<Options, Declare>(std::move(info), [](InputLoop& inputs) {
        inputs.run([](Run& run, const Command& command) { Execute(run, std::get<Options>(command)); });
    });
}

// `Execute` is given the first input's options, and runs the loop itself.
template <class Options, void (*Declare)(OptionList&, Options&, OpenOptions&),
          void (*Execute)(InputLoop&, const Options&)>
Verb make_verb_for_several(CommandInfo info) {
    info.takes_several_inputs = true;
    return verb_with<Options, Declare>(std::move(info), [](InputLoop& inputs) {
        Execute(inputs, std::get<Options>(inputs.entries().front().task.command));
    });
}

// In the order of the help.
std::vector<Verb> all_verbs();

Verb verb_of(const Command& command);

// Checks the command as `validated` does.
GivenOptions validate(Command& command, OpenOptions open);

}  // namespace cleave::detail::inline commands
