#include <fmt/core.h>

#include <cstdio>

#include "arguments.hpp"
#include "cli/heap.hpp"
#include "cli/report.hpp"
#include "cli/terminal.hpp"

namespace cleave::zdbsp {
namespace {

// zdbsp's statuses. It gives the first after a mistake in the flags too.
constexpr int exit_done = 0, exit_failed = 20;

int obey(const Arguments& arguments) {
    using enum Arguments::Action;
    if (arguments.action == build) {
        const Report report = run(File::open(arguments.input, {.needs_maps = false}), arguments.command);
        cli::print_report(report);
        return report.status == Report::Status::done ? exit_done : exit_failed;
    }
    if (arguments.action == help) cli::write_text(stdout, usage());
    if (arguments.action == version)
        cli::print_result(fmt::format("cleave-zdbsp {}, with the flags of ZDBSP 1.19", cleave::version()));
    if (arguments.action == mistake) cli::print_error(arguments.mistake + " (see --help)");
    return exit_done;
}

}  // namespace
}  // namespace cleave::zdbsp

int main(int argc, char** argv) {
    using namespace cleave;
    cli::prepare_heap();
    clean_up_on_interrupt();
    cli::prepare_streams();
    cli::avoid_alarming_editors();
    try {
        return zdbsp::obey(zdbsp::parse_arguments({argv, static_cast<std::size_t>(argc)}));
    } catch (...) {
        cli::print_exception();
    }
    return zdbsp::exit_failed;
}
