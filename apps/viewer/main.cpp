#include <string>
#include <vector>

#include "cli/heap.hpp"
#include "cli/view_options.hpp"
#include "one_view.hpp"
#include "viewer.hpp"

namespace {

int run(const cleave::detail::cli::ViewOptions& options) {
    const cleave::detail::cli::Shot shot = parse_shot(options.render);
    warn_of_idle_shot_flags(options.render);
    if (!options.screenshot.empty() || options.render.timed_frames > 0) {
        warn_of_idle(options.render.common, {"--fly", "--fullscreen"}, "with --screenshot or --time");
        cleave::detail::viewer::draw_one_view(options, shot);
    } else {
        warn_of_idle(options.render.common, {"--stretch"}, "in a window, which is always stretched");
        cleave::detail::viewer::Viewer(options, shot).run();
    }
    return cleave::detail::cli::exit_done;
}

}  // namespace

int main(int argc, char** argv) {
    using namespace cleave::detail::cli;
    prepare_heap();
    std::string command = "view";
    std::vector<char*> arguments(argv, argv + argc);
    arguments.insert(arguments.begin() + 1, command.data());
    return run_command_line(argc + 1, arguments.data(), {make_view_command(run)});
}
