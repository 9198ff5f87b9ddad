#pragma once

#include <string_view>

#include "base/bytes.hpp"
#include "mesh/solid.hpp"

namespace cleave {

// A 3MF file with one object, which slicers list under `name`.
ByteBuffer three_mf_bytes(const Solid& solid, std::string_view name);

}  // namespace cleave
