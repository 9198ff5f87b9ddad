// zdbsp 1.19's command line.
#pragma once

#include <span>
#include <string>

#include "cleave/command.hpp"

namespace cleave::zdbsp {

struct Arguments {
    enum class Action : std::uint8_t { build, help, version, mistake };
    Action action = Action::build;
    std::string mistake;
    std::string input;
    ZdbspCommand command;
};

Arguments parse_arguments(std::span<char*> words);

std::string usage();

}  // namespace cleave::zdbsp
