#include "commands.hpp"
#include "heap.hpp"

int main(int argc, char** argv) {
    using namespace cleave::cli;
    prepare_heap();
    return run_command_line(argc, argv,
                            {nodes_command(), mesh_command(), check_command(), laser_command(), render_command(),
                             map_command(), convert_command(), info_command()});
}
