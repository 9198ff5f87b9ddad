#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <optional>

#include "command_line.hpp"
#include "heap.hpp"
#include "inputs.hpp"
#include "progress_line.hpp"
#include "report.hpp"
#include "terminal.hpp"
#include "view.hpp"

namespace cleave::cli {
namespace {

// A guess, made before anything is read. One map of this size needs so much memory that the guess hardly matters.
bool is_of_many_maps(const Request& request) {
    constexpr std::uintmax_t large_map = 4 << 20;
    return request.inputs.size() != 1 || size_on_disk(request.inputs.front()).value_or(UINTMAX_MAX) > large_map;
}

int run_request(Request& request, std::span<char*> arguments) {
    if (std::holds_alternative<ViewCommand>(request.command)) become_viewer(arguments);
    if (std::holds_alternative<NodesCommand>(request.command) && is_of_many_maps(request)) spare_large_pages();
    std::vector<Task> tasks = tasks_of(request);
    std::optional<ProgressLine> progress;
    if (!request.quiet && !request.json && is_terminal(stderr)) {
        progress.emplace(request.info.doing);
        request.control.progress = [&progress](double fraction) { progress->set(fraction); };
    }
    const Report report = run(std::move(tasks), Sink::folder(), request.control);
    progress.reset();
    print_report(report, request.json, request.quiet);
    return static_cast<int>(report.status);
}

// After a double click, or a drop of files, the help would be gone before it could be read.
void keep_terminal_open(std::span<char*> arguments) {
    const bool has_only_files = std::ranges::all_of(arguments.subspan(arguments.empty() ? 0 : 1), is_on_disk);
    if (!has_only_files) return;
    print_note("");
    print_note("cleave is run from a command prompt. To look at a WAD, drop it on cleave-view. Press Enter to close.");
    std::getchar();
}

}  // namespace
}  // namespace cleave::cli

int main(int argc, char** argv) {
    using namespace cleave::cli;
    cleave::clean_up_on_interrupt();
    prepare_heap();
    const std::span arguments(argv, static_cast<std::size_t>(argc));
    const int status = run_command_line(arguments, cleave::list_commands(),
                                        [&](Request& request) { return run_request(request, arguments); });
    if (status == exit_bad_input && has_own_terminal()) keep_terminal_open(arguments);
    return status;
}
