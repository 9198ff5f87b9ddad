#pragma once

#include "command_line.hpp"

namespace cleave::detail::cli {

Command nodes_command();
Command mesh_command();
Command check_command();
Command laser_command();
Command render_command();
Command map_command();
Command info_command();
Command convert_command();
Command trace_command();

}  // namespace cleave::detail::cli
