#include "commands.hpp"
#include "terminal.hpp"

int main(int argc, char** argv) {
    using namespace cleave::detail::cli;
    prepare_writing();
    return run_command_line(argc, argv, {nodes_command(), info_command()});
}
