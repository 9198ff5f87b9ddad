#include <string>
#include <vector>

#include "cli/command_line.hpp"
#include "cli/heap.hpp"
#include "cli/report.hpp"
#include "commands/api/call.hpp"
#include "commands/run/verb.hpp"
#include "one_view.hpp"
#include "viewer.hpp"
#include "wolf3d/read/read_tiles.hpp"

namespace cleave::detail::inline viewer {
namespace {

void show(cli::Request& request) {
    const GivenOptions given = validate(request.command, request.open);
    auto& command = std::get<ViewCommand>(request.command);
    command.view.field = command.field.value_or(command.view.field);
    const auto warn_if_given = [&](std::initializer_list<std::string_view> names, std::string_view when) {
        print_all(request, given.idle(names, when));
    };
    if (!command.view.things) warn_if_given({"skill"}, "with no things");
    if (is_tile_set(request.input)) warn_if_given({"iwad"}, "to tile maps, which bring their own art");
    if (!command.screenshot.empty() || command.timed_frames > 0) {
        warn_if_given({"fly", "fullscreen"}, "to a screenshot or a timed run");
        draw_one_view(request);
    } else {
        warn_if_given({"stretch"}, "in a window, which is always stretched");
        Viewer(request).run();
    }
}

}  // namespace
}  // namespace cleave::detail::inline viewer

int main(int argc, char** argv) {
    using namespace cleave;
    cli::prepare_heap();
    std::string name = "view";
    std::vector<char*> arguments(argv, argv + argc);
    arguments.insert(arguments.begin() + 1, name.data());
    return cli::run_command_line(arguments, {detail::verb_of(ViewCommand()).info}, [](cli::Request& request) {
        short_call([&] { detail::show(request); });
        return cli::exit_done;
    });
}
