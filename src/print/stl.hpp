#pragma once

#include "base/bytes.hpp"
#include "print/solid.hpp"

namespace cleave::detail::inline print {

// A binary STL file.
ByteBuffer stl_bytes(const Solid& solid);

}  // namespace cleave::detail::inline print
