#pragma once

#include <string_view>

#include "base/bytes.hpp"
#include "print/solid.hpp"

namespace cleave::detail::inline print {

// A 3MF file with one object, which slicers list under `name`.
ByteBuffer three_mf_bytes(const Solid& solid, std::string_view name);

}  // namespace cleave::detail::inline print
