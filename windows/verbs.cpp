#include "commands/verbs/verbs.hpp"

namespace cleave::detail::inline commands {

std::vector<Verb> all_verbs() {
    return {nodes_verb(), info_verb(), zdbsp_verb()};
}

}  // namespace cleave::detail::inline commands
