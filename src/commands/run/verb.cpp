#include "commands/run/verb.hpp"

#include <stdexcept>

namespace cleave::detail::inline commands {

Verb verb_of(const Command& command) {
    for (Verb& verb : all_verbs()) {
        if (verb.info.defaults.index() == command.index()) return std::move(verb);
    }
    throw std::logic_error("a command is missing from all_verbs");
}

GivenOptions validate(Command& command, OpenOptions open) {
    Verb verb = verb_of(command);
    OpenOptions usual;
    OptionList given, defaults;
    verb.declare(given, command, open);
    verb.declare(defaults, verb.info.defaults, usual);
    return GivenOptions(given.validate(defaults));
}

}  // namespace cleave::detail::inline commands
