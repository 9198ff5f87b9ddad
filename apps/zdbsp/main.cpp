#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "arguments.hpp"
#include "commands/rebuild_wad.hpp"
#include "heap.hpp"
#include "platform/paths.hpp"
#include "project/select_maps.hpp"
#include "report.hpp"
#include "terminal.hpp"

namespace cleave::detail::zdbsp {
namespace {

// zdbsp's statuses. It gives the first after a mistake in the flags too.
constexpr int exit_done = 0, exit_failed = 20;

int build(const Arguments& arguments) {
    ThreadPool pool;
    const ArchivePtr archive = open_archive(arguments.input);
    if (archive->container() != Container::wad)
        throw Error({.file = archive->path()}, "not a WAD; cleave nodes takes archives and folders");
    Destination output(arguments.output.value_or("tmp.wad"), Output(archive->reader()));
    output.is_named = arguments.output.has_value() || !is_same_file(archive->path(), output.path);
    const auto print_written = [&](std::size_t maps) {
        std::ranges::for_each(output.output.warnings(), cli::print_warning);
        cli::print_result(cli::without_alarm(fmt::format("Wrote {}: {}", output.path, counted(maps, "map"))));
    };

    const std::vector<MapLumps> maps = find_maps(archive->wad());
    if (maps.empty() || (!arguments.map.empty() && std::ranges::count(maps, arguments.map, &MapLumps::name) == 0)) {
        cli::print_warning(
            located({.file = archive->path()}, maps.empty() ? "holds no maps" : no_such_map(arguments.map, maps)));
        write_wad(archive->wad(), output.rebuilding(archive->path()));
        print_written(0);
        return exit_done;
    }

    const Input input = arguments.map.empty() ? input_of(archive) : input_of(archive, {arguments.map});
    const std::vector<MapOutcome> outcomes = rebuild_input(input, arguments.rebuild, output, pool);
    std::size_t built = 0, kept = 0;
    for (const MapOutcome& outcome : outcomes) {
        if (!outcome.built) {
            cli::print_error(outcome.failure);
            continue;
        }
        ++(outcome.kept ? kept : built);
        std::ranges::for_each(outcome.built->warnings, cli::print_warning);
    }
    if (built > 0) print_written(built);
    return built + kept == outcomes.size() ? exit_done : exit_failed;
}

int run(const Arguments& arguments) {
    using enum Arguments::Wish;
    if (arguments.wish == Arguments::Wish::build) return zdbsp::build(arguments);
    if (arguments.wish == help) std::fputs(usage().c_str(), stdout);
    if (arguments.wish == version) cli::print_result("cleave-zdbsp " CLEAVE_VERSION ", with the flags of ZDBSP 1.19");
    if (arguments.wish == mistake) cli::print_error(arguments.mistake + " (see --help)");
    return exit_done;
}

}  // namespace
}  // namespace cleave::detail::zdbsp

int main(int argc, char** argv) {
    using namespace cleave::detail;
    cli::prepare_heap();
    cli::prepare_streams();
    cli::prepare_writing();
    cli::avoid_alarming_editors();
    try {
        return zdbsp::run(zdbsp::parse_arguments({argv, static_cast<std::size_t>(argc)}));
    } catch (const std::bad_alloc&) {
        cli::print_error("out of memory");
    } catch (const std::exception& problem) {
        cli::print_error(problem.what());
    }
    return zdbsp::exit_failed;
}
