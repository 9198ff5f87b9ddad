#pragma once

#include "base/bytes.hpp"
#include "mesh/solid.hpp"

namespace cleave {

// A binary STL file.
ByteBuffer stl_bytes(const Solid& solid);

}  // namespace cleave
