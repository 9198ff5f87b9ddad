// From a command line to a request of the library. Every flag comes from list_options.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "cleave/command.hpp"

namespace cleave::cli {

constexpr int exit_done = 0, exit_bad_input = 2;

struct Request {
    CommandInfo info;
    Command command;
    std::vector<std::string> inputs;
    OpenOptions open;
    Control control;
    SettingsOptions settings;
    bool json = false, quiet = false, no_settings = false;
};

// One for each input, with its project's settings. It prints which files those came from.
std::vector<Task> tasks_of(const Request& request);

// Returns the exit status, which `run` gives unless the words ask for help, or something throws.
int run_command_line(std::span<char*> arguments, const std::vector<CommandInfo>& commands,
                     const std::function<int(Request&)>& run);

}  // namespace cleave::cli
