// zdbsp 1.19's command line.
#pragma once

#include <span>
#include <string>

#include "nodes/rebuild_map.hpp"

namespace cleave::detail::zdbsp {

struct Arguments {
    enum class Wish : std::uint8_t { build, help, version, mistake };
    Wish wish = Wish::build;
    std::string mistake;
    std::string input;
    std::optional<std::string> output;
    std::string map;  // in capitals; empty for all
    RebuildOptions rebuild;
};

Arguments parse_arguments(std::span<char*> words);

std::string usage();

}  // namespace cleave::detail::zdbsp
