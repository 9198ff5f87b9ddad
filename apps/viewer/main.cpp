#include <string>
#include <vector>

#include "cli/heap.hpp"
#include "cli/report.hpp"
#include "commands/api/call.hpp"
#include "commands/run/verb.hpp"
#include "commands/verbs/view.hpp"
#include "host.hpp"

namespace cleave::detail::inline viewer {
namespace {

void run_viewer(const cli::Request& request) {
    const Task task = cli::tasks_of(request).front();
    const ViewerOptions options{task.input, task.open, std::get<ViewCommand>(task.command)};
    print_diagnostics(validate_view(options.command, options.input, options.open), request);
    if (is_interactive(options.command)) {
        run_in_window(options, request);
    } else {
        run_single_view(options, request);
    }
}

}  // namespace

void print_diagnostics(const Diagnostics& diagnostics, const cli::Request& request) {
    for (const Diagnostic& diagnostic : diagnostics) cli::print_diagnostic(diagnostic, request.quiet);
}

}  // namespace cleave::detail::inline viewer

int main(int argc, char** argv) {
    using namespace cleave;
    cli::prepare_heap();
    std::string name = "view";
    std::vector<char*> arguments(argv, argv + argc);
    arguments.insert(arguments.begin() + 1, name.data());
    return cli::run_command_line(arguments, {detail::verb_of(ViewCommand()).info}, [](cli::Request& request) {
        short_call([&] { detail::run_viewer(request); });
        return cli::exit_done;
    });
}
