// The flags that mean the same in every subcommand.
#pragma once

#include <string>
#include <vector>

#include "command_line.hpp"

namespace cleave::cli {

struct CommonOptions {
    std::string input;
    std::vector<std::string> maps;
    unsigned threads = 0;
    bool json = false;
    bool quiet = false;
};

void declare_common(Flags& flags, CommonOptions& options);

}  // namespace cleave::cli
