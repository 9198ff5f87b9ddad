#include <string>
#include <vector>

#include "cli/heap.hpp"
#include "cli/report.hpp"
#include "cli/terminal.hpp"
#include "commands/api/call.hpp"
#include "commands/run/verb.hpp"
#include "commands/verbs/view.hpp"
#include "host.hpp"
#include "message_box.hpp"

namespace cleave::detail::inline viewer {
namespace {

void run_viewer(const cli::Request& request) {
    const ViewerOptions options = viewer_options(request);
    if (is_interactive(options.command)) {
        run_in_window(options, request);
    } else {
        run_single_view(options, request);
    }
}

}  // namespace

ViewerOptions viewer_options(const cli::Request& request) {
    const Task task = cli::tasks_of(request).front();
    ViewerOptions options{task.input, task.open, std::get<ViewCommand>(task.command)};
    print_diagnostics(validate_view(options.command, options.input, options.open), request);
    return options;
}

void print_diagnostics(const Diagnostics& diagnostics, const cli::Request& request) {
    for (const Diagnostic& diagnostic : diagnostics) cli::print_diagnostic(diagnostic, request.quiet);
}

}  // namespace cleave::detail::inline viewer

int main(int argc, char** argv) {
    using namespace cleave;
    cli::prepare_heap();
    cli::join_terminal();
    const bool is_unheard = !cli::is_connected(stderr);
    if (is_unheard && argc == 1) {
        detail::show_notice("To walk through a level, drop its WAD, PK3 or folder on cleave-view, or use Open With.");
        return cli::exit_bad_input;
    }
    std::string name = "view";
    std::vector<char*> arguments(argv, argv + argc);
    arguments.insert(arguments.begin() + 1, name.data());
    const int status =
        cli::run_command_line(arguments, {detail::verb_of(ViewCommand()).info}, [](cli::Request& request) {
            short_call([&] { detail::run_viewer(request); });
            return cli::exit_done;
        });
    if (is_unheard && status != cli::exit_done) detail::show_failure(cli::last_error());
    return status;
}
