#include "commands/verbs/verbs.hpp"

namespace cleave::detail::inline commands {

std::vector<Verb> all_verbs() {
    return {nodes_verb(), mesh_verb(),  check_verb(),   laser_verb(), render_verb(), view_verb(),
            plot_verb(),  trace_verb(), convert_verb(), info_verb(),  zdbsp_verb()};
}

}  // namespace cleave::detail::inline commands
