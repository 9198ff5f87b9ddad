#pragma once

#include "command_line.hpp"

namespace cleave::cli {}  // namespace cleave::cli
