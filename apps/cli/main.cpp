#include "commands.hpp"
#include "heap.hpp"
#include "terminal.hpp"
#include "view.hpp"

int main(int argc, char** argv) {
    using namespace cleave::detail::cli;
    prepare_writing();
    prepare_heap();
    return run_command_line(
        argc, argv,
        {nodes_command(), mesh_command(), check_command(), laser_command(), render_command(),
         view_command({argv, argv + argc}), map_command(), trace_command(), convert_command(), info_command()});
}
