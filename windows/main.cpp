#include "commands.hpp"

int main(int argc, char** argv) {
    using namespace cleave::cli;
    return run_command_line(argc, argv, {nodes_command(), info_command()});
}
