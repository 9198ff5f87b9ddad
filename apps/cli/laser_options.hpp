// The flags of `cleave laser` that shape the stack.
#pragma once

#include <string>

#include "command_line.hpp"
#include "laser/build_stack.hpp"

namespace cleave::detail::cli {

struct StackFlags {
    StackOptions stack;
    std::string heights, crop;
};

void declare_stack(Flags& flags, StackFlags& options);

// Throws if the flags cannot be read, or contradict each other.
StackOptions stack_options(const StackFlags& flags);

}  // namespace cleave::detail::cli
