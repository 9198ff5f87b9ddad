#pragma once

#include "wolf3d/trace/trace.hpp"

namespace cleave::detail::inline wolf3d {

// The bytes before the spawns: the grid of areas, their floor codes, and four counts and offsets.
constexpr std::size_t trace_header_size = 4168;

// mapNN.bin, from a trace whose other steps are done.
ByteBuffer write_trace_file(const Trace& trace);

}  // namespace cleave::detail::inline wolf3d
