#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "arguments.hpp"
#include "formats/rebuild_wad.hpp"
#include "formats/select_maps.hpp"
#include "heap.hpp"
#include "report.hpp"

namespace cleave::zdbsp {
namespace {

// zdbsp's statuses. It gives the first after a mistake in the flags too.
constexpr int exit_done = 0, exit_failed = 20;

int build(const Arguments& arguments) {
    Workers workers;
    const Wad wad = read_wad(arguments.input);
    std::vector<MapLumps> maps = find_maps(wad);
    const auto is_unwanted = [&](const MapLumps& map) { return !arguments.map.empty() && map.name() != arguments.map; };
    if (std::ranges::all_of(maps, is_unwanted)) {
        cli::print_warning(
            located({.file = wad.path}, maps.empty() ? "holds no maps" : no_such_map(arguments.map, maps)));
    }
    std::erase_if(maps, is_unwanted);
    const RebuiltWad result = rebuild_wad(wad, maps, arguments.rebuild, workers);

    std::size_t built = 0;
    for (const MapOutcome& outcome : result.maps) {
        if (!outcome.built) {
            cli::print_error(outcome.failure);
            continue;
        }
        ++built;
        for (const std::string& warning : outcome.built->warnings) cli::print_warning(warning);
    }
    if (built > 0 || maps.empty()) {
        write_wad(result.wad, arguments.output);
        cli::print_result(cli::without_alarm(fmt::format("Wrote {}: {}", arguments.output, counted(built, "map"))));
    }
    return built == maps.size() ? exit_done : exit_failed;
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
}  // namespace cleave::zdbsp

int main(int argc, char** argv) {
    using namespace cleave;
    cli::prepare_heap();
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
